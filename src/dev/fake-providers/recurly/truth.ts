import { appSubscriptionsOf } from './app-stores.js';
import type { Books } from './books.js';
import { leftToPay } from './invoicing.js';
import { totalOf } from './line-items.js';
import {
  fullNumber,
  isInTrial,
  type ExternalSubscription,
  type Invoice,
  type LineItem,
  type Subscription,
} from './records.js';

export type Status = 'future' | 'trialing' | 'active' | 'past_due' | 'canceled' | 'paused' | 'expired';

/** The answer that billhook must reach. It is worked out from the site's records, never from its API's responses. */
export interface Truth {
  access: boolean;
  /** The plans that give access, sorted and without repeats. */
  plans: string[];
  /** Sorted by id, which is the uuid. */
  subscriptions: { id: string; status: Status; access: boolean; plan: string | null; quantity: number }[];
}

export interface Unpaid {
  invoice: string;
  amount: number;
}

interface Charge {
  invoice: Invoice;
  period: LineItem | undefined;
  paid: boolean;
  owed: boolean;
  manual: boolean;
  lateAfter: number;
}

const WITH_ACCESS: Status[] = ['trialing', 'active', 'past_due', 'canceled'];

export function truthOf(books: Books, accountCode: string, graceSeconds = Infinity): Truth {
  const subscriptions = (books.accountsByCode.get(accountCode)?.subscriptions ?? [])
    .map((subscription): Truth['subscriptions'][number] => {
      const { uuid: id, plan, quantity } = subscription;
      const status = statusOf(subscription, books.now());
      const access = WITH_ACCESS.includes(status) && books.now() <= lateAfter(subscription) + graceSeconds;
      return { id, status, access, plan, quantity };
    })
    .concat(appSubscriptionsOf(books, accountCode).map((subscription) => truthInApp(books, subscription)))
    .sort((a, b) => a.id.localeCompare(b.id));
  const giving = subscriptions.filter(({ access }) => access);
  const plans = [...new Set(giving.flatMap(({ plan }) => plan ?? []))].sort();
  return { access: giving.length > 0, plans, subscriptions };
}

const IN_APP: Record<ExternalSubscription['phase'], [Status, isEntitled: boolean]> = {
  paid: ['active', true],
  canceled: ['canceled', true],
  grace: ['past_due', true],
  on_hold: ['past_due', false],
  paused: ['paused', false],
  expired: ['expired', false],
  refunded: ['expired', false],
};

function truthInApp(books: Books, subscription: ExternalSubscription): Truth['subscriptions'][number] {
  const { uuid: id, phase, product, quantity, test, trialEndsAt } = subscription;
  const [status, isEntitled] = IN_APP[phase];
  return {
    id,
    status: phase === 'paid' && books.now() < (trialEndsAt ?? 0) ? 'trialing' : status,
    access: isEntitled && (!test || books.mode === 'sandbox'),
    plan: product.plan,
    quantity,
  };
}

export function unpaidOf(subscription: Subscription): Unpaid | null {
  const [debt] = subscription.state === 'expired' ? [] : debtsOf(subscription).debts;
  return debt ? { invoice: fullNumber(debt.invoice), amount: leftToPay(debt.invoice) } : null;
}

function statusOf(subscription: Subscription, now: number): Status {
  if (subscription.state !== 'active') return subscription.state;
  if (isInTrial(subscription, now)) return 'trialing';
  return debtsOf(subscription).debts.length > 0 ? 'past_due' : 'active';
}

/** A subscription's part of each invoice, oldest first. */
function chargesOf(subscription: Subscription): Charge[] {
  return subscription.invoices.map((invoice) => {
    const { lines, state, owed, manual, lateAfter } = invoice;
    const own = lines.filter((line) => line.subscription === subscription);
    const isFree = totalOf(own) === 0;
    const period = own.find(({ startsPeriod }) => startsPeriod);
    return { invoice, period, paid: state === 'paid' || isFree, owed: owed && !isFree, manual, lateAfter };
  });
}

/** A period that is paid for, or free, clears whatever was owed before it, except on a manual invoice. */
function debtsOf(subscription: Subscription): { debts: Charge[]; paidUntil: number } {
  const charges = chargesOf(subscription);
  const last = charges.findLastIndex(({ period, paid }) => period && paid);
  const debts = charges.filter(({ owed, manual }, index) => owed && (manual || index > last));
  return { debts, paidUntil: charges[last]?.period?.endsAt ?? 0 };
}

function lateAfter(subscription: Subscription): number {
  const { debts, paidUntil } = debtsOf(subscription);
  const oldest = debts.find(({ period, manual }) => period && !manual);
  if (!oldest?.period) return Infinity;
  return Math.max(oldest.lateAfter, oldest.period.startsAt < paidUntil ? paidUntil : 0);
}
