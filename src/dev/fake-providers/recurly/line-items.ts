import type { Books } from './books.js';
import type { LineItem, Subscription } from './records.js';

export const PLAN_PRICE = 20;
export const ADD_ON_PRICE = 5;

export function priceOf({ quantity, addOns }: Subscription): number {
  return addOns.reduce((sum, addOn) => sum + addOn.quantity * ADD_ON_PRICE, quantity * PLAN_PRICE);
}

export function totalOf(lines: LineItem[]): number {
  return toCents(lines.reduce((sum, { amount }) => sum + amount, 0));
}

/** The plan and its add-ons, for the whole of the current period. */
export function periodLines(books: Books, subscription: Subscription): LineItem[] {
  const { periodStartedAt, nextPeriodIsFree } = subscription;
  const lines = linesFrom(books, subscription, periodStartedAt, nextPeriodIsFree ? 0 : 1);
  return lines.map((line) => ({ ...line, startsPeriod: true }));
}

/** The charges for a change, over the rest of the period. */
export function changeLines(
  books: Books,
  subscription: Subscription,
  { prorate, addOnsOnly }: { prorate: boolean; addOnsOnly: boolean },
): LineItem[] {
  const { periodStartedAt, periodEndsAt } = subscription;
  // A test can renew early, so the clock may be outside the period. A change is always dated inside it.
  const from = Math.min(Math.max(books.now(), periodStartedAt + 1), periodEndsAt);
  const prorationRate = prorate ? (periodEndsAt - from) / (periodEndsAt - periodStartedAt) : null;
  const lines = linesFrom(books, subscription, from, Math.max(prorationRate ?? 1, 0.01))
    .slice(addOnsOnly ? 1 : 0)
    .map((line) => ({ ...line, prorationRate }));
  // A legacy invoice also holds the credit for the replaced items, which here always cost half as much.
  return books.legacy ? [...lines.map((line) => creditFor(books, line, 0.5)), ...lines] : lines;
}

export function creditFor(books: Books, line: LineItem, share = 1): LineItem {
  return { ...line, ...books.stamp(), amount: toCents(-line.amount * share), startsPeriod: false };
}

export function oneOffLine(books: Books): LineItem {
  const undated = { startsAt: books.now(), endsAt: null, prorationRate: null, startsPeriod: false };
  return { ...books.stamp(), ...undated, subscription: null, origin: 'debit', amount: PLAN_PRICE };
}

function linesFrom(books: Books, subscription: Subscription, startsAt: number, share: number): LineItem[] {
  const { quantity, addOns, periodEndsAt, trialEndsAt } = subscription;
  const isTrial = periodEndsAt === trialEndsAt;
  const line = (origin: 'plan' | 'add_on', price: number): LineItem => ({
    ...books.stamp(),
    subscription,
    origin: isTrial ? `${origin}_trial` : origin,
    amount: isTrial ? 0 : toCents(price * share),
    startsAt,
    endsAt: periodEndsAt,
    prorationRate: null,
    startsPeriod: false,
  });
  return [line('plan', quantity * PLAN_PRICE), ...addOns.map((addOn) => line('add_on', addOn.quantity * ADD_ON_PRICE))];
}

export function toCents(amount: number): number {
  return Math.round(amount * 100) / 100 + 0;
}
