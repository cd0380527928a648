import { and, arrayContains, asc, desc, eq, inArray, isNotNull, lt, ne, or, sql } from 'drizzle-orm';
import type { Notification } from '../billing/causes.js';
import { providers, type Provider, type SubscriptionRef } from '../billing/model.js';
import type { Db } from './open.js';
import { ago, firstOf, isAmong, onPage, storeClock, toPage, type Page, type Paging } from './rows.js';
import { notifications, notificationStates } from './schema.js';

export type StoredNotification = typeof notifications.$inferSelect;

/**
 * The notification was received at least `waitedMs` ago. A retry changes nothing. Replaying a failed notification, or
 * receiving a later copy, makes it pending again.
 */
export async function recordNotification(db: Db, id: string, notification: Notification, waitedMs = 0): Promise<void> {
  const { provider, type, receivedAt } = notification;
  const recordedAt = sql`clock_timestamp() - ${waitedMs}::float8 * interval '1 millisecond'`;
  await db
    .insert(notifications)
    .values({ id, provider, type, receivedAt: new Date(receivedAt), recordedAt, notification })
    .onConflictDoUpdate({
      target: notifications.id,
      set: {
        state: 'pending',
        failure: null,
        awaited: null,
        recordedAt: sql`greatest(${notifications.recordedAt}, ${recordedAt})`,
      },
      setWhere: or(isNotNull(notifications.failure), ne(notifications.receivedAt, new Date(receivedAt))),
    });
}

export interface Receipt {
  notification: Notification;
  /** `receivedBy` and `ageMs` are both in milliseconds, by the store's clock. */
  receivedBy: number;
  ageMs: number;
}

export async function findReceipts(db: Db, ids: string[]): Promise<Receipt[]> {
  const rows = await db
    .select({ notification: notifications.notification, at: notifications.recordedAt, now: storeClock })
    .from(notifications)
    .where(inArray(notifications.id, ids));
  return rows.map(({ notification, at, now }) => ({
    notification,
    receivedBy: at.getTime(),
    ageMs: now - at.getTime(),
  }));
}

/** A notification is done once all its subscriptions have committed. Returns the notifications that are now done. */
export async function markCommitted(db: Db, ids: string[], subscription: string): Promise<{ receivedAt: Date }[]> {
  if (ids.length === 0) return [];
  const awaited = sql`array_remove(coalesce(${notifications.awaited}, ${notifications.subscriptions}), ${subscription})`;
  const rows = await db
    .update(notifications)
    .set({ awaited, state: sql`case when cardinality(${awaited}) = 0 then 'done' else 'pending' end` })
    .where(and(inArray(notifications.id, ids), eq(notifications.state, 'pending')))
    .returning({ receivedAt: notifications.receivedAt, state: notifications.state });
  return rows.filter(({ state }) => state === 'done');
}

export async function markFailed(db: Db, ids: string[], failure: string): Promise<void> {
  await db.update(notifications).set({ state: 'failed', failure }).where(inArray(notifications.id, ids));
}

export async function dismissNotification(db: Db, id: string): Promise<void> {
  await db
    .update(notifications)
    .set({ state: 'done' })
    .where(and(eq(notifications.id, id), eq(notifications.state, 'failed')));
}

export async function findNotification(db: Db, id: string): Promise<StoredNotification | undefined> {
  const [found] = await db.select().from(notifications).where(eq(notifications.id, id));
  return found;
}

export async function strandedNotifications(db: Db, ageMs: number): Promise<Notification[]> {
  const { position, provider, state } = notifications;
  const oldest = firstOf(position, 'asc', 200, [
    [provider, providers],
    [state, 'pending'],
  ]);
  const rows = await db
    .select({ notification: notifications.notification })
    .from(notifications)
    .where(and(isAmong(position, oldest), lt(notifications.receivedAt, ago(ageMs))))
    .orderBy(asc(position));
  return rows.map(({ notification }) => notification);
}

export async function notificationsOf(db: Db, { provider, id }: SubscriptionRef): Promise<Notification[]> {
  const rows = await db
    .select({ notification: notifications.notification })
    .from(notifications)
    .where(
      and(
        eq(notifications.provider, provider),
        eq(notifications.repeat, false),
        arrayContains(notifications.subscriptions, [id]),
      ),
    );
  return rows.map(({ notification }) => notification);
}

export interface NotificationFilter extends Paging {
  state?: StoredNotification['state'];
  provider?: Provider;
  account?: string;
}

export async function listNotifications(
  db: Db,
  { state, provider, account, limit, cursor }: NotificationFilter,
): Promise<Page<StoredNotification>> {
  const rows = await db
    .select()
    .from(notifications)
    .where(
      onPage(
        notifications.position,
        { limit, cursor },
        [notifications.account, account],
        [notifications.provider, provider ?? providers],
        [notifications.state, state ?? notificationStates],
      ),
    )
    .orderBy(desc(notifications.position));
  return toPage(rows, limit, (row) => row);
}
