import { and, eq, gte, lt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { providers, type Provider } from '../billing/model.js';
import { DAY } from '../billing/time.js';
import { pruneSessions } from './console-sessions.js';
import { dropTemporaryEvents } from './events.js';
import type { Db } from './open.js';
import { ago, isAmong } from './rows.js';
import { deliveries, events, IS_DONE_WITHOUT_SUBSCRIPTION, notifications, reconciles, refusedKeys } from './schema.js';

export const KEPT = 90 * DAY;
const BATCH = 5000;

/** Deletes old, finished rows, a batch at a time. The timeline is never pruned. */
export async function pruneOldRows(db: Db, foldedProviders: Provider[]): Promise<void> {
  async function remove(
    table: typeof events | typeof notifications | typeof reconciles,
    time: PgColumn,
    where?: SQL,
  ): Promise<void> {
    // Each batch begins where the last one ended, so that the old rows that must be kept are read only once.
    for (let reached: SQL | undefined; ;) {
      const batch = db
        .select({ id: table.id })
        .from(table)
        .where(and(lt(time, ago(KEPT)), reached, where))
        .orderBy(time)
        .limit(BATCH);
      const removed = await db.delete(table).where(isAmong(table.id, batch.getSQL())).returning({ time });
      if (removed.length < BATCH) return;
      reached = gte(time, new Date(Math.max(...removed.map((row) => Number(row.time)))));
    }
  }

  await dropTemporaryEvents(db);
  await pruneSessions(db);
  await db.delete(refusedKeys).where(lt(refusedKeys.renewedAt, ago(KEPT)));
  for (const provider of providers) {
    // A folded subscription's state is worked out from its notifications, so those are kept.
    const finished = foldedProviders.includes(provider)
      ? IS_DONE_WITHOUT_SUBSCRIPTION
      : eq(notifications.state, 'done');
    await remove(notifications, notifications.receivedAt, and(eq(notifications.provider, provider), finished));
  }
  // `offset 0` makes PostgreSQL look up each old event's deliveries, rather than read every pending delivery.
  const pending = sql`select from ${deliveries} where ${deliveries.event} = ${events.id} and ${deliveries.state} = 'pending' offset 0`;
  await remove(events, events.createdAt, sql`not exists (${pending})`);
  await remove(reconciles, reconciles.startedAt);
}
