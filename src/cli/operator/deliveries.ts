import type { Command } from 'commander';
import type { ApiClient, Item } from '../../server/api/client.js';
import { choiceOption, command, dryRunOption, limitOption, parseId, parseIds } from './arguments.js';
import { actOnEach, type BulkOptions } from './bulk.js';
import { fields, table, when, type Columns } from './format.js';
import { asTable, idsOf, printNewest, readList } from './listing.js';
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
    .addOption(dryRunOption())
    .action(async (given: string[], options: BulkOptions & { endpoint?: string; all?: boolean }) => {
      if ([given.length, options.endpoint, options.all].filter(Boolean).length !== 1)
        throw new Error('Give one of: delivery ids, --endpoint <id>, --all.');
      const { api } = terminal;

      const found = given.length > 0 ? undefined : await retryUndelivered(api, options);
      const retry = (id: string): Promise<Delivery> =>
        options.dryRun
          ? api.call('GET', '/deliveries/{id}', { params: { id } })
          : api.call('POST', '/deliveries/{id}/retry', { params: { id } });
      await actOnEach(terminal, found ? [...found.keys()].reverse() : given, options, {
        done: 'retried',
        act: async (id) => found?.get(id) ?? describe(await retry(id)),
      });
    });
}

const describe = ({ type, account }: Delivery): string => (account ? `${type} for ${account}` : type);

/** Retries by endpoint, so that the deliveries take their turn in its queue. Returns a description of each, by its id. */
async function retryUndelivered(
  api: ApiClient,
  { endpoint, dryRun }: BulkOptions & { endpoint?: string },
): Promise<Map<string, string>> {
  await checkEndpoint(api, endpoint);
  const found = new Map<string, string>();
  for (const id of endpoint ? [endpoint] : await idsOf(readList(api, '/endpoints'))) {
    const lists = dryRun
      ? (['pending', 'dead'] as const).map((state) => readList(api, '/deliveries', { query: { endpoint: id, state } }))
      : [api.each('POST', '/endpoints/{id}/retry', { params: { id }, query: { limit: 100 } })];
    for (const list of lists) for await (const delivery of list) found.set(delivery.id, describe(delivery));
  }
  return found;
}

/** Throws for an unknown endpoint, which would otherwise look like an endpoint with no deliveries. */
async function checkEndpoint(api: ApiClient, id?: string): Promise<void> {
  if (id) await api.call('GET', '/endpoints/{id}', { params: { id } });
}
