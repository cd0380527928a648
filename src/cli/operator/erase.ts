import type { Command } from 'commander';
import type { Reply } from '../../server/api/client.js';
import { command, dryRunOption, parseReference, providerOption } from './arguments.js';
import { findAccount, nameOf, paramsOf, type Account, type Lookup } from './find.js';
import { count } from '../../runtime/words.js';
import { follow } from './follow.js';
import { confirm, type Terminal } from './terminal.js';

const ROUTE = '/accounts/{provider}/{code}';

export function eraseCommand(terminal: Terminal): Command {
  const help = {
    summary: 'erase an account from the store and from Temporal',
    details: 'It cannot be undone. It refuses an account that has a live subscription or an override.',
    examples: ['billhook erase ann@example.com --dry-run', 'billhook erase ann@example.com'],
  };
  return command('erase', help)
    .argument('<code>', "the account's code, exactly", parseReference)
    .addOption(providerOption('by default, whichever has it, or else recurly'))
    .addOption(dryRunOption())
    .option('--yes', 'do not ask')
    .action(async (reference: string, options: Lookup & { dryRun?: boolean; yes?: boolean }) => {
      // An account that never subscribed can still be named in notifications.
      const account = await findAccount(terminal, reference, { ...options, exact: true });
      const params = paramsOf(account);
      const found = await terminal.api.call('DELETE', ROUTE, { params, query: { dryRun: 'true' } });
      if (options.dryRun) {
        terminal.answer(found, `Nothing was changed. It would erase ${describe(account, found)}.`);
        return;
      }
      if (!options.yes) await confirm(terminal, `This erases ${describe(account, found)}, for good.`);

      const report = await terminal.api.call('DELETE', ROUTE, { params });
      terminal.note('Erasing. It goes on even if you stop this command, or billhook.');
      const erasure = await follow(
        terminal,
        () => terminal.api.call('GET', '/erasures/{id}', { params: { id: String(report.erasure?.id) } }),
        ({ state, failure, stopped }) => {
          if (stopped) return 'over';
          if (state === 'requested') return { text: 'Waiting for a worker, and for the provider', share: 0, failure };
          return state === 'clearing' ? { text: 'Deleting its histories in Temporal', share: 0.5, failure } : 'over';
        },
      );
      if (erasure.stopped)
        throw new Error(
          `The erasure has stopped. ${String(erasure.failure)} Then run \`billhook reconcile\` to finish it.`,
        );
      if (erasure.state !== 'done')
        throw new Error('Nothing was erased: it turns out to be in use. See `billhook show`.');
      terminal.answer({ ...report, erasure }, `Erased ${describe(account, report)}.`);
      if (erasure.undeliveredEvents > 0)
        terminal.note(
          `${count(erasure.undeliveredEvents, 'event')} of erased accounts will be kept until delivered. See \`billhook deliveries\`.`,
        );
    });
}

function describe(account: Account, rows: Reply<'DELETE', typeof ROUTE>): string {
  const counts = [
    count(rows.subscriptions, 'subscription'),
    count(rows.invoices, 'invoice'),
    count(rows.timelineEntries, 'timeline entry', 'timeline entries'),
    count(rows.notifications, 'notification'),
  ];
  return `${nameOf(account)}, with ${counts.join(', ')} and ${count(rows.events, 'event')}`;
}
