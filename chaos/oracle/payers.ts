/** A child's debt names its parent as the payer, and no other debt names a payer. */
import type { Answer, Observations, Violation } from '../observations.js';
import { allEvents, toldByEvents } from './events.js';
import { isDuringRecovery } from './restore.js';

export function wrongPayers(seen: Observations): Violation[] {
  const changes = allEvents(seen)
    .filter(({ type }) => type.startsWith('subscription.'))
    .map(({ timestamp, data }) => ({
      account: String(data.account),
      to: Date.parse(timestamp),
      answer: { subscriptions: [data.subscription] as Answer['subscriptions'] },
    }));
  const violations = [...seen.reads, ...toldByEvents(allEvents(seen)), ...changes].flatMap(({ account, to, answer }) =>
    answer.subscriptions.flatMap(({ id, unpaid }): Violation[] => {
      const right = seen.parents.get(account) ?? null;
      if (!unpaid || unpaid.payer === right) return [];
      // A fetch from before the restore can be committed before the restored store has read its invoice again.
      if (unpaid.payer === null && isDuringRecovery(seen, to)) return [];
      const detail = `The debt of ${id} named the payer ${String(unpaid.payer)}, but should name ${String(right)}`;
      return [{ kind: 'payer', account, detail }];
    }),
  );
  return [...new Map(violations.map((violation) => [violation.detail, violation])).values()];
}
