/** Events come from comparing states, never from a notification's type. */
import { paymentOf, unpaidInvoices } from './invoices.js';
import type { Invoice, Snapshot, Status, Subscription } from './model.js';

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
    past_due: LIVE.includes(is) && hasFallenPastDue(before.snapshot, after.snapshot),
    recovered: LIVE.includes(is) && hasRecovered(before.snapshot, after.snapshot),
    canceled: was !== is && is === 'canceled',
    paused: was !== is && is === 'paused',
    expired: was !== is && is === 'expired',
  });
  // Where the older snapshot does not say, a change that was scheduled long ago would seem new.
  const isRescheduled = before.snapshot.terms.pendingChange !== undefined && differs('pendingChange');
  const isDebtChanged = !before.subscription.unpaid !== !after.subscription.unpaid;
  const isOtherwiseChanged =
    isRescheduled || isDebtChanged || differs('status', 'access', 'accessEndsAt', 'periodEndsAt');
  return changes.length === 0 && isOtherwiseChanged ? ['changed'] : changes;
}

/** With nothing to compare, the provider's dates tell what has happened since billhook was installed. */
export function changesSinceInstall({ snapshot, subscription: { status } }: Evaluated, installedAt: string): Change[] {
  const { terms } = snapshot;
  const since = (time: string | null | undefined): boolean => typeof time === 'string' && time >= installedAt;
  const isNew = snapshot.basis !== 'fetched' || since(terms.createdAt) || since(terms.startsAt);
  const neverStarted = snapshot.basis === 'fetched' && status === 'expired' && !terms.startsAt;
  const fresh = (time: string | null | undefined): boolean => isNew || since(time);

  const changes = changesWhere({
    started: isNew && status !== 'future' && !neverStarted,
    renewed: !isNew && LIVE.includes(status) && since(terms.periodStartedAt) && since(snapshot.updatedAt),
    past_due: LIVE.includes(status) && owes(snapshot) && fresh(unpaidInvoices(snapshot.invoices)[0]?.dueAt),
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

/** An invoice that had been taken for written off fell due long ago: counting it again is a correction. */
function hasFallenPastDue(before: Snapshot, after: Snapshot): boolean {
  if (owes(before)) return false;
  const writtenOff = before.invoices.filter(({ standing }) => standing === 'written_off').map(({ id }) => id);
  const isNew = ({ id, collecting }: Invoice): boolean => collecting || !writtenOff.includes(id);
  return after.terms.state === 'past_due' || unpaidInvoices(after.invoices).some(isNew);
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
