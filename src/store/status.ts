import { and, desc, eq, max, min, ne, type SQL } from 'drizzle-orm';
import { providers, type Provider } from '../billing/model.js';
import type { Db } from './open.js';
import { isoOrNull, only } from './rows.js';
import { deliveries, drift, endpoints, notifications, reconciles } from './schema.js';

export interface WorkStatus {
  lastNotificationAt: Record<Provider, string | null>;
  reconcile: { lastGoodAt: string | null; drift: number; lastFailures: string[] };
  pending: { notifications: number; oldestAt: string | null; deliveries: number };
  failures: { notifications: number; deadLetters: number; disabledEndpoints: number };
}

export async function readWorkStatus(db: Db): Promise<WorkStatus> {
  async function received(pick: typeof max, where: SQL): Promise<string | null> {
    const at = pick(notifications.receivedAt);
    return isoOrNull(only(await db.select({ at }).from(notifications).where(where)).at);
  }
  async function lastRun(state: SQL): Promise<typeof reconciles.$inferSelect | undefined> {
    const where = and(eq(reconciles.dryRun, false), state);
    return (await db.select().from(reconciles).where(where).orderBy(desc(reconciles.finishedAt)).limit(1))[0];
  }

  const good = await lastRun(eq(reconciles.state, 'succeeded'));
  const last = await lastRun(ne(reconciles.state, 'running'));
  const isPending = eq(notifications.state, 'pending');
  const lastFrom = providers.map(async (name) => [name, await received(max, eq(notifications.provider, name))]);

  return {
    lastNotificationAt: Object.fromEntries(await Promise.all(lastFrom)) as WorkStatus['lastNotificationAt'],
    reconcile: {
      lastGoodAt: isoOrNull(good?.finishedAt),
      drift: good ? await db.$count(drift, eq(drift.run, good.id)) : 0,
      lastFailures: last?.failures ?? [],
    },
    pending: {
      notifications: await db.$count(notifications, isPending),
      oldestAt: await received(min, isPending),
      deliveries: await db.$count(deliveries, eq(deliveries.state, 'pending')),
    },
    failures: {
      notifications: await db.$count(notifications, eq(notifications.state, 'failed')),
      deadLetters: await db.$count(deliveries, eq(deliveries.state, 'dead')),
      disabledEndpoints: await db.$count(endpoints, eq(endpoints.disabled, true)),
    },
  };
}
