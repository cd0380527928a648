import { and, eq, lt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { providers, type Provider } from '../billing/model.js';
import { DAY } from '../billing/time.js';
import { dropTemporaryEvents } from './events.js';
import type { Db } from './open.js';
import { ago, isAmong } from './rows.js';
import { deliveries, events, IS_DONE_WITHOUT_SUBSCRIPTION, notifications, reconciles } from './schema.js';

const KEPT = 90 * DAY;
const BATCH = 5000;

/** Deletes one batch of what is finished and old, and returns whether there may be more. The timeline is never pruned. */
export async function pruneSome(db: Db, foldedProviders: Provider[]): Promise<boolean> {
  async function remove(
    table: typeof events | typeof notifications | typeof reconciles,
    time: PgColumn,
    where?: SQL,
  ): Promise<number> {
    const batch = db
      .select({ id: table.id })
      .from(table)
      .where(and(lt(time, ago(KEPT)), where))
      .orderBy(time)
      .limit(BATCH);
    return (await db.delete(table).where(isAmong(table.id, batch.getSQL())).returning({ id: table.id })).length;
  }

  await dropTemporaryEvents(db);
  const removed = [];
  for (const provider of providers) {
    // A folded subscription is nothing but its notifications.
    const finished = foldedProviders.includes(provider)
      ? IS_DONE_WITHOUT_SUBSCRIPTION
      : eq(notifications.state, 'done');
    removed.push(
      await remove(notifications, notifications.receivedAt, and(eq(notifications.provider, provider), finished)),
    );
  }
  // The offset keeps it a look-up for each old event, rather than a read of every pending delivery.
  const pending = sql`select from ${deliveries} where ${deliveries.event} = ${events.id} and ${deliveries.state} = 'pending' offset 0`;
  removed.push(await remove(events, events.createdAt, sql`not exists (${pending})`));
  removed.push(await remove(reconciles, reconciles.startedAt));
  return removed.includes(BATCH);
}
