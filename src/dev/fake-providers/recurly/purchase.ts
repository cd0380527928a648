import { openAccount } from './accounts.js';
import { newUuid, type Books } from './books.js';
import { payerOf } from './invoicing.js';
import { bill, firstPeriod } from './lifecycle.js';
import type { Account, AddOn, PaymentMethod, Subscription } from './records.js';

export interface Purchase {
  /** The account's code. An unknown account is created. */
  account: string;
  plan?: string;
  quantity?: number;
  addOns?: AddOn[];
  periodSeconds?: number;
  trialSeconds?: number;
  startsInSeconds?: number;
  /** Backdates the records and their notifications. Periods that have ended since wait for `tick`. */
  agoSeconds?: number;
  /** Invoices are collected by hand, and stay pending for 30 days. */
  manual?: boolean;
  /** The first charge is declined: now, or when the trial ends or the subscription starts. */
  declined?: boolean;
  /** The payer's payment method. With `boleto`, each invoice is past due from its issue until `pay`. */
  paysBy?: PaymentMethod;
  /** The payer's currency. Prices are the same number in every currency. */
  currency?: string;
  autoRenew?: boolean;
  /** The code of the parent account, which gets the invoices. */
  billTo?: string;
  /** Goes before the number of each of the subscription's invoices, such as `IE`. */
  invoicePrefix?: string;
  /** The first invoice's number. */
  invoiceNumber?: number;
}

const MINIMUMS = { quantity: 1, periodSeconds: 1, trialSeconds: 0, startsInSeconds: 0, agoSeconds: 0 } as const;

/** Starts one subscription for each plan, all on one invoice. */
export function purchase(books: Books, order: Purchase, plans: string[]): [Subscription, ...Subscription[]] {
  const [firstPlan, ...otherPlans] = plans;
  if (firstPlan === undefined) throw new Error('A purchase needs at least one plan.');
  checkOrder(books, order);
  return books.backdated(order.agoSeconds ?? 0, () => {
    const account = openAccount(books, order.account, order.billTo);
    if (order.paysBy) payerOf(account).paysBy = order.paysBy;
    if (order.currency) payerOf(account).currency = order.currency;
    const add = (plan: string): Subscription => addSubscription(books, account, plan, order);
    const bought: [Subscription, ...Subscription[]] = [add(firstPlan), ...otherPlans.map(add)];
    if (!order.startsInSeconds) bill(books, bought, 'purchase', { number: order.invoiceNumber });
    return bought;
  });
}

function checkOrder(books: Books, order: Purchase): void {
  for (const [name, minimum] of Object.entries(MINIMUMS)) {
    const value = order[name as keyof typeof MINIMUMS] ?? minimum;
    if (!Number.isInteger(value) || value < minimum) {
      throw new Error(`${name} must be a whole number of at least ${minimum}, not ${value}.`);
    }
  }
  if (order.invoiceNumber === undefined) return;
  if (order.startsInSeconds) throw new Error('A future subscription has no invoice yet. Leave invoiceNumber out.');
  const number = `${order.invoicePrefix ?? ''}${order.invoiceNumber}`;
  if (books.invoicesByNumber.has(number)) throw new Error(`Invoice ${number} exists. Use another number or prefix.`);
}

function addSubscription(books: Books, account: Account, plan: string, order: Purchase): Subscription {
  const { periodSeconds = 30 * 86_400, trialSeconds = 0, startsInSeconds = 0 } = order;
  const subscription: Subscription = {
    uuid: newUuid(),
    // The spread is not first: V8 gives each object that begins with one its own shape, which makes paging slow.
    ...books.stamp(),
    account,
    state: startsInSeconds > 0 ? 'future' : 'active',
    plan,
    quantity: order.quantity ?? 1,
    addOns: order.addOns ?? [],
    manual: order.manual ?? false,
    autoRenew: order.autoRenew ?? true,
    declinesNext: order.declined ?? false,
    nextPeriodIsFree: false,
    invoicePrefix: order.invoicePrefix ?? '',
    periodSeconds,
    trialSeconds,
    ...firstPeriod(books.now() + startsInSeconds, { periodSeconds, trialSeconds }),
    remainingCycles: trialSeconds > 0 ? 1 : 0,
    pausedAt: null,
    remainingPauseCycles: 0,
    canceledAt: null,
    expiresAt: null,
    expirationReason: null,
    pendingChange: null,
    invoices: [],
  };
  books.subscriptions.set(subscription.id, subscription);
  books.subscriptionsByUuid.set(subscription.uuid, subscription);
  account.subscriptions.push(subscription);
  books.notify('subscription.created', subscription);
  return subscription;
}
