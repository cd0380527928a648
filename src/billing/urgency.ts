import type { Status, Subscription } from './model.js';
import { DAY } from './time.js';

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

/**
 * The subscriptions that give no access because a payment is missing. A subscription that has ended counts for 30 days,
 * unless its plan was bought again.
 */
export function lockedOut(subscriptions: Subscription[], now: number): Subscription[] {
  const sorted = byUrgency(subscriptions);
  const current = new Map(sorted.toReversed().map((each) => [each.plan, each]));
  // A subscription whose plan has no name could be of any plan.
  const isCurrent = (each: Subscription): boolean =>
    each.plan !== null && current.get(each.plan) === each && !current.get(null)?.access;
  const hasJustEnded = ({ endCause, endedAt }: Subscription): boolean =>
    endCause === 'nonpayment' && endedAt !== null && now - Date.parse(endedAt) <= 30 * DAY;
  return sorted.filter((each) => !each.access && (isOwing(each) || (hasJustEnded(each) && isCurrent(each))));
}
