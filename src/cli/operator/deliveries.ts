import type { Command } from 'commander';
import type { ApiClient, Item } from '../../server/api/client.js';
import { choiceOption, command, dryRunOption, limitOption, parseId, parseIds, type Output } from './arguments.js';
import { actOnEach, type BulkOptions } from './bulk.js';
import { connect, idsOf, printNewest, readList } from './connect.js';
import { fields, table, when, type Columns } from './format.js';
import { formatOf } from './listing.js';
import type { Terminal } from './terminal.js';

type Delivery = Item<'/deliveries'>;
type Attempt = Delivery['attempts'][number];

interface Filter extends Output {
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
    .action(async (id: string | undefined, { json, limit, ...filter }: Filter) => {
      const api = connect(terminal);
      if (id) {
        const delivery = await api.call('GET', '/deliveries/{id}', { params: { id } });
        const attempts = table(delivery.attempts, { attempt: ({ at }) => when(at), result: resultOf });
        terminal.answer(json, delivery, () => [...table([delivery], COLUMNS), '', ...attempts]);
        return;
      }
      await checkEndpoint(api, filter.endpoint);
      await printNewest(terminal, '/deliveries', filter, limit, formatOf({ json }, COLUMNS));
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
      const api = connect(terminal);

      await actOnEach(terminal, given.length > 0 ? given : await undelivered(api, options.endpoint), options, {
        done: 'retried',
        async act(id) {
          const { type, account } = await (options.dryRun
            ? api.call('GET', '/deliveries/{id}', { params: { id } })
            : api.call('POST', '/deliveries/{id}/retry', { params: { id } }));
          return account ? `${type} for ${account}` : type;
        },
      });
    });
}

/**
 * Returns ids, oldest first. Pending deliveries are read before dead ones, so a delivery that is dead-lettered between
 * the two reads is not missed.
 */
async function undelivered(api: ApiClient, endpoint?: string): Promise<string[]> {
  await checkEndpoint(api, endpoint);
  const waiting = await idsOf(readList(api, '/deliveries', { query: { endpoint, state: 'pending' } }));
  const dead = await idsOf(readList(api, '/deliveries', { query: { endpoint, state: 'dead' } }));
  return [...waiting, ...dead].reverse();
}

/** Throws for an unknown endpoint, which would otherwise look like an endpoint with no deliveries. */
async function checkEndpoint(api: ApiClient, id?: string): Promise<void> {
  if (id) await api.call('GET', '/endpoints/{id}', { params: { id } });
}
