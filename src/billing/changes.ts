/** Events come from comparing states, never from a notification's type. */
import { paymentOf, precedesPaidPeriod, unpaidInvoices } from './invoices.js';
import type { Invoice, Snapshot, Status, Subscription } from './model.js';
import { DAY } from './time.js';

export const changeNames = [
  'started',
  'reactivated',
  'resumed',
  'renewed',
  'changed',
  'past_due',
  'recovered',
  'canceled',
  'paused',
  'expired',
] as const;
export type Change = (typeof changeNames)[number];

export interface Evaluated {
  snapshot: Snapshot;
  subscription: Subscription;
}

const RUNNING: Status[] = ['trialing', 'active', 'past_due'];
const LIVE: Status[] = [...RUNNING, 'canceled'];

/** Recurly marks a manual invoice past due a day after its due date, and a full comparison can take another day to see it. */
const JUST_DUE = 3 * DAY;

/** A slow answer to an old question must not replace a newer one. */
export function isOlder(snapshot: Snapshot, stored: Snapshot): boolean {
  return snapshot.fetchedAt < stored.fetchedAt || snapshot.updatedAt < stored.updatedAt;
}

export function changesBetween(before: Evaluated, after: Evaluated): Change[] {
  const was = before.subscription.status;
  const is = after.subscription.status;
  const differs = (...fields: (keyof Subscription)[]): boolean =>
    fields.some((field) => JSON.stringify(before.subscription[field]) !== JSON.stringify(after.subscription[field]));

  const changes = changesWhere({
    started: was === 'future' && LIVE.includes(is),
    reactivated: (was === 'canceled' || was === 'expired') && RUNNING.includes(is),
    resumed: was === 'paused' && LIVE.includes(is),
    renewed: LIVE.includes(was) && LIVE.includes(is) && hasRenewed(before.snapshot, after.snapshot),
    changed: differs('plan', 'quantity', 'addOns'),
    past_due: LIVE.includes(is) && hasFallenPastDue(before, after),
    recovered: LIVE.includes(is) && hasRecovered(before.snapshot, after.snapshot),
    canceled: was !== is && is === 'canceled',
    paused: was !== is && is === 'paused',
    expired: was !== is && is === 'expired',
  });
  const isOtherwiseChanged =
    isRescheduled(before, after) ||
    differs('status', 'access', 'accessEndsAt', 'periodEndsAt') ||
    debtOf(before) !== debtOf(after);
  return changes.length === 0 && isOtherwiseChanged ? ['changed'] : changes;
}

/** The debt as text to compare. The payer is left out, because it never changes and only a commit looks it up. */
export function debtOf({ subscription: { unpaid } }: Evaluated): string {
  return JSON.stringify(unpaid && { ...unpaid, payer: undefined });
}

/**
 * Compares only the fields that both snapshots have. Otherwise a change that was scheduled before billhook was upgraded
 * would seem new.
 */
export function isRescheduled(before: Evaluated, after: Evaluated): boolean {
  const fetched = [before, after].map(({ snapshot }) => snapshot.terms.pendingChange);
  if (fetched[0] === undefined) return false;
  const withAddOns = fetched.every((change) => change?.addOns);
  const compared = ({ subscription: { pendingChange: change } }: Evaluated): string =>
    JSON.stringify(change && [change.plan, change.quantity, change.at, withAddOns && change.addOns]);
  return compared(before) !== compared(after);
}

/** For a subscription with no earlier snapshot. The provider's dates show its changes since billhook was installed. */
export function changesSinceInstall({ snapshot, subscription: { status } }: Evaluated, installedAt: string): Change[] {
  const { terms, importedAs } = snapshot;
  // An imported state is from before the installation, so only a status that differs from it is news.
  if (importedAs) return status === importedAs ? [] : changesWhere({ [status]: true });
  const since = (time: string | null | undefined): boolean => typeof time === 'string' && time >= installedAt;
  const isNew = snapshot.basis !== 'fetched' || since(terms.createdAt) || since(terms.startsAt);
  const neverStarted = snapshot.basis === 'fetched' && status === 'expired' && !terms.startsAt;
  const fresh = (time: string | null | undefined): boolean => isNew || since(time);
  const [debt] = [...recentDebts(snapshot), ...unpaidInvoices(snapshot.invoices)];

  const changes = changesWhere({
    started: isNew && status !== 'future' && !neverStarted,
    renewed: !isNew && LIVE.includes(status) && since(terms.periodStartedAt) && since(snapshot.updatedAt),
    past_due: LIVE.includes(status) && owes(snapshot) && fresh(debt?.dueAt ?? terms.periodEndsAt),
    canceled: status === 'canceled' && fresh(terms.canceledAt),
    paused: status === 'paused' && fresh(snapshot.updatedAt),
    expired: status === 'expired' && fresh(terms.expiresAt),
  });
  return changes.length === 0 && since(snapshot.updatedAt) ? ['changed'] : changes;
}

function changesWhere(tests: Partial<Record<Change, boolean>>): Change[] {
  return changeNames.filter((change) => tests[change]);
}

function owes({ terms, invoices }: Snapshot): boolean {
  return terms.state === 'past_due' || unpaidInvoices(invoices).length > 0;
}

/** The debts since the last paid period. An older manual invoice can stay unpaid for years, and must not hide a new debt. */
function recentDebts({ invoices }: Snapshot): Invoice[] {
  return unpaidInvoices(invoices).filter((debt) => !precedesPaidPeriod(debt, invoices));
}

function hasFallenPastDue(before: Evaluated, after: Evaluated): boolean {
  if (before.snapshot.terms.state === 'past_due' || recentDebts(before.snapshot).length > 0) return false;
  return after.snapshot.terms.state === 'past_due' || newDebt(before, after) !== undefined;
}

/** The oldest invoice that has just become unpaid. An old debt that billhook had missed is a correction, not a new debt. */
export function newDebt(before: Evaluated, after: Evaluated): Invoice | undefined {
  const { invoices } = before.snapshot;
  return unpaidInvoices(after.snapshot.invoices).find((debt) => {
    const was = invoices.find(({ id }) => id === debt.id)?.standing;
    if (was === 'written_off') return debt.collecting;
    if (was) return was !== 'unpaid';
    if (!precedesPaidPeriod(debt, invoices)) return true;
    // The older snapshot left the invoice out as cleared, so only its due date tells whether it is news.
    const isJustDue = Date.parse(after.subscription.checkedAt) - Date.parse(debt.dueAt) <= JUST_DUE;
    return isJustDue && debt.dueAt > before.subscription.checkedAt;
  });
}

function hasRecovered(before: Snapshot, after: Snapshot): boolean {
  if (owes(after)) return false;
  if (before.terms.state === 'past_due') return after.terms.state === 'active';
  return paymentOf(unpaidInvoices(before.invoices), after.invoices) !== undefined;
}

/** A postponed bill date moves the period's end too, and so does a switch to a longer plan. Neither is a renewal. */
function hasRenewed(before: Snapshot, after: Snapshot): boolean {
  const billed = after.cycle !== null && after.cycle !== before.cycle;
  const { periodStartedAt: start, periodEndsAt: end } = after.terms;
  const oldEnd = before.terms.periodEndsAt;
  if (!start || !end || !oldEnd) return billed && before.cycle !== null;
  const billedEarly = billed && start !== before.terms.periodStartedAt && after.terms.plan === before.terms.plan;
  return end > oldEnd && (start >= oldEnd || billedEarly);
}
