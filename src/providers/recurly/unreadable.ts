import { workflowIds } from '../../../workflows/messages.js';
import { Failure } from '../../runtime/failure.js';
import { markFailed, recordNotification } from '../../store/notifications.js';
import type { Db } from '../../store/open.js';
import { isExternal, type AnySubscription } from './api/app-stores.js';
import type { Read } from './api/batches.js';
import type { RecurlyNotification } from './notification.js';

/** An unreadable subscription must not hold up the rest, so it is recorded as a failed notification that can be replayed. */
export async function recordUnreadable(
  db: Db,
  read: Read<Pick<AnySubscription, 'id' | 'object'>>,
  failure: string,
): Promise<void> {
  const id = String(read.value.id);
  const notification: RecurlyNotification = {
    provider: 'recurly',
    id: `listed-${id}`,
    receivedAt: new Date(read.at).toISOString(),
    ...(isExternal(read.value)
      ? { type: 'external_subscription.listed', objectId: id }
      : { type: 'subscription.listed', object: { kind: 'subscription', id } }),
    subscriptions: [],
  };
  const key = workflowIds.notification(notification);
  await recordNotification(db, key, notification);
  await markFailed(db, [key], failure);
}

/** Skips an unreadable object. If the object affects a subscription, that subscription's own read reports it. */
export function readable<Raw, Reduced>(reduce: (raw: Raw) => Reduced, raw: Raw): Reduced[] {
  try {
    return [reduce(raw)];
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
}
