/** The sentences of the timeline. */
import type { Change, Evaluated } from './changes.js';
import { paymentOf, unpaidInvoices } from './invoices.js';
import type { Held } from './holdings.js';
import { providerNames } from './model.js';
import type { Invoice, Override, Provider, Subscription } from './model.js';
import { toDay } from './time.js';

export function describeChange(change: Change, before: Subscription | undefined, after: Subscription): string {
  switch (change) {
    case 'started':
      return `Started on ${describePlan(after)}`;
    case 'renewed':
      return after.periodEndsAt ? `Renewed until ${toDay(after.periodEndsAt)}` : 'Renewed';
    case 'recovered':
      return 'A payment came through, and nothing is overdue';
    case 'reactivated':
      return 'Reactivated';
    case 'resumed':
      return 'Resumed';
    case 'changed':
      if (before && describePlan(before) !== describePlan(after))
        return `Changed from ${describePlan(before)} to ${describePlan(after)}`;
      return before && describeScheduled(before) !== describeScheduled(after) ? describeScheduled(after) : after.reason;
    default:
      return after.reason;
  }
}

function describeScheduled({ pendingChange: change }: Subscription): string {
  if (!change) return 'The scheduled change was withdrawn';
  return `Changes to ${describePlan({ ...change, addOns: [] })} ${change.at ? `on ${toDay(change.at)}` : 'later'}`;
}

/** "Granted team × 10 + sso", or "Blocked". */
export function describeGrant({ access, plan, quantity, addOns }: Override): string {
  return access ? `Granted ${describePlan({ plan: plan ?? 'access', quantity: quantity ?? 1, addOns })}` : 'Blocked';
}

export function describePlan({ plan, quantity, addOns }: Held): string {
  return [{ code: plan ?? 'an unnamed plan', quantity }, ...addOns]
    .map((item) => (item.quantity === 1 ? item.code : `${item.code} × ${item.quantity}`))
    .join(' + ');
}

/** The invoice that a change is about, where there is one. */
export function invoiceOf(change: Change, before: Evaluated | undefined, { snapshot }: Evaluated): Invoice | undefined {
  const isFirstPeriod = snapshot.terms.periodStartedAt === snapshot.terms.startsAt;
  if (change === 'renewed' || (change === 'started' && isFirstPeriod))
    return snapshot.invoices.find(({ id }) => id === snapshot.cycle);
  if (change === 'past_due') return unpaidInvoices(snapshot.invoices)[0];
  if (change === 'recovered') return paymentOf(unpaidInvoices(before?.snapshot.invoices ?? []), snapshot.invoices);
  return undefined;
}

/** What came of an operator's signal. A signal named `cancel` cancels nothing, and the timeline must not let it seem to. */
export function describeAnswer(provider: Provider, signal: string, { status }: Subscription, changed: boolean): string {
  const says = `${providerNames[provider]} ${changed ? 'now' : 'still'} says ${status.replace('_', ' ')}`;
  if (signal === 'cancel' && status !== 'canceled' && status !== 'expired') return `${says}; nothing was canceled`;
  if (changed) return says;
  return `${says}; ${signal === 'renew' ? 'nothing was renewed' : 'nothing changed'}`;
}
