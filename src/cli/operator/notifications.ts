import type { Command } from 'commander';
import type { Provider } from '../../billing/model.js';
import type { Item } from '../../server/api/client.js';
import { choiceOption, command, dryRunOption, limitOption, parseIds, providerOption } from './arguments.js';
import { actOnEach, type BulkOptions } from './bulk.js';
import { fields, when, type Columns } from './format.js';
import { asTable, idsOf, printNewest, readList } from './listing.js';
import type { Terminal } from './terminal.js';

type State = Item<'/notifications'>['state'];

interface Filter {
  state?: State;
  provider?: Provider;
  account?: string;
  limit: number;
}

const STATES: State[] = ['pending', 'done', 'failed'];

const COLUMNS: Columns<Item<'/notifications'>> = {
  received: ({ receivedAt }) => when(receivedAt),
  ...fields('id', 'type', 'account', 'state', 'failure'),
};

export function notificationsCommand(terminal: Terminal): Command {
  return command('notifications', {
    summary: 'list what the providers have sent, newest first',
    examples: ['billhook notifications --state failed', 'billhook notifications --account acme'],
  })
    .addOption(choiceOption('--state <state>', STATES))
    .option('--account <code>', 'only this account')
    .addOption(providerOption())
    .addOption(limitOption())
    .action(({ state, provider, account, limit }: Filter) =>
      printNewest(terminal, '/notifications', { state, provider, account }, limit, asTable(COLUMNS)),
    );
}

export function replayCommand(terminal: Terminal): Command {
  const replay = command('replay', {
    summary: 'handle notifications again',
    details: 'Nothing is forwarded twice. One that fails again is back in `billhook notifications --state failed`.',
    examples: [
      'billhook replay --failed --dry-run',
      'billhook replay rebatepay:notification:evt_1',
      'billhook replay --provider rebatepay',
    ],
  });
  return withNotificationIds(terminal, replay, 'replay');
}

export function dismissCommand(terminal: Terminal): Command {
  const dismiss = command('dismiss', {
    summary: 'give up on failed notifications',
    details: 'For those that no replay can fix. They stop counting as failures, and are pruned like any other.',
    examples: ['billhook dismiss --failed --dry-run', 'billhook dismiss rebatepay:notification:evt_1'],
  });
  return withNotificationIds(terminal, dismiss, 'dismiss');
}

function withNotificationIds(terminal: Terminal, action: Command, verb: 'replay' | 'dismiss'): Command {
  return action
    .argument('[id...]', 'as `billhook notifications` shows them', parseIds)
    .option('--failed', 'all that have failed')
    .addOption(providerOption())
    .addOption(dryRunOption())
    .action(async (given: string[], options: BulkOptions & { failed?: boolean; provider?: Provider }) => {
      const { failed, provider } = options;
      const isFiltered = Boolean(failed ?? provider);
      if (given.length > 0 === isFiltered) throw new Error('Give either ids or --failed, or a --provider.');
      const { api } = terminal;
      const listed = isFiltered
        ? await idsOf(readList(api, '/notifications', { query: { state: failed ? 'failed' : undefined, provider } }))
        : [];

      await actOnEach(terminal, [...given, ...listed.reverse()], options, {
        done: `${verb}ed`,
        async act(id) {
          const { type, account } = await api.call('GET', '/notifications/{id}', { params: { id } });
          if (!options.dryRun) await api.call('POST', `/notifications/{id}/${verb}`, { params: { id } });
          return account ? `${type} for ${account}` : type;
        },
      });
    });
}
