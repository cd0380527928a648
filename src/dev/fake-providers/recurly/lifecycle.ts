import type { Books } from './books.js';
import { issueCharge, payerOf } from './invoicing.js';
import { changeLines, periodLines } from './line-items.js';
import { isInTrial, type AddOn, type Invoice, type Subscription } from './records.js';

export interface Billing {
  declined?: boolean;
}

export interface Change extends Billing {
  plan?: string;
  quantity?: number;
  addOns?: AddOn[];
  /** A different period length restarts the term, which is charged in full. */
  periodSeconds?: number;
  /** `false` charges the full price for the rest of the period. */
  prorate?: boolean;
}

const NO_PAUSE = { pausedAt: null, remainingPauseCycles: 0 };

/** Puts the subscriptions on one invoice, by default for their current periods. A trial gets an invoice for zero. */
export function bill(
  books: Books,
  subscriptions: [Subscription, ...Subscription[]],
  origin: Invoice['origin'],
  { declined, number }: Billing & { number?: number },
  lines = subscriptions.flatMap((subscription) => periodLines(books, subscription)),
): void {
  const [{ account, manual, invoicePrefix: prefix, declinesNext }] = subscriptions;
  const draft = { account: payerOf(account), subscriptions, origin, lines, manual, prefix, number };
  for (const { subscription, amount, startsPeriod } of lines) {
    if (subscription && amount > 0) subscription.declinesNext = false;
    if (subscription && startsPeriod) subscription.nextPeriodIsFree = false;
  }
  issueCharge(books, draft, declined ?? declinesNext);
}

export function firstPeriod(
  startsAt: number,
  { periodSeconds, trialSeconds }: Pick<Subscription, 'periodSeconds' | 'trialSeconds'>,
): Pick<Subscription, 'startsAt' | 'periodStartedAt' | 'periodEndsAt' | 'trialEndsAt'> {
  const trialEndsAt = trialSeconds > 0 ? startsAt + trialSeconds : null;
  return { startsAt, periodStartedAt: startsAt, periodEndsAt: trialEndsAt ?? startsAt + periodSeconds, trialEndsAt };
}

export function start(books: Books, subscription: Subscription, billing: Billing = {}): void {
  const startsAt = Math.min(subscription.startsAt, books.now());
  books.update(subscription, { state: 'active', ...firstPeriod(startsAt, subscription) });
  books.notify('subscription.updated', subscription);
  bill(books, [subscription], 'purchase', billing);
}

export function renew(books: Books, subscriptions: [Subscription, ...Subscription[]], billing: Billing = {}): void {
  for (const subscription of subscriptions) {
    const { periodEndsAt, trialEndsAt } = subscription;
    books.update(subscription, {
      ...periodFrom(periodEndsAt, subscription),
      trialEndsAt: trialEndsAt && Math.min(trialEndsAt, books.now()),
      remainingCycles: 0,
      ...subscription.pendingChange,
      pendingChange: null,
    });
    // Recurly sends "renewed" even when the charge is declined.
    books.notify('subscription.renewed', subscription);
  }
  bill(books, subscriptions, 'renewal', billing);
}

export function change(books: Books, subscription: Subscription, changes: Change): void {
  const { plan = subscription.plan, quantity = subscription.quantity, addOns = subscription.addOns } = changes;
  const { periodSeconds = subscription.periodSeconds, prorate = true, declined } = changes;
  const inTrial = isInTrial(subscription, books.now());
  if (declined && inTrial) {
    throw new Error('A change during a trial charges nothing, so it cannot be declined. Renew the subscription first.');
  }
  const restarts = periodSeconds !== subscription.periodSeconds && !inTrial;
  const addOnsOnly = plan === subscription.plan && quantity === subscription.quantity && addOns.length > 0;
  books.update(subscription, { plan, quantity, addOns, periodSeconds, pendingChange: null });
  if (restarts) books.update(subscription, periodFrom(books.now(), subscription));
  books.notify('subscription.updated', subscription);

  const lines = restarts ? periodLines(books, subscription) : changeLines(books, subscription, { prorate, addOnsOnly });
  bill(books, [subscription], 'immediate_change', { declined }, lines);
}

export function scheduleChange(
  books: Books,
  subscription: Subscription,
  changes: Pick<Change, 'plan' | 'quantity' | 'addOns'> | null,
): void {
  const { plan = subscription.plan, quantity = subscription.quantity, addOns = subscription.addOns } = changes ?? {};
  books.update(subscription, { pendingChange: changes && { plan, quantity, addOns } });
  // Recurly sends no webhook when a pending change is removed.
  if (changes) books.notify('subscription.pending_change.scheduled', subscription);
}

/** Moves the bill date. The invoice that was issued for the period keeps its dates. */
export function postpone(books: Books, subscription: Subscription, seconds: number): void {
  books.update(subscription, { periodEndsAt: subscription.periodEndsAt + seconds });
  books.notify('subscription.updated', subscription);
}

export function cancel(books: Books, subscription: Subscription): void {
  const expiresAt = subscription.periodEndsAt;
  books.update(subscription, { state: 'canceled', canceledAt: books.now(), expiresAt, ...NO_PAUSE });
  books.notify('subscription.canceled', subscription);
}

export function reactivate(books: Books, subscription: Subscription): void {
  books.update(subscription, { state: 'active', canceledAt: null, expiresAt: null });
  books.notify('subscription.reactivated', subscription);
}

export function expire(books: Books, subscription: Subscription, expirationReason = 'canceled'): void {
  const expiresAt = Math.min(subscription.expiresAt ?? Infinity, books.now());
  books.update(subscription, { state: 'expired', expiresAt, expirationReason, pendingChange: null, ...NO_PAUSE });
  books.notify('subscription.expired', subscription);
}

export function schedulePause(books: Books, subscription: Subscription, cycles = 1): void {
  books.update(subscription, { pausedAt: subscription.periodEndsAt, remainingPauseCycles: cycles });
  books.notify('subscription.pause.scheduled', subscription);
}

export function pause(books: Books, subscription: Subscription): void {
  books.update(subscription, {
    state: 'paused',
    pausedAt: Math.min(subscription.periodEndsAt, books.now()),
    remainingPauseCycles: Math.max(subscription.remainingPauseCycles - 1, 0),
    ...periodFrom(subscription.periodEndsAt, subscription),
  });
  books.notify('subscription.paused', subscription);
}

export function skipRenewal(books: Books, subscription: Subscription): void {
  const remainingPauseCycles = subscription.remainingPauseCycles - 1;
  books.update(subscription, { remainingPauseCycles, ...periodFrom(subscription.periodEndsAt, subscription) });
  books.notify('subscription.renewal.skipped', subscription);
}

export function resume(books: Books, subscription: Subscription, billing: Billing = {}): void {
  const { periodStartedAt, periodEndsAt } = subscription;
  const from = Math.min(Math.max(books.now(), periodStartedAt), periodEndsAt);
  books.update(subscription, { state: 'active', remainingCycles: 0, ...NO_PAUSE, ...periodFrom(from, subscription) });
  books.notify('subscription.resumed', subscription);
  bill(books, [subscription], 'renewal', billing);
}

function periodFrom(from: number, { periodSeconds }: Subscription): Partial<Subscription> {
  return { periodStartedAt: from, periodEndsAt: from + periodSeconds };
}
