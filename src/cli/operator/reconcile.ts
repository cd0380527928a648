import { Option, type Command } from 'commander';
import type { Reply, Request } from '../../server/api/client.js';
import { command, parseInstantOrAgo, parseSpan } from './arguments.js';
import { follow } from './follow.js';
import { count, span } from '../../runtime/words.js';
import { fields, table } from './format.js';
import { confirm, type Terminal } from './terminal.js';

type Run = Reply<'GET', '/reconcile/{id}'>;

type Body = Request<'POST', '/reconcile'>['body'];

const DETAILS = 'The exit code is 0 only if the whole run succeeded. Ctrl-C stops the watching, not the run.';

export function reconcileCommand(terminal: Terminal): Command {
  return command('reconcile', {
    summary: 'compare the store with the providers now, and correct what differs',
    details: DETAILS,
    examples: ['billhook reconcile --since 2d', 'billhook reconcile --full --dry-run', 'billhook reconcile --announce'],
  })
    .addOption(
      new Option('--since <time>', 'compare what changed after this date or time, or in the last 2d')
        .argParser(parseInstantOrAgo)
        .conflicts(['full', 'announce']),
    )
    .option('--full', 'compare everything')
    .addOption(new Option('--dry-run', 'print the drift, and change nothing').conflicts('announce'))
    .option('--announce', "after a restore: compare everything, then send every account's access.changed")
    .addOption(waitOption())
    .action(({ since, full, dryRun, announce, wait }: Body & { wait: number }) => {
      if (since && Date.parse(since) > Date.now()) throw new Error('--since must be in the past.');
      return run(terminal, '/reconcile', { since, full, dryRun, announce }, wait);
    });
}

export function reimportCommand(terminal: Terminal): Command {
  return command('reimport', {
    summary: 'import from Recurly again, as after going live',
    details: `If the API key now belongs to another site, it asks, and then drops the old site's subscriptions; timelines, overrides and endpoints stay. ${DETAILS}`,
    examples: ['billhook reimport', 'billhook reimport --yes'],
  })
    .option('--yes', 'do not ask')
    .addOption(waitOption())
    .action(async (options: { wait: number; yes?: boolean }) => {
      if (!options.yes) await confirmChangeOfSite(terminal, options.wait);
      await run(terminal, '/reimport', {}, options.wait);
    });
}

/**
 * The store learns of a new site only when a worker next calls Recurly. A dry run over an empty range makes a worker
 * call it now.
 */
async function confirmChangeOfSite(terminal: Terminal, waitMs: number): Promise<void> {
  const { now } = await terminal.api.call('GET', '/status');
  const { id } = await terminal.api.call('POST', '/reconcile', { body: { dryRun: true, since: now } });
  const check = await followRun(terminal, id, waitMs);
  if (check.state === 'succeeded') return;

  const { recurly } = await terminal.api.call('GET', '/status');
  // Without a key, the route refuses and says why.
  if (recurly.key === 'missing') return;
  if (!recurly.problem || !check.failures.includes(recurly.problem)) {
    const why = check.begun
      ? check.failures.join(' ')
      : `No worker has answered in ${span(waitMs)}: see \`billhook doctor\`.`;
    throw new Error(`Nothing was changed, since the key's site could not be checked. ${why}`);
  }
  await confirm(
    terminal,
    `RECURLY_API_KEY belongs to another site than ${String(recurly.site)}, which this store follows. This drops all of that site's subscriptions, and the access that they give.`,
  );
}

function waitOption(): Option {
  return new Option('--wait <time>', 'how long to wait for a worker, or for an API that has stopped answering')
    .argParser(parseSpan)
    .default(30_000, '30s');
}

async function run(terminal: Terminal, path: '/reconcile' | '/reimport', body: Body, wait: number): Promise<void> {
  const { id } = await terminal.api.call('POST', path, { body });
  terminal.note(`Started ${id}.`);
  const report = await followRun(terminal, id, wait);
  terminal.answer(report, describe(report));

  if (!report.begun && report.state === 'running') {
    throw new Error(
      `No worker has picked the run up in ${span(wait)}. It stays queued until one does: start \`billhook serve\`, or see \`billhook doctor\`.`,
    );
  }
  if (report.state !== 'succeeded') throw new Error(`The run did not finish its work. ${report.failures.join(' ')}`);
  const { recurly } = await terminal.api.call('GET', '/status');
  if (recurly.problem) terminal.note(recurly.problem);
}

/** Shows progress until the run ends, or until no worker has picked it up in `waitMs`. */
function followRun(terminal: Terminal, id: string, waitMs: number): Promise<Run> {
  let last = { figures: '', at: Date.now() };
  function progressOf(report: Run): { text: string; failure?: string } | 'over' {
    const figures = report.begun ? `${compared(report)} so far` : 'Waiting for a worker';
    if (figures !== last.figures) last = { figures, at: Date.now() };
    const idleMs = Date.now() - last.at;
    if (report.state !== 'running' || (!report.begun && idleMs > waitMs)) return 'over';
    return {
      text: figures,
      ...(idleMs > waitMs && { failure: `No more for ${span(idleMs)}. See \`billhook doctor\`.` }),
    };
  }
  return follow(terminal, () => terminal.api.call('GET', '/reconcile/{id}', { params: { id } }), progressOf, waitMs);
}

function compared({ subscriptions, invoices }: Run): string {
  return `Compared ${count(subscriptions, 'subscription')} and ${count(invoices, 'invoice')}`;
}

function describe(report: Run): string[] {
  if (!report.begun) return [];
  const { drift, driftCount, dryRun } = report;
  const rows = table(drift, {
    ...fields('account', 'subscription'),
    'billhook had': ({ stored }) => stored,
    'recurly says': ({ found }) => found,
  });
  const listed = driftCount > drift.length ? ` (the first ${drift.length} are listed)` : '';
  const outcome = dryRun ? 'Nothing was changed' : 'Each is being corrected';
  const verdict = driftCount === 0 ? 'none differed' : `${driftCount} differed${listed}. ${outcome}`;
  return [...rows, `${compared(report)}${report.state === 'failed' ? ' before it failed' : ''}: ${verdict}.`];
}
