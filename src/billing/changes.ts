/** Events come from comparing states, never from a notification's type. */
import { unpaidInvoices, wasPaid } from './invoices.js';
import type { Snapshot, Status, Subscription } from './model.js';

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

  const changes = thatHold({
    started: was === 'future' && LIVE.includes(is),
    reactivated: (was === 'canceled' || was === 'expired') && RUNNING.includes(is),
    resumed: was === 'paused' && LIVE.includes(is),
    renewed: LIVE.includes(was) && LIVE.includes(is) && hasRenewed(before.snapshot, after.snapshot),
    changed: differs('plan', 'quantity', 'addOns'),
    past_due: LIVE.includes(is) && !owes(before.snapshot) && owes(after.snapshot),
    recovered: LIVE.includes(is) && hasRecovered(before.snapshot, after.snapshot),
    canceled: was !== is && is === 'canceled',
    paused: was !== is && is === 'paused',
    expired: was !== is && is === 'expired',
  });
  return changes.length === 0 && differs('status', 'access', 'accessEndsAt', 'periodEndsAt') ? ['changed'] : changes;
}

/** With nothing to compare, the provider's dates tell what has happened since billhook was installed. */
export function changesSinceInstall({ snapshot, subscription: { status } }: Evaluated, installedAt: string): Change[] {
  const { terms } = snapshot;
  const since = (time: string | null | undefined): boolean => typeof time === 'string' && time >= installedAt;
  const isNew = snapshot.basis !== 'fetched' || since(terms.createdAt) || since(terms.startsAt);
  const neverStarted = snapshot.basis === 'fetched' && status === 'expired' && !terms.startsAt;
  const fresh = (time: string | null | undefined): boolean => isNew || since(time);

  const changes = thatHold({
    started: isNew && status !== 'future' && !neverStarted,
    renewed: !isNew && LIVE.includes(status) && since(terms.periodStartedAt) && since(snapshot.updatedAt),
    past_due: LIVE.includes(status) && owes(snapshot) && fresh(unpaidInvoices(snapshot.invoices)[0]?.dueAt),
    canceled: status === 'canceled' && fresh(terms.canceledAt),
    paused: status === 'paused' && fresh(snapshot.updatedAt),
    expired: status === 'expired' && fresh(terms.expiresAt),
  });
  return changes.length === 0 && since(snapshot.updatedAt) ? ['changed'] : changes;
}

function thatHold(tests: Partial<Record<Change, boolean>>): Change[] {
  return changeNames.filter((change) => tests[change]);
}

function owes({ terms, invoices }: Snapshot): boolean {
  return terms.state === 'past_due' || unpaidInvoices(invoices).length > 0;
}

function hasRecovered(before: Snapshot, after: Snapshot): boolean {
  if (owes(after)) return false;
  if (before.terms.state === 'past_due') return after.terms.state === 'active';
  return unpaidInvoices(before.invoices).some((debt) => wasPaid(debt, after.invoices));
}

/** A postponed bill date moves the period's end too, but bills nothing and starts no new period. */
function hasRenewed(before: Snapshot, after: Snapshot): boolean {
  const billed = after.cycle !== null && after.cycle !== before.cycle;
  const { periodStartedAt: start, periodEndsAt: end } = after.terms;
  const oldEnd = before.terms.periodEndsAt;
  if (!start || !end || !oldEnd) return billed && before.cycle !== null;
  return end > oldEnd && (billed || start >= oldEnd);
}
