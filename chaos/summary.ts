import { targets } from './cluster.js';
import type { Outcome } from './run.js';

export function summarize({ seen, customers, notifications, faults, kills }: Outcome): string[] {
  const { made, dropped, repeated, late, resent } = notifications;
  const { receiver: refused, ...ofRecurly } = faults;
  const events = [...new Map(seen.accepted.map(({ id, type }) => [id, type])).values()];
  const ofType = (prefix: string): number => events.filter((type) => type.startsWith(prefix)).length;
  const tally = (counts: [string, number][]): string =>
    `${counts.reduce((sum, [, count]) => sum + count, 0)} (${counts.map((entry) => entry.join(': ')).join(', ')})`;

  return Object.entries({
    Accounts: `${seen.histories.size}, with ${customers.subscriptions} subscriptions and ${customers.replacements} replacements`,
    Notifications: `${made} (acknowledged: ${seen.acknowledged.length}, dropped: ${dropped}, repeated: ${repeated}, late: ${late}); ${resent} resends`,
    Kills: tally(targets.map((target) => [target, kills.filter((killed) => killed === target).length])),
    'Recurly faults': tally(Object.entries(ofRecurly)),
    Events: tally(
      ['access.changed', 'subscription.', 'recurly.'].map((prefix) => [prefix.replace(/\.$/, '.*'), ofType(prefix)]),
    ),
    Deliveries: `${seen.offered.length} (refused by the receiver: ${refused}, repeats of one accepted: ${seen.accepted.length - events.length})`,
  }).map(([label, figures]) => label.padEnd(16) + figures);
}
