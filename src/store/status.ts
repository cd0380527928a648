import { and, eq, inArray, ne, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { providers, type Provider } from '../billing/model.js';
import { readInstallation } from './installation.js';
import type { Db } from './open.js';
import { firstOf, isAmong, isoOrNull, type Filter } from './rows.js';
import { countDrift } from './reconciles.js';
import { total } from './totals.js';
import { deliveries, endpoints, notifications, notificationStates, reconciles } from './schema.js';
import { providerSchema, time } from './shapes.js';

export const workStatusSchema = z.object({
  lastNotificationAt: z.record(providerSchema, time.nullable()),
  reconcile: z.object({ lastGoodAt: time.nullable(), drift: z.int(), lastFailures: z.array(z.string()) }),
  pausedEndpoints: z.int(),
  pending: z.object({ notifications: z.int(), oldestAt: time.nullable(), deliveries: z.int() }),
  failures: z.object({ notifications: z.int(), deadLetters: z.int(), disabledEndpoints: z.int() }),
  recoveringSince: time.nullable().describe('Set after a restore, until notifications are recovered from Temporal'),
});
type WorkStatus = z.infer<typeof workStatusSchema>;

export async function readWorkStatus(db: Db): Promise<WorkStatus> {
  const { provider, state, receivedAt } = notifications;

  async function received(
    way: 'asc' | 'desc',
    from: readonly Provider[],
    states: readonly string[],
    also?: SQL,
  ): Promise<string | null> {
    const filters: Filter[] = [
      [provider, from],
      [state, states],
    ];
    const first = firstOf(receivedAt, way, 1, filters, also);
    const [row] = await db.select({ at: sql`received_at`.mapWith(receivedAt) }).from(sql`(${first}) first`);
    return isoOrNull(row?.at);
  }
  async function lastRun(
    states: (typeof reconciles.$inferSelect)['state'][],
  ): Promise<typeof reconciles.$inferSelect | undefined> {
    const where = and(inArray(reconciles.state, states), eq(reconciles.dryRun, false));
    const last = firstOf(reconciles.finishedAt, 'desc', 1, [[reconciles.state, states]], where);
    return (
      await db
        .select()
        .from(reconciles)
        .where(and(where, isAmong(reconciles.finishedAt, last)))
    )[0];
  }
  const notificationsIn = (wanted: string): Promise<number> =>
    total(db, notifications.position, [
      [provider, providers],
      [state, wanted],
    ]);
  const deliveriesIn = (wanted: string): Promise<number> =>
    total(db, deliveries.position, [[deliveries.state, wanted]]);

  const good = await lastRun(['succeeded']);
  const last = await lastRun(['succeeded', 'failed']);
  // An imported row is stored as a notification, but does not show that the provider's webhooks arrive.
  const isWebhook = ne(notifications.type, 'subscription.imported');
  const lastFrom = providers.map(async (name) => [name, await received('desc', [name], notificationStates, isWebhook)]);

  return {
    lastNotificationAt: Object.fromEntries(await Promise.all(lastFrom)) as WorkStatus['lastNotificationAt'],
    reconcile: {
      lastGoodAt: isoOrNull(good?.finishedAt),
      drift: good ? await countDrift(db, good) : 0,
      lastFailures: last?.failures ?? [],
    },
    pending: {
      notifications: await notificationsIn('pending'),
      oldestAt: await received('asc', providers, ['pending']),
      deliveries: await deliveriesIn('pending'),
    },
    failures: {
      notifications: await notificationsIn('failed'),
      deadLetters: await deliveriesIn('dead'),
      disabledEndpoints: await db.$count(endpoints, eq(endpoints.disabled, true)),
    },
    pausedEndpoints: await db.$count(endpoints, eq(endpoints.paused, true)),
    recoveringSince: isoOrNull((await readInstallation(db)).recoveringSince),
  };
}
