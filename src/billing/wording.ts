/** The sentences of the timeline. */
import { isRescheduled, newDebt, type Change, type Evaluated } from './changes.js';
import { evaluate } from './evaluate.js';
import { paymentOf, unpaidInvoices } from './invoices.js';
import type { Held } from './holdings.js';
import { appStoreNames, providerNames } from './model.js';
import type { CustomFeature, Invoice, Override, PendingChange, Policy, Provider, Subscription } from './model.js';
import { toMoment, type FormatTime } from './time.js';

/** The subscription's `reason`, with a time and a zone where the `reason` has only a day. */
export function describeReason({ snapshot }: Evaluated, policy: Policy): string {
  return evaluate(snapshot, policy, null, toMoment).reason;
}

export function describeChange(
  change: Change,
  before: Evaluated | undefined,
  after: Evaluated,
  policy: Policy,
): string {
  const { subscription } = after;
  const invoice = invoiceOf(change, before, after)?.number;
  switch (change) {
    case 'started':
      return `Started on ${describePlan(subscription)}${describeAppStore(subscription)}`;
    case 'renewed':
      return subscription.periodEndsAt ? `Renewed until ${toMoment(subscription.periodEndsAt)}` : 'Renewed';
    case 'past_due':
      if (invoice !== subscription.unpaid?.invoice) return `Invoice ${invoice} is unpaid too`;
      // The reason of a canceled or paused subscription need not name its debt.
      return invoice && subscription.status !== 'past_due'
        ? `Invoice ${invoice} is unpaid`
        : describeReason(after, policy);
    // With a debt, access may end before the period does.
    case 'canceled':
      return subscription.unpaid ? 'Canceled while a payment was overdue' : describeReason(after, policy);
    // The provider may still be collecting an older invoice, so this says nothing of what else is overdue.
    case 'recovered':
      return invoice ? `Invoice ${invoice} was paid` : 'A payment came through';
    case 'reactivated':
      return 'Reactivated';
    case 'resumed':
      return 'Resumed';
    case 'changed':
      return (before && describeDifference(before, after)) ?? describeReason(after, policy);
    default:
      return describeReason(after, policy);
  }
}

/** `undefined` if the subscription's `reason` already describes the change. */
function describeDifference(before: Evaluated, after: Evaluated): string | undefined {
  const [was, is] = [before.subscription, after.subscription];
  if (describePlan(was) !== describePlan(is)) return `Changed from ${describePlan(was)} to ${describePlan(is)}`;
  if (isRescheduled(before, after))
    return is.pendingChange ? describeScheduled(is.pendingChange) : 'The scheduled change was withdrawn';
  const { unpaid } = is;
  const isOtherDebt = unpaid && (unpaid.invoice !== was.unpaid?.invoice || unpaid.amount !== was.unpaid.amount);
  if (!isOtherDebt || was.access !== is.access) return undefined;
  return `Invoice ${unpaid.invoice} has ${describeMoney(unpaid.amount, unpaid.currency)} left to pay`;
}

/** ", through Google Play", or nothing for a subscription on the web. */
export function describeAppStore({ appStore }: Subscription): string {
  return appStore ? `, through ${appStoreNames[appStore]}` : '';
}

export function describeScheduled(change: PendingChange): string {
  return `Changes to ${describePlan(change)} ${change.at ? `on ${toMoment(change.at)}` : 'later'}`;
}

/** "4,980 JPY", or "20.00 USD". An amount with more decimals than its currency has is shown with up to four. */
export function describeMoney(amount: number, currency: string | null): string {
  const digits = { minimumFractionDigits: decimalsOf(currency), maximumFractionDigits: 4 };
  return `${amount.toLocaleString('en', digits)} ${currency ?? ''}`.trim();
}

/** ReBate Pay's currency can be any text, and Intl throws unless it is three letters. */
function decimalsOf(currency: string | null): number | undefined {
  if (!currency || !/^[a-z]{3}$/i.test(currency)) return 2;
  return new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().minimumFractionDigits;
}

const MOST_PLANS_NAMED = 3;
const list = new Intl.ListFormat('en');

/** "Granted basic × 2 and team × 10 + sso", or "Blocked". `known` has the terms of a grant's further subscriptions. */
export function describeGrant(
  {
    access,
    plan,
    quantity,
    addOns,
    subscriptions = [],
  }: Pick<Override, 'access' | 'plan' | 'quantity' | 'addOns'> & Partial<Override>,
  known: (Held & { id: string })[] = [],
): string {
  if (!access) return 'Blocked';
  const further = subscriptions.slice(1, MOST_PLANS_NAMED).flatMap((id) => known.find((each) => each.id === id) ?? []);
  const named = [{ plan: plan ?? 'access', quantity: quantity ?? 1, addOns }, ...further].map(describePlan);
  const more = subscriptions.length - named.length;
  return `Granted ${list.format(more > 0 ? [...named, `${more} more subscription${more > 1 ? 's' : ''}`] : named)}`;
}

/** "Set projects to 500 until 1 Feb 2027 at 09:00 UTC". `formatEnd` writes the end. */
export function describeCustomFeature({ name, value, until }: CustomFeature, formatEnd: FormatTime = toMoment): string {
  return `Set ${name} to ${String(value)}${until ? ` until ${formatEnd(until)}` : ''}`;
}

export function describePlan({ plan, quantity, addOns }: Held): string {
  return [{ code: plan ?? 'an unnamed plan', quantity }, ...addOns]
    .map((item) => (item.quantity === 1 ? item.code : `${item.code} × ${item.quantity}`))
    .join(' + ');
}

/** The invoice that a change is about, where there is one. */
export function invoiceOf(change: Change, before: Evaluated | undefined, after: Evaluated): Invoice | undefined {
  const { snapshot } = after;
  const isFirstPeriod = snapshot.terms.periodStartedAt === snapshot.terms.startsAt;
  if (change === 'renewed' || (change === 'started' && isFirstPeriod))
    return snapshot.invoices.find(({ id }) => id === snapshot.cycle);
  if (change === 'past_due') return (before && newDebt(before, after)) ?? unpaidInvoices(snapshot.invoices)[0];
  if (change === 'recovered') return paymentOf(unpaidInvoices(before?.snapshot.invoices ?? []), snapshot.invoices);
  return undefined;
}

/** The result of an operator's signal. The `cancel` signal cancels nothing, and the timeline must not suggest that it did. */
export function describeAnswer(provider: Provider, signal: string, { status }: Subscription, changed: boolean): string {
  const says = `${providerNames[provider]} ${changed ? 'now' : 'still'} says ${status.replace('_', ' ')}`;
  if (signal === 'cancel' && status !== 'canceled' && status !== 'expired') return `${says}; nothing was canceled`;
  if (changed) return says;
  return `${says}; ${signal === 'renew' ? 'nothing was renewed' : 'nothing changed'}`;
}
