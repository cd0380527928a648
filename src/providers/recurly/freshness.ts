/** A read that began after a notification was received has seen its change, however late the notification is handled. */
import { isPaidCycle } from '../../billing/invoices.js';
import { findReceipts } from '../../store/notifications.js';
import type { StoredSubscription } from '../../store/subscriptions.js';
import type { Need } from './api/backlog.js';
import type { RecurlyDeps } from './api/index.js';
import type { RecurlyNotification } from './notification.js';

export interface Freshness extends Need {
  isBacklog: boolean;
}

/** What a read needs, to answer all of these notifications. `undefined` unless they are all recorded. */
export async function freshnessFor({ db, recurly }: RecurlyDeps, ids: string[]): Promise<Freshness | undefined> {
  const receipts = await findReceipts(db, ids);
  if (receipts.length === 0 || receipts.length < ids.length) return undefined;
  const changedAt = receipts.map(({ notification }) =>
    Date.parse((notification as RecurlyNotification).occurredAt ?? notification.receivedAt),
  );
  return {
    notBefore: Math.max(...receipts.map(({ receivedBy }) => receivedBy)),
    changedAt: Math.max(...changedAt),
    isBacklog: receipts.map(({ notification, ageMs }) => recurly?.isBacklog(notification.id, ageMs)).some(Boolean),
  };
}

/** So a renewal's four notifications can share one fetch. It holds only where no invoice heard of since could matter. */
export function isFreshEnough({ snapshot }: StoredSubscription, { notBefore }: Need): boolean {
  const latest = snapshot.invoices.at(-1);
  return latest !== undefined && isPaidCycle(latest) && Date.parse(snapshot.fetchedAt) > notBefore;
}
