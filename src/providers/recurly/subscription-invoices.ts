/** Interprets invoices for one subscription. An invoice's origin does not say which period it bills, so its lines decide. */
import { changesDebt, currentInvoices, isPaidCycle, oldestFirst } from '../../billing/invoices.js';
import type { Invoice, Snapshot, Terms } from '../../billing/model.js';
import { DAY, MINUTE, toSecond } from '../../billing/time.js';
import type { Charge, ReducedInvoice } from './reduce-invoice.js';

type Subscription = Pick<Snapshot, 'shortId' | 'terms'>;

/** Ten business days. */
const BOLETO_WINDOW = 14 * DAY;

/** The invoices that bear on the subscription's status, oldest first. */
export function invoicesFor(subscription: Subscription, all: ReducedInvoice[]): Invoice[] {
  const invoices: Invoice[] = [];
  let lastPeriod: Charge | undefined;
  let lastPaidPeriod: Charge | undefined;

  for (const reduced of all.filter(({ isCredit }) => !isCredit).sort(oldestFirst)) {
    const { id, number, manual, amount, balance, currency, createdAt, dueAt, failed } = reduced;
    const plan = planCharge(subscription, reduced);
    const isCycle =
      isCycleByOrigin(reduced, plan) ||
      (plan !== undefined && !reduced.isChange && startsPeriod(plan, lastPeriod, subscription.terms));
    const isFree = chargesNothing(subscription, reduced);
    const standing = isFree ? 'paid' : standingOf(reduced);
    const graceStartsAt = standing === 'unpaid' && isCycle && graceStartOf(reduced, plan, lastPaidPeriod);
    const invoice: Invoice = {
      id,
      number,
      standing,
      collecting: reduced.collecting && !isFree,
      purpose: isCycle ? 'cycle' : 'extra',
      manual,
      amount,
      currency,
      createdAt,
      dueAt,
      ...(balance && { balance }),
      ...(graceStartsAt && { graceStartsAt }),
      ...(standing === 'paid' && (isFree || !reduced.hasPayment) && { withoutPayment: true }),
      ...(plan && !isCycle && { isChange: true }),
      ...(failed && { failed }),
    };
    invoices.push(invoice);
    if (isCycle) lastPeriod = plan;
    if (isPaidCycle(invoice)) lastPaidPeriod = plan;
  }
  const current = currentInvoices(invoices);
  const awaited = all.filter(({ wasAwaited }) => wasAwaited).map(({ id }) => id);
  return invoices.filter((invoice) => current.includes(invoice) || awaited.includes(invoice.id));
}

/** Whether the line items that the invoice did not embed could change its meaning for the subscription. */
export function needsMoreLines(subscription: Subscription, invoice: ReducedInvoice): boolean {
  if (!invoice.hasMoreLines) return false;
  const plan = planCharge(subscription, invoice);
  return invoice.subscriptionShortIds.length > 1 ? !plan || plan.free : !plan && invoice.origin !== 'renewal';
}

/** Whether an unpaid period may have cut short one that was paid for, as a switch from monthly to yearly does. */
export function mayOverlapPaidPeriod(
  subscription: Subscription,
  unpaid: ReducedInvoice,
  lastPaid: ReducedInvoice | undefined,
): boolean {
  const startsAt = planCharge(subscription, unpaid)?.startsAt;
  if (!startsAt || startsAt === subscription.terms.startsAt) return false;
  const paidUntil = (lastPaid && planCharge(subscription, lastPaid)?.endsAt) ?? '';
  return unpaid.origin === 'renewal' ? startsAt < paidUntil : startsAt !== paidUntil;
}

/** Whether a listed invoice changes a stored snapshot's debts. Stored facts that took further reads are trusted. */
export function contradicts(listed: ReducedInvoice, snapshot: Snapshot): boolean {
  const [invoice] = invoicesFor(snapshot, [listed]);
  if (!invoice) return false;
  const stored = snapshot.invoices.find(({ id }) => id === invoice.id);
  // Of the causes of a failure, only a decline shows on the invoice itself.
  const hadFailed = stored?.standing === 'written_off' || (stored?.standing === 'unpaid' && !stored.collecting);
  const standing = listed.failed && listed.failed.by !== 'decline' && hadFailed ? stored.standing : invoice.standing;
  if (listed.hasMoreLines && stored?.withoutPayment) return false;
  return changesDebt(snapshot.invoices, { ...invoice, standing, purpose: stored?.purpose ?? invoice.purpose });
}

/** The first charge after a trial has dunning settings of its own. */
export function followsTrial(subscription: Subscription, invoice: ReducedInvoice): boolean {
  const { trialEndsAt } = subscription.terms;
  return trialEndsAt !== null && planCharge(subscription, invoice)?.startsAt === trialEndsAt;
}

function ownCharges({ shortId }: Subscription, { charges }: ReducedInvoice): Charge[] {
  return charges.filter(({ subscriptionShortId }) => subscriptionShortId === shortId);
}

function planCharge(subscription: Subscription, invoice: ReducedInvoice): Charge | undefined {
  return ownCharges(subscription, invoice).findLast(({ forPlan }) => forPlan);
}

/** A shared invoice can be past due only because of the other subscriptions on it. */
function chargesNothing(subscription: Subscription, invoice: ReducedInvoice): boolean {
  const own = ownCharges(subscription, invoice);
  const isShared = invoice.subscriptionShortIds.length > 1;
  return isShared && !invoice.hasMoreLines && own.length > 0 && own.every(({ free }) => free);
}

/** The origin is enough only where the invoice has one subscription. A purchase may hold no more than an add-on. */
function isCycleByOrigin({ origin, subscriptionShortIds, charges }: ReducedInvoice, plan: Charge | undefined): boolean {
  if (subscriptionShortIds.length > 1 && charges.length > 0) return false;
  return origin === 'renewal' || (origin === 'purchase' && (plan !== undefined || charges.length === 0));
}

function startsPeriod({ startsAt, endsAt, prorated }: Charge, lastPeriod: Charge | undefined, terms: Terms): boolean {
  // A change runs to the end of the period that is already billed, even if the merchant charges it in full.
  if (!startsAt || endsAt === lastPeriod?.endsAt) return false;
  // A whole period is prorated where it is shortened to meet the account's bill date.
  if (prorated)
    return [terms.periodStartedAt, terms.startsAt, terms.trialEndsAt, lastPeriod?.endsAt].includes(startsAt);
  const { periodStartedAt, periodEndsAt } = terms;
  if (!periodStartedAt || !periodEndsAt) return true;
  // Nothing promises that a line and its period start in the same second.
  return Date.parse(startsAt) <= Date.parse(periodStartedAt) + MINUTE || startsAt >= periodEndsAt;
}

function standingOf({ state, failed }: ReducedInvoice): Invoice['standing'] {
  if (state === 'open' || state === 'paid') return state;
  return state === 'voided' || failed?.by === 'hand' ? 'written_off' : 'unpaid';
}

function graceStartOf(
  { dueAt, isBoleto }: ReducedInvoice,
  period: Charge | undefined,
  lastPaidPeriod: Charge | undefined,
): string | undefined {
  const payableUntil = isBoleto ? toSecond(Date.parse(dueAt) + BOLETO_WINDOW) : dueAt;
  const paidUntil = lastPaidPeriod?.endsAt;
  const cutsShort = period?.startsAt && paidUntil && period.startsAt < paidUntil;
  const startsAt = cutsShort && paidUntil > payableUntil ? paidUntil : payableUntil;
  return startsAt === dueAt ? undefined : startsAt;
}
