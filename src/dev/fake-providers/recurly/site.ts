import { closeAccount, openAccount } from './accounts.js';
import { createAppStores, type AppStores } from './app-stores.js';
import { Books } from './books.js';
import * as invoicing from './invoicing.js';
import { isAutomaticInDunning, isCollectable, isInDunning, isPastDue } from './legal-steps.js';
import { legalSteps, requireLegal, type Step } from './legal-steps.js';
import * as lifecycle from './lifecycle.js';
import type { Billing, Change } from './lifecycle.js';
import { oneOffLine } from './line-items.js';
import { purchase, type Purchase } from './purchase.js';
import type { Account, Dunning, Invoice, RecurlyNotification, Stamped, Subscription, Transaction } from './records.js';
import { nextDeadline, tick } from './tick.js';
import { truthOf, unpaidOf, type Truth, type Unpaid } from './truth.js';

/** The steps that merchants, customers and time take on a Recurly site. An impossible step throws and changes nothing. */
export interface Site {
  readonly id: string;
  readonly appStores: AppStores;
  /** Makes the site behave as if it never turned Credit Invoices on. */
  useLegacyInvoices(): void;
  /** Applies to the invoices issued from now on. */
  setDunning(settings: Partial<Dunning>): void;
  /** Stops the site's clock at this time, in epoch seconds. */
  setClock(time: number): void;
  now(): number;
  subscribe(order: Purchase): Subscription;
  /** One subscription for each plan, all on one invoice. */
  subscribeTogether(order: Omit<Purchase, 'plan'> & { plans: string[] }): Subscription[];
  /** Starts a future subscription now. */
  start(uuid: string, billing?: Billing): void;
  /** The new period starts at the old one's end, even if that is still ahead. Ends a trial. */
  renew(uuid: string, billing?: Billing): void;
  /** Renews the subscriptions on one invoice. */
  renewTogether(uuids: [string, ...string[]], billing?: Billing): void;
  /** The next period is invoiced for zero. */
  giveFreePeriod(uuid: string): void;
  change(uuid: string, change: Change): void;
  /** Schedules a change for the next renewal. `null` withdraws it. */
  scheduleChange(uuid: string, change: Pick<Change, 'plan' | 'quantity' | 'addOns'> | null): void;
  /** Applies to the invoices issued from now on. */
  setCollection(uuid: string, method: 'manual' | 'automatic'): void;
  /** Moves the bill date, by a week unless told otherwise. */
  postpone(uuid: string, options?: { seconds?: number }): void;
  cancel(uuid: string): void;
  reactivate(uuid: string): void;
  /** `reason` is Recurly's `expiration_reason`. */
  expire(uuid: string, options?: { reason?: string }): void;
  /** Schedules a pause from the period's end, for one period unless told otherwise. */
  schedulePause(uuid: string, options?: { cycles?: number }): void;
  pause(uuid: string): void;
  /** Bills a new period. */
  resume(uuid: string, billing?: Billing): void;
  /** Collects every open invoice, and reopens and collects those that Recurly failed. `only` picks a single invoice. */
  pay(uuid: string, options?: { only?: 'oldest' | 'latest' }): void;
  /** Covers a part of the oldest open invoice, by default a half, with a payment or with account credit. */
  payPart(uuid: string, options?: { amount?: number; by?: 'payment' | 'credit' }): void;
  retryByDirectDebit(uuid: string): void;
  sendLastReminder(uuid: string): void;
  /** Ends dunning: fails its invoices if the settings say so and, unless told not to, expires their subscriptions. */
  failDunning(uuid: string, options?: { expire?: boolean }): void;
  /** A Boleto runs out, or a debit is declined for good. Recurly fails the invoice at once, and keeps the subscription. */
  failPayment(uuid: string): void;
  /** Fails the open invoices by hand. */
  writeOff(uuid: string): void;
  /** Refunds the latest payment, and returns the credit invoice. */
  refund(uuid: string): Invoice;
  chargeback(uuid: string): Invoice;
  /** Voids the latest payment, and returns its transaction. */
  voidPayment(uuid: string): Transaction;
  /** A declined transaction that belongs to no account. */
  declineSignup(): Transaction;
  /** Fails the account's open invoices, and cancels or ends its subscriptions. */
  closeAccount(code: string): void;
  /** A one-off invoice, with no subscription. */
  charge(code: string, billing?: Billing): Invoice;
  /** Wipes the records and the outbox. The site keeps its id and its key. */
  goLive(): void;
  /** Wipes a sandbox's records and outbox. The site stays a sandbox. */
  clearTestData(): void;
  /** Sets whether GET /sites lists this site, and how many of the merchant's other sites it lists. */
  listSites(list: { own: boolean; others: number }): void;
  /** Applies whatever is due by the site's clock. Nothing happens to a site until this is called. */
  tick(): void;
  /** When `tick` next has work to do, in epoch seconds, or `Infinity`. */
  nextDeadline(): number;
  takeNotifications(): RecurlyNotification[];
  truth(accountCode: string, policy?: { graceSeconds?: number }): Truth;
  /** The oldest debt that billhook must report. */
  unpaid(uuid: string): Unpaid | null;
  accountCodes(): string[];
  account(code: string): Account | undefined;
  subscription(uuid: string): Subscription;
  legalSteps(uuid: string): Step[];
}

