import { statuses } from '../../billing/model.js';
import { readInstallation, type Installation } from '../../store/installation.js';
import type { Db } from '../../store/open.js';
import { isoOrNull, only } from '../../store/rows.js';
import { budget, subscriptions } from '../../store/schema.js';
import { total } from '../../store/totals.js';
import { syncProblem } from './sync-problem.js';

export interface RecurlyStatus {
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
}

export async function readRecurlyStatus(db: Db): Promise<RecurlyStatus> {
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
  };
}
