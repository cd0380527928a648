import { and, arrayContains, asc, desc, eq, inArray, isNotNull, lt, ne, or, sql } from 'drizzle-orm';
import type { Notification } from '../billing/causes.js';
import { providers, type Provider, type SubscriptionRef } from '../billing/model.js';
import type { Db } from './open.js';
import { ago, firstOf, isAmong, onPage, toPage, type Page, type Paging } from './rows.js';
import { notifications, notificationStates } from './schema.js';

export type StoredNotification = typeof notifications.$inferSelect;

/** A retry changes nothing. A replay of a failure, or a later copy, is pending again. */
export async function recordNotification(db: Db, id: string, notification: Notification): Promise<void> {
  const { provider, type, receivedAt } = notification;
  await db
    .insert(notifications)
    .values({ id, provider, type, receivedAt: new Date(receivedAt), notification })
    .onConflictDoUpdate({
      target: notifications.id,
      set: { state: 'pending', failure: null, recordedAt: sql`clock_timestamp()` },
      setWhere: or(isNotNull(notifications.failure), ne(notifications.receivedAt, new Date(receivedAt))),
    });
}

export async function allRecordedBefore(db: Db, ids: string[], time: string): Promise<boolean> {
  return (
    (await db.$count(
      notifications,
      and(inArray(notifications.id, ids), lt(notifications.recordedAt, new Date(time))),
    )) === ids.length
  );
}

/** Returns those that were still pending. */
export async function markDone(db: Db, ids: string[]): Promise<{ receivedAt: Date }[]> {
  if (ids.length === 0) return [];
  return db
    .update(notifications)
    .set({ state: 'done' })
    .where(and(inArray(notifications.id, ids), eq(notifications.state, 'pending')))
    .returning({ receivedAt: notifications.receivedAt });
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
    .where(and(eq(notifications.provider, provider), arrayContains(notifications.subscriptions, [id])));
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
