/** A read that began after a notification was received has seen its change, however late the notification is handled. */
import { isPaidCycle } from '../../billing/invoices.js';
import { findReceipts } from '../../store/notifications.js';
import type { StoredSubscription } from '../../store/subscriptions.js';
import type { Need } from './api/backlog.js';
import type { RecurlyDeps } from './api/index.js';
import { purchaseNamedBy, type RecurlyNotification } from './notification.js';

export interface Freshness extends Need {
  isBacklog: boolean;
  /** Whether a notification says that the subscription was bought in an app. */
  isInApp: boolean;
  /** The latest `event_time` of the subscription's own notifications. A listed row that is older is out of date. */
  ownChangeAt?: string;
}

/** How recent a read must be to cover all of these notifications. `undefined` unless they are all recorded. */
export async function freshnessFor({ db, backlog }: RecurlyDeps, ids: string[]): Promise<Freshness | undefined> {
  const receipts = await findReceipts(db, ids);
  if (receipts.length === 0 || receipts.length < ids.length) return undefined;
  for (const { notification, ageMs } of receipts) backlog.record(notification.id, ageMs);
  const notifications = receipts.map(({ notification }) => notification as RecurlyNotification);
  const changedAt = notifications.map(({ occurredAt, receivedAt }) => Date.parse(occurredAt ?? receivedAt));
  const own = notifications.filter(({ object }) => object?.kind === 'subscription');
  return {
    notBefore: Math.max(...receipts.map(({ receivedBy }) => receivedBy)),
    changedAt: Math.max(...changedAt),
    ownChangeAt: own
      .flatMap(({ occurredAt }) => occurredAt ?? [])
      .sort()
      .at(-1),
    isBacklog: backlog.isLarge(),
    isInApp: notifications.some(purchaseNamedBy),
  };
}

/**
 * Whether the stored snapshot already covers the notifications, so that a renewal's four can share one fetch. Its
 * latest invoice must be a paid period, because otherwise an invoice that billhook has heard of since could matter.
 */
export function isFreshEnough({ snapshot }: StoredSubscription, { notBefore, ownChangeAt = '' }: Freshness): boolean {
  if (snapshot.updatedAt < ownChangeAt) return false;
  const latest = snapshot.invoices.at(-1);
  return latest !== undefined && isPaidCycle(latest) && Date.parse(snapshot.fetchedAt) > notBefore;
}
