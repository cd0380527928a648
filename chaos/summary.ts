import { faultKinds } from './faults.js';
import type { Observations } from './observations.js';
import { lostWithTemporal } from './oracle/losses.js';
import { isDuringRecovery } from './oracle/restore.js';
import type { Outcome } from './run.js';
import { workflowTypes } from './terminations.js';

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
const tally = (counts: [string, number][]): string =>
  `${sum(counts.map(([, count]) => count))} (${counts.map((entry) => entry.join(': ')).join(', ')})`;
const tallyOf = (kinds: readonly string[], items: string[]): string =>
  tally(kinds.map((kind) => [kind, items.filter((item) => item.startsWith(kind)).length]));

export function summarize({ seen, parts, faults, bursts }: Outcome): string[] {
  const reads = parts.application.counts;
  const { rebatePay, dropped, repeated, late, resent } = parts.sender.counts;
  const { subscriptions, early, replacements, inApps } = parts.customers.counts;
  const { receiver: refused, ...ofRecurly } = parts.misbehavior.counts;
  const repeats = seen.accepted.length - new Set(seen.accepted.map(({ id }) => id)).size;
  const overrides = seen.overrides
    .filter(({ confirmedAt }) => confirmedAt)
    .map(({ override }) => override?.reason ?? 'clear');
  const deals = seen.deals.filter(({ confirmedAt }) => confirmedAt).map(({ deal }) => deal?.reason ?? 'unset');

  return Object.entries({
    Accounts: `${seen.answers.size}; at Recurly ${subscriptions} subscriptions (imported: ${early}, replacements: ${replacements}, in app stores: ${inApps})`,
    Notifications: `${seen.acknowledged.length} acknowledged (ReBate Pay's: ${rebatePay}, repeated: ${repeated}, late: ${late}, lost with Temporal: ${lostWithTemporal(seen).size}); ${dropped} more dropped; ${resent} resends`,
    Bursts: `${bursts}; the largest backlog was ${parts.backlog.largest}`,
    Faults: tallyOf(faultKinds, faults),
    Terminated: tally(
      workflowTypes.map((type) => [type, seen.terminations.filter((each) => each.type === type).length]),
    ),
    'Recurly faults': tally(Object.entries(ofRecurly)),
    Overrides: tallyOf(['grant', 'block', 'lapsing', 'clear'], overrides),
    Deals: tallyOf(['deal', 'lapsing', 'unset'], deals),
    Erasures: `${seen.erasures.length} (late notifications: ${sum(seen.erasures.map((each) => each.late.length))}, new subscriptions under an erased code: ${seen.erasures.filter((each) => each.newSubscription).length}); ${seen.stored.length} rows and histories searched`,
    Restore: describeRestore(seen),
    Reads: `${seen.reads.length} answered, ${reads.unanswered} not; during the import ${reads.answeredDuringImport} of ${reads.duringImport}`,
    Events: tallyOf(
      ['access.changed', 'subscription.', 'recurly.', 'rebatepay.'],
      seen.published.map(({ type }) => type),
    ),
    Followers: `${seen.followers.length} runs of the workflow endpoint, ${seen.followers.filter(({ document }) => document).length} still running`,
    Deliveries: `${seen.offered.length} (refused by the receiver: ${refused}, repeats of one accepted: ${repeats})`,
  }).map(([label, figures]) => label.padEnd(16) + figures);
}

function describeRestore(seen: Observations): string {
  if (!seen.restore) return 'none';
  const { backupAt, at, recoveredAt, notifications, events } = seen.restore;
  const seconds = (ms: number): string => `${Math.round(ms / 1000)} s`;
  const reads = seen.reads.filter(({ to }) => isDuringRecovery(seen, to)).length;
  const recovery = recoveredAt ? `recovered in ${seconds(recoveredAt - at)}` : 'never recovered';
  return `the backup was ${seconds(at - backupAt)} old, and lacked ${notifications.length} notifications and ${events.length} events; ${recovery}, with ${reads} reads answered meanwhile`;
}

/** One run's figures, under the headings of the table in docs/internals/reliability.md. */
export type Row = ReturnType<typeof rowOf>;

export function rowOf({ seen, parts, faults }: Outcome, violations: number): Record<string, number> {
  const { receiver, ...ofRecurly } = parts.misbehavior.counts;
  return {
    Notifications: seen.acknowledged.length,
    'Largest backlog': parts.backlog.largest,
    'Faults of process or storage': faults.length,
    Erasures: seen.erasures.length,
    'Terminated workflows': seen.terminations.length,
    'Faults at Recurly or the receiver': sum([receiver, ...Object.values(ofRecurly)]),
    'Lost with Temporal': lostWithTemporal(seen).size,
    Events: seen.published.length,
    Violations: violations,
  };
}

export function toTable(commit: string, rows: [seed: number, row: Row][]): string[] {
  const headings = Object.keys(rows[0]?.[1] ?? {});
  const totals = headings.map((heading) => {
    const column = rows.map(([, row]) => row[heading] ?? 0);
    return heading.startsWith('Largest') ? Math.max(...column) : sum(column);
  });
  const figures = (counts: number[]): string[] => counts.map((count) => count.toLocaleString('en-US'));
  return [
    ['Commit', 'Seed', ...headings],
    Array<string>(headings.length + 2).fill('---'),
    ...rows.map(([seed, row]) => [commit, String(seed), ...figures(Object.values(row))]),
    ...(rows.length > 1 ? [[commit, 'All', ...figures(totals)]] : []),
  ].map((cells) => `| ${cells.join(' | ')} |`);
}
