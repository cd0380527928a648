import { Option, type Command } from 'commander';
import { count } from '../../runtime/words.js';
import type { ApiClient, Item } from '../../server/api/client.js';
import { choiceOption, command, dryRunOption, limitOption, parseId, parseIds } from './arguments.js';
import { actOnEach, type BulkOptions } from './bulk.js';
import { align, fields, table, when, type Columns } from './format.js';
import { asTable, idsOf, printList, printNewest, readList } from './listing.js';
import type { Terminal } from './terminal.js';

type Delivery = Item<'/deliveries'>;
type Attempt = Delivery['attempts'][number];

interface Filter {
  state?: Delivery['state'];
  endpoint?: string;
  limit: number;
}

const STATES: Delivery['state'][] = ['pending', 'delivered', 'dead'];

const resultOf = (attempt?: Attempt): string | number | null | undefined =>
  attempt?.error ?? attempt?.result ?? attempt?.status;

const COLUMNS: Columns<Delivery> = {
  ...fields('id', 'type', 'account', 'endpoint', 'state'),
  attempts: ({ attempts }) => attempts.length,
  next: ({ nextAttemptAt }) => when(nextAttemptAt),
  'last result': ({ attempts }) => resultOf(attempts.at(-1)),
};

export function deliveriesCommand(terminal: Terminal): Command {
  return command('deliveries', {
    summary: "list deliveries of events, newest first, or one delivery's attempts",
    examples: ['billhook deliveries --state dead', 'billhook deliveries dlv_9b2e41c7'],
  })
    .argument('[id]', 'one delivery', parseId)
    .addOption(choiceOption('--state <state>', STATES))
    .option('--endpoint <id>', 'only this endpoint', parseId)
    .addOption(limitOption())
    .action(async (id: string | undefined, { state, endpoint, limit }: Filter) => {
      if (id) {
        const delivery = await terminal.api.call('GET', '/deliveries/{id}', { params: { id } });
        const attempts = table(delivery.attempts, { attempt: ({ at }) => when(at), result: resultOf });
        terminal.answer(delivery, [...table([delivery], COLUMNS), '', ...attempts]);
        return;
      }
      await checkEndpoint(terminal.api, endpoint);
      await printNewest(terminal, '/deliveries', { state, endpoint }, limit, asTable(COLUMNS));
    });
}

export function retryCommand(terminal: Terminal): Command {
  return command('retry', {
    summary: 'try deliveries now, with a fresh round of attempts',
    details: 'This also enables their endpoint again. `billhook deliveries` shows the result.',
    examples: [
      'billhook retry --all --dry-run',
      'billhook retry --endpoint ep_5f1c09be',
      'billhook retry dlv_9b2e41c7',
    ],
  })
    .argument('[delivery...]', 'as `billhook deliveries` shows them', parseIds)
    .option('--endpoint <id>', "all of one endpoint's that are dead or waiting", parseId)
    .option('--all', 'all that are dead or waiting')
    .addOption(new Option('--again', 'even those that have been delivered').conflicts(['endpoint', 'all']))
    .addOption(dryRunOption())
    .action(async (given: string[], options: RetryOptions & { all?: boolean }) => {
      if ([given.length, options.endpoint, options.all].filter(Boolean).length !== 1)
        throw new Error('Give one of: delivery ids, --endpoint <id>, --all.');
      const act = async (id: string): Promise<string> => describe(await retryOne(terminal.api, id, options));
      await (given.length > 0
        ? actOnEach(terminal, given, options, { done: 'retried', act })
        : retryAll(terminal, options));
      for await (const { id, paused } of readList(terminal.api, '/endpoints')) {
        if (paused && id === (options.endpoint ?? id))
          terminal.note(`${id} is paused, and is sent nothing until you run \`billhook endpoints resume ${id}\`.`);
      }
    });
}

const describe = ({ type, account }: Delivery): string => (account ? `${type} for ${account}` : type);

type RetryOptions = BulkOptions & { endpoint?: string; again?: true };

async function retryOne(api: ApiClient, id: string, { dryRun, again }: RetryOptions): Promise<Delivery> {
  const params = { id };
  if (!dryRun) return api.call('POST', '/deliveries/{id}/retry', { params, query: { again: again && 'true' } });
  const delivery = await api.call('GET', '/deliveries/{id}', { params });
  if (delivery.state === 'delivered' && !again) throw new Error('It was delivered already, and needs --again.');
  return delivery;
}

/** Prints the deliveries while they are being retried, so that any number of them takes the same memory. */
async function retryAll(terminal: Terminal, options: RetryOptions): Promise<void> {
  const [outcome, word] = options.dryRun ? ['dry_run', 'would be retried'] : ['done', 'retried'];
  const deliveries = retryUndelivered(terminal.api, options);
  let total = 0;
  async function* results(): AsyncGenerator<{ id: string; outcome: string; detail: string }> {
    // `for await` would end `deliveries` if the reader closed the pipe, and the rest must be retried all the same.
    for (let next; !(next = await deliveries.next()).done;) {
      total++;
      yield { id: next.value.id, outcome, detail: describe(next.value) };
    }
  }
  await printList(terminal, results(), (rows) => align(rows.map(({ id, detail }) => [id, word, detail])));
  while (!(await deliveries.next()).done) total++;
  terminal.note(total > 0 ? `${count(total, word, word)}.` : 'There is nothing to be retried.');
}

/** Retries by endpoint, so that the deliveries take their turn in its queue. */
async function* retryUndelivered(api: ApiClient, { endpoint, dryRun }: RetryOptions): AsyncGenerator<Delivery, void> {
  await checkEndpoint(api, endpoint);
  for (const id of endpoint ? [endpoint] : await idsOf(readList(api, '/endpoints'))) {
    const lists = dryRun
      ? (['pending', 'dead'] as const).map((state) => readList(api, '/deliveries', { query: { endpoint: id, state } }))
      : [api.each('POST', '/endpoints/{id}/retry', { params: { id }, query: { limit: 100 } })];
    for (const list of lists) yield* list;
  }
}

/** Throws for an unknown endpoint, which would otherwise look like an endpoint with no deliveries. */
async function checkEndpoint(api: ApiClient, id?: string): Promise<void> {
  if (id) await api.call('GET', '/endpoints/{id}', { params: { id } });
}
