import { z } from 'zod';
import { statuses } from '../../billing/model.js';
import { readInstallation } from '../../store/installation.js';
import type { Db } from '../../store/open.js';
import { isoOrNull, only } from '../../store/rows.js';
import { budget, subscriptions } from '../../store/schema.js';
import { maybeText, time } from '../../store/shapes.js';
import { total } from '../../store/totals.js';
import { productsWithoutPlan } from './app-stores/status.js';
import { syncProblem } from './sync-problem.js';

export const recurlyStatusSchema = z.object({
  now: time,
  recurly: z.object({
    key: z.enum(['untried', 'ok', 'refused', 'missing']),
    site: maybeText,
    /** Why Recurly's accounts are answered with 503, if they are. */
    problem: maybeText,
    allowance: z.object({ limit: z.int(), remaining: z.int(), pausedUntil: time.nullable() }).nullable(),
  }),
  /** `subscriptions` and `reached` (in Recurly's time) show progress, and are `null` once the import has finished. */
  import: z.object({ finishedAt: time.nullable(), subscriptions: z.int().nullable(), reached: time.nullable() }),
  appStores: z.object({
    importing: z.boolean().describe('True after an upgrade, until the app-store subscriptions have been read'),
    productsWithoutPlan: z.array(z.string()).describe('Their purchases give access with no plan'),
  }),
});

export async function readRecurlyStatus(db: Db): Promise<z.infer<typeof recurlyStatusSchema>> {
  const installation = await readInstallation(db);
  const { limit, remaining, pausedUntil } = only(await db.select().from(budget));
  return {
    now: new Date(installation.now).toISOString(),
    recurly: {
      key: installation.keyHealth,
      site: installation.site,
      problem: syncProblem(installation)?.message ?? null,
      allowance:
        remaining === null
          ? null
          : { limit, remaining, pausedUntil: pausedUntil > installation.now ? isoOrNull(new Date(pausedUntil)) : null },
    },
    import: installation.importedAt
      ? { finishedAt: isoOrNull(installation.importedAt), subscriptions: null, reached: null }
      : {
          finishedAt: null,
          subscriptions: await total(db, subscriptions.position, [
            [subscriptions.provider, 'recurly'],
            [subscriptions.status, statuses],
          ]),
          reached: isoOrNull(installation.importCursor),
        },
    appStores: {
      importing: installation.appStoresDue && installation.keyHealth !== 'missing',
      productsWithoutPlan: installation.sellsInApps ? await productsWithoutPlan(db) : [],
    },
  };
}
