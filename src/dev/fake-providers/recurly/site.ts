import { closeAccount, openAccount } from './accounts.js';
import { createAppStores } from './app-stores.js';
import { Books } from './books.js';
import * as invoicing from './invoicing.js';
import { isAutomaticInDunning, isCollectable, isInDunning, isPastDue } from './legal-steps.js';
import { legalSteps, requireLegal, type Step } from './legal-steps.js';
import * as lifecycle from './lifecycle.js';
import type { Billing, Change } from './lifecycle.js';
import { oneOffLine } from './line-items.js';
import { purchase, type Purchase } from './purchase.js';
import type { Dunning, Subscription, Transaction } from './records.js';
import { nextDeadline, tick } from './tick.js';
import { truthOf, unpaidOf } from './truth.js';

export type Site = ReturnType<typeof createSite>;

/** The steps that merchants, customers and time take on a Recurly site. An impossible step throws and changes nothing. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Site` takes its type from this
export function createSite(books = new Books()) {
  function find(uuid: string): Subscription {
    const subscription = books.subscriptionsByUuid.get(uuid);
    if (!subscription) throw new Error(`No subscription has the uuid ${uuid}. Pass its uuid, not its short id.`);
    return subscription;
  }

  function readyTo(step: Step, uuid: string): Subscription {
    const subscription = find(uuid);
    requireLegal(step, subscription, books.now());
    return subscription;
  }

  function paymentTo(step: Step, uuid: string): Transaction {
    const payment = invoicing.refundablePayment(find(uuid));
    if (!payment) throw new Error(`Cannot ${step} subscription ${uuid}. It needs a payment that was not returned.`);
    return payment;
  }

  return {
    id: books.site.id,
    appStores: createAppStores(books),
    /** Makes the site behave as if it never turned Credit Invoices on. */
    useLegacyInvoices: () => void (books.legacy = true),
    /** Applies to the invoices issued from now on. */
    setDunning: (settings: Partial<Dunning>) =>
      void Object.assign(books.dunningCampaign, settings, { updatedAt: books.now() }),
    /** Stops the site's clock at this time, in epoch seconds. With null, the clock runs again. */
    setClock: (time: number | null) => void (books.stoppedAt = time),
    now: () => books.now(),
    subscribe: (order: Purchase) => purchase(books, order, [order.plan ?? 'pro'])[0],
    /** One subscription for each plan, all on one invoice. */
    subscribeTogether: (order: Omit<Purchase, 'plan'> & { plans: string[] }) => purchase(books, order, order.plans),
    /** Starts a future subscription now. */
    start: (uuid: string, billing?: Billing) => lifecycle.start(books, readyTo('start', uuid), billing),
    /** The new period starts at the old one's end, even if that is still ahead. Ends a trial. */
    renew: (uuid: string, billing?: Billing) => lifecycle.renew(books, [readyTo('renew', uuid)], billing),
    /** Renews the subscriptions on one invoice. */
    renewTogether: ([first, ...others]: [string, ...string[]], billing?: Billing) =>
      lifecycle.renew(books, [readyTo('renew', first), ...others.map((uuid) => readyTo('renew', uuid))], billing),
    /** The next period is invoiced for zero. */
    giveFreePeriod: (uuid: string) => void (find(uuid).nextPeriodIsFree = true),
    /** Moves the bill date, by a week unless told otherwise. */
    postpone: (uuid: string, { seconds = 7 * 86_400 }: { seconds?: number } = {}) =>
      lifecycle.postpone(books, readyTo('postpone', uuid), seconds),
    change: (uuid: string, change: Change) => lifecycle.change(books, readyTo('change', uuid), change),
    /** Schedules a change for the next renewal. `null` withdraws it. */
    scheduleChange: (uuid: string, change: Pick<Change, 'plan' | 'quantity' | 'addOns'> | null) =>
      lifecycle.scheduleChange(books, readyTo('change', uuid), change),
    cancel: (uuid: string) => lifecycle.cancel(books, readyTo('cancel', uuid)),
    reactivate: (uuid: string) => lifecycle.reactivate(books, readyTo('reactivate', uuid)),
    /** `reason` is Recurly's `expiration_reason`. */
    expire: (uuid: string, options?: { reason?: string }) =>
      lifecycle.expire(books, readyTo('expire', uuid), options?.reason),
    /** Schedules a pause from the period's end, for one period unless told otherwise. */
    schedulePause: (uuid: string, options?: { cycles?: number }) =>
      lifecycle.schedulePause(books, readyTo('schedulePause', uuid), options?.cycles),
    pause: (uuid: string) => lifecycle.pause(books, readyTo('pause', uuid)),
    /** Bills a new period. */
    resume: (uuid: string, billing?: Billing) => lifecycle.resume(books, readyTo('resume', uuid), billing),
    /** Applies to the invoices issued from now on. */
    setCollection: (uuid: string, method: 'manual' | 'automatic') =>
      books.update(find(uuid), { manual: method === 'manual' }),
    /** Collects every open invoice, and reopens and collects those that Recurly failed. `only` picks a single invoice. */
    pay(uuid: string, { only }: { only?: 'oldest' | 'latest' } = {}) {
      const all = readyTo('pay', uuid).invoices.filter(isCollectable);
      const chosen = only ? { oldest: all.slice(0, 1), latest: all.slice(-1) }[only] : all;
      for (const invoice of chosen) invoicing.collect(books, invoice);
    },
    /** Covers a part of the oldest open invoice, by default a half, with a payment or with account credit. */
    payPart(uuid: string, { amount, by = 'payment' }: { amount?: number; by?: 'payment' | 'credit' } = {}) {
      for (const invoice of readyTo('payPart', uuid).invoices.filter(invoicing.isOpen).slice(0, 1))
        invoicing.payPart(books, invoice, amount ?? Math.floor(invoicing.leftToPay(invoice) * 50) / 100, by);
    },
    retryByDirectDebit(uuid: string) {
      const invoices = readyTo('retryByDirectDebit', uuid).invoices.filter(isPastDue);
      for (const invoice of invoices) invoicing.startDirectDebit(books, invoice);
    },
    sendLastReminder(uuid: string) {
      const invoices = readyTo('sendLastReminder', uuid).invoices.filter(isInDunning);
      for (const invoice of invoices) invoicing.sendLastReminder(books, invoice);
    },
    /** Ends dunning: fails its invoices if the settings say so and, unless told not to, expires their subscriptions. */
    failDunning(uuid: string, { expire = true }: { expire?: boolean } = {}) {
      const invoices = readyTo('failDunning', uuid).invoices.filter(isInDunning);
      for (const invoice of invoices) invoicing.endDunning(books, invoice);
      if (!expire) return;
      for (const subscription of invoices.flatMap((invoice) => invoice.subscriptions)) {
        if (subscription.state !== 'expired') lifecycle.expire(books, subscription, 'nonpayment');
      }
    },
    /** A Boleto runs out, or a debit is declined for good. Recurly fails the invoice at once, and keeps the subscription. */
    failPayment(uuid: string) {
      const invoices = readyTo('failPayment', uuid).invoices.filter(isAutomaticInDunning);
      for (const invoice of invoices) invoicing.failInvoice(books, invoice, 'decline');
    },
    /** Fails the open invoices by hand. */
    writeOff(uuid: string) {
      const invoices = readyTo('writeOff', uuid).invoices.filter(invoicing.isOpen);
      for (const invoice of invoices) invoicing.failInvoice(books, invoice, 'hand');
    },
    /** Refunds the latest payment, and returns the credit invoice. */
    refund: (uuid: string) => invoicing.returnPayment(books, paymentTo('refund', uuid), 'refund'),
    chargeback: (uuid: string) => invoicing.returnPayment(books, paymentTo('chargeback', uuid), 'chargeback'),
    /** Voids the latest payment, and returns its transaction. */
    voidPayment(uuid: string) {
      const payment = paymentTo('voidPayment', uuid);
      invoicing.voidPayment(books, payment);
      return payment;
    },
    /** A declined transaction that belongs to no account. */
    declineSignup: () => invoicing.declineSignup(books),
    /** Fails the account's open invoices, and cancels or ends its subscriptions. */
    closeAccount: (code: string) => closeAccount(books, code),
    /** A one-off invoice, with no subscription. */
    charge(code: string, { declined = false }: Billing = {}) {
      const account = invoicing.payerOf(openAccount(books, code));
      const oneOff = { account, subscriptions: [], lines: [oneOffLine(books)], manual: false, prefix: '' };
      return invoicing.issueCharge(books, { ...oneOff, origin: 'purchase' }, declined);
    },
    /** Wipes the records and the outbox. The site keeps its id and its key. */
    goLive: () => books.goLive(),
    /** Wipes a sandbox's records and outbox. The site stays a sandbox. */
    clearTestData: () => books.clearTestData(),
    /** Sets whether GET /sites lists this site, and how many of the merchant's other sites it lists. */
    listSites({ own, others }: { own: boolean; others: number }) {
      books.listedSites = [...(own ? [books.site] : []), ...Array.from({ length: others }, () => books.stamp())];
    },
    /** Applies whatever is due by the site's clock. Nothing happens to a site until this is called. */
    tick: () => tick(books),
    /** When `tick` next has work to do, in epoch seconds, or `Infinity`. */
    nextDeadline: () => nextDeadline(books),
    account: (code: string) => books.accountsByCode.get(code),
    takeNotifications: () => books.outbox.splice(0),
    truth: (accountCode: string, policy?: { graceSeconds?: number }) =>
      truthOf(books, accountCode, policy?.graceSeconds),
    /** The oldest debt that billhook must report. */
    unpaid: (uuid: string) => unpaidOf(find(uuid)),
    accountCodes: () => [...books.accountsByCode.keys()],
    subscription: find,
    legalSteps: (uuid: string) => legalSteps(find(uuid), books.now()),
  };
}