export function createSite(books = new Books()): Site {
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
    useLegacyInvoices: () => void (books.legacy = true),
    setDunning: (settings) => books.update<Stamped & Dunning>(books.dunningCampaign, settings),
    setClock: (time) => void (books.stoppedAt = time),
    now: () => books.now(),
    subscribe: (order) => purchase(books, order, [order.plan ?? 'pro'])[0],
    subscribeTogether: (order) => purchase(books, order, order.plans),
    start: (uuid, billing) => lifecycle.start(books, readyTo('start', uuid), billing),
    renew: (uuid, billing) => lifecycle.renew(books, [readyTo('renew', uuid)], billing),
    renewTogether: ([first, ...others], billing) =>
      lifecycle.renew(books, [readyTo('renew', first), ...others.map((uuid) => readyTo('renew', uuid))], billing),
    giveFreePeriod: (uuid) => void (find(uuid).nextPeriodIsFree = true),
    postpone: (uuid, { seconds = 7 * 86_400 } = {}) => lifecycle.postpone(books, readyTo('postpone', uuid), seconds),
    change: (uuid, change) => lifecycle.change(books, readyTo('change', uuid), change),
    scheduleChange: (uuid, change) => lifecycle.scheduleChange(books, readyTo('change', uuid), change),
    cancel: (uuid) => lifecycle.cancel(books, readyTo('cancel', uuid)),
    reactivate: (uuid) => lifecycle.reactivate(books, readyTo('reactivate', uuid)),
    expire: (uuid, options) => lifecycle.expire(books, readyTo('expire', uuid), options?.reason),
    schedulePause: (uuid, options) => lifecycle.schedulePause(books, readyTo('schedulePause', uuid), options?.cycles),
    pause: (uuid) => lifecycle.pause(books, readyTo('pause', uuid)),
    resume: (uuid, billing) => lifecycle.resume(books, readyTo('resume', uuid), billing),
    setCollection: (uuid, method) => books.update(find(uuid), { manual: method === 'manual' }),
    pay(uuid, { only } = {}) {
      const all = readyTo('pay', uuid).invoices.filter(isCollectable);
      const chosen = only ? { oldest: all.slice(0, 1), latest: all.slice(-1) }[only] : all;
      for (const invoice of chosen) invoicing.collect(books, invoice);
    },
    payPart(uuid, { amount, by = 'payment' } = {}) {
      for (const invoice of readyTo('payPart', uuid).invoices.filter(invoicing.isOpen).slice(0, 1))
        invoicing.payPart(books, invoice, amount ?? Math.floor(invoicing.leftToPay(invoice) * 50) / 100, by);
    },
    retryByDirectDebit(uuid) {
      const invoices = readyTo('retryByDirectDebit', uuid).invoices.filter(isPastDue);
      for (const invoice of invoices) invoicing.startDirectDebit(books, invoice);
    },
    sendLastReminder(uuid) {
      const invoices = readyTo('sendLastReminder', uuid).invoices.filter(isInDunning);
      for (const invoice of invoices) invoicing.sendLastReminder(books, invoice);
    },
    failDunning(uuid, { expire = true } = {}) {
      const invoices = readyTo('failDunning', uuid).invoices.filter(isInDunning);
      for (const invoice of invoices) invoicing.endDunning(books, invoice);
      if (!expire) return;
      for (const subscription of invoices.flatMap((invoice) => invoice.subscriptions)) {
        if (subscription.state !== 'expired') lifecycle.expire(books, subscription, 'nonpayment');
      }
    },
    failPayment(uuid) {
      const invoices = readyTo('failPayment', uuid).invoices.filter(isAutomaticInDunning);
      for (const invoice of invoices) invoicing.failInvoice(books, invoice, 'decline');
    },
    writeOff(uuid) {
      const invoices = readyTo('writeOff', uuid).invoices.filter(invoicing.isOpen);
      for (const invoice of invoices) invoicing.failInvoice(books, invoice, 'hand');
    },
    refund: (uuid) => invoicing.returnPayment(books, paymentTo('refund', uuid), 'refund'),
    chargeback: (uuid) => invoicing.returnPayment(books, paymentTo('chargeback', uuid), 'chargeback'),
    voidPayment(uuid) {
      const payment = paymentTo('voidPayment', uuid);
      invoicing.voidPayment(books, payment);
      return payment;
    },
    declineSignup: () => invoicing.declineSignup(books),
    closeAccount: (code) => closeAccount(books, code),
    charge(code, { declined = false } = {}) {
      const account = invoicing.payerOf(openAccount(books, code));
      const oneOff = { account, subscriptions: [], lines: [oneOffLine(books)], manual: false, prefix: '' };
      return invoicing.issueCharge(books, { ...oneOff, origin: 'purchase' }, declined);
    },
    goLive: () => books.goLive(),
    clearTestData: () => books.clearTestData(),
    listSites({ own, others }) {
      books.listedSites = [...(own ? [books.site] : []), ...Array.from({ length: others }, () => books.stamp())];
    },
    tick: () => tick(books),
    nextDeadline: () => nextDeadline(books),
    account: (code) => books.accountsByCode.get(code),
    takeNotifications: () => books.outbox.splice(0),
    truth: (accountCode, policy) => truthOf(books, accountCode, policy?.graceSeconds),
    unpaid: (uuid) => unpaidOf(find(uuid)),
    accountCodes: () => [...books.accountsByCode.keys()],
    subscription: find,
    legalSteps: (uuid) => legalSteps(find(uuid), books.now()),
  };
}
