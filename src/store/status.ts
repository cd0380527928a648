import { and, desc, eq, max, min, ne } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import { readInstallation, syncProblem, type Installation } from './installation.js';
import type { Db } from './open.js';
import { only } from './rows.js';
import { budget, deliveries, drift, endpoints, notifications, reconciles, subscriptions } from './schema.js';

export interface ServiceStatus {
  now: string;
  recurly: {
    key: Installation['keyHealth'];
    site: string | null;
    /** Why its accounts are answered with 503, if they are. */
    problem: string | null;
    allowance: { limit: number; remaining: number; pausedUntil: string | null } | null;
  };
  /** `subscriptions` and `reached` (in Recurly's time) show progress, and are `null` once it has finished. */
  import: { finishedAt: string | null; subscriptions: number | null; reached: string | null };
  lastNotificationAt: Record<Provider, string | null>;
  reconcile: { lastGoodAt: string | null; drift: number; lastFailures: string[] };
  pending: { notifications: number; oldestAt: string | null; deliveries: number };
  failures: { notifications: number; deadLetters: number; disabledEndpoints: number };
}

const iso = (time: Date | null | undefined): string | null => time?.toISOString() ?? null;

export async function readStatus(db: Db): Promise<ServiceStatus> {
  const installation = await readInstallation(db);
  const { limit, remaining, pausedUntil } = only(await db.select().from(budget));

  const lastFrom = async (provider: Provider): Promise<string | null> =>
    iso(
      only(
        await db
          .select({ at: max(notifications.receivedAt) })
          .from(notifications)
          .where(eq(notifications.provider, provider)),
      ).at,
    );
  const lastRun = async (state: ReturnType<typeof eq>): Promise<typeof reconciles.$inferSelect | undefined> =>
    (
      await db
        .select()
        .from(reconciles)
        .where(and(eq(reconciles.dryRun, false), state))
        .orderBy(desc(reconciles.finishedAt))
        .limit(1)
    )[0];

  const good = await lastRun(eq(reconciles.state, 'succeeded'));
  const last = await lastRun(ne(reconciles.state, 'running'));
  const isPending = eq(notifications.state, 'pending');

  return {
    now: new Date(installation.now).toISOString(),
    recurly: {
      key: installation.keyHealth,
      site: installation.site,
      problem: syncProblem(installation)?.message ?? null,
      allowance:
        remaining === null
          ? null
          : { limit, remaining, pausedUntil: pausedUntil > installation.now ? iso(new Date(pausedUntil)) : null },
    },
    import: installation.importedAt
      ? { finishedAt: iso(installation.importedAt), subscriptions: null, reached: null }
      : {
          finishedAt: null,
          subscriptions: await db.$count(subscriptions, eq(subscriptions.provider, 'recurly')),
          reached: iso(installation.importCursor),
        },
    lastNotificationAt: { recurly: await lastFrom('recurly'), rebatepay: await lastFrom('rebatepay') },
    reconcile: {
      lastGoodAt: iso(good?.finishedAt),
      drift: good ? await db.$count(drift, eq(drift.run, good.id)) : 0,
      lastFailures: last?.failures ?? [],
    },
    pending: {
      notifications: await db.$count(notifications, isPending),
      oldestAt: iso(
        only(
          await db
            .select({ at: min(notifications.receivedAt) })
            .from(notifications)
            .where(isPending),
        ).at,
      ),
      deliveries: await db.$count(deliveries, eq(deliveries.state, 'pending')),
    },
    failures: {
      notifications: await db.$count(notifications, eq(notifications.state, 'failed')),
      deadLetters: await db.$count(deliveries, eq(deliveries.state, 'dead')),
      disabledEndpoints: await db.$count(endpoints, eq(endpoints.disabled, true)),
    },
  };
}
