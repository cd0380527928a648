import { and, eq, inArray, lt, notExists, notInArray, or, sql, type SQL } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import { DAY } from '../billing/time.js';
import type { Db } from './open.js';
import { ago } from './rows.js';
import { deliveries, events, notifications, reconciles } from './schema.js';

const KEPT = 90 * DAY;
const BATCH = 5000;

/** Deletes one batch of what is finished and old, and returns whether there may be more. The timeline is never pruned. */
export async function pruneSome(db: Db, foldedProviders: Provider[]): Promise<boolean> {
  async function remove(
    table: typeof events | typeof notifications | typeof reconciles,
    where: SQL | undefined,
  ): Promise<number> {
    const batch = db.select({ id: table.id }).from(table).where(where).limit(BATCH);
    return (await db.delete(table).where(inArray(table.id, batch)).returning({ id: table.id })).length;
  }

  // A folded subscription is nothing but its notifications.
  const notFolded = or(
    notInArray(notifications.provider, foldedProviders),
    sql`cardinality(${notifications.subscriptions}) = 0`,
  );
  const pending = db
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.event, events.id), eq(deliveries.state, 'pending')));

  const removed = [
    await remove(
      notifications,
      and(eq(notifications.state, 'done'), lt(notifications.receivedAt, ago(KEPT)), notFolded),
    ),
    await remove(events, and(lt(events.createdAt, ago(KEPT)), notExists(pending))),
    await remove(reconciles, lt(reconciles.startedAt, ago(KEPT))),
  ];
  return removed.includes(BATCH);
}
