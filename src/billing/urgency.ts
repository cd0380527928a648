import type { Status, Subscription } from './model.js';

const ORDER: Status[] = ['past_due', 'trialing', 'active', 'canceled', 'future', 'paused', 'expired'];

const rankOf = ({ unpaid, status }: Subscription): number => (unpaid ? 0 : ORDER.indexOf(status));

/** A provider may say that a subscription is past due without naming an invoice. */
export function isOwing({ unpaid, status }: Subscription): boolean {
  return Boolean(unpaid) || status === 'past_due';
}

/** Sorts debts first, so that a list which is cut short never looks as if nothing were owed. */
export function byUrgency(subscriptions: Subscription[]): Subscription[] {
  const ended = ({ endedAt }: Subscription): string => endedAt ?? '';
  return subscriptions.toReversed().sort((a, b) => rankOf(a) - rankOf(b) || ended(b).localeCompare(ended(a)));
}
