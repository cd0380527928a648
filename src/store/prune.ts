import { and, eq, lt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { providers, type Provider } from '../billing/model.js';
import { DAY } from '../billing/time.js';
import { dropTemporaryEvents } from './events.js';
import type { Db } from './open.js';
import { ago, isAmong } from './rows.js';
import { deliveries, events, IS_DONE_WITHOUT_SUBSCRIPTION, notifications, reconciles, refusedKeys } from './schema.js';

export const KEPT = 90 * DAY;
const BATCH = 5000;

/** Deletes one batch of old, finished rows, and returns whether there may be more. The timeline is never pruned. */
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
  await db.delete(refusedKeys).where(lt(refusedKeys.renewedAt, ago(KEPT)));
  const removed = [];
  for (const provider of providers) {
    // A folded subscription's state is worked out from its notifications, so those are kept.
    const finished = foldedProviders.includes(provider)
      ? IS_DONE_WITHOUT_SUBSCRIPTION
      : eq(notifications.state, 'done');
    removed.push(
      await remove(notifications, notifications.receivedAt, and(eq(notifications.provider, provider), finished)),
    );
  }
  // `offset 0` makes PostgreSQL look up each old event's deliveries, rather than read every pending delivery.
  const pending = sql`select from ${deliveries} where ${deliveries.event} = ${events.id} and ${deliveries.state} = 'pending' offset 0`;
  removed.push(await remove(events, events.createdAt, sql`not exists (${pending})`));
  removed.push(await remove(reconciles, reconciles.startedAt));
  return removed.includes(BATCH);
}
