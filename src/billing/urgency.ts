import type { Status, Subscription } from './model.js';

const ORDER: Status[] = ['past_due', 'trialing', 'active', 'canceled', 'future', 'paused', 'expired'];

const rankOf = ({ unpaid, status }: Subscription): number => (unpaid ? 0 : ORDER.indexOf(status));

/** For where only some can be shown: debts first, so that a short list never looks as if nothing were owed. */
export function byUrgency(subscriptions: Subscription[]): Subscription[] {
  const ended = ({ endedAt }: Subscription): string => endedAt ?? '';
  return subscriptions.toReversed().sort((a, b) => rankOf(a) - rankOf(b) || ended(b).localeCompare(ended(a)));
}
