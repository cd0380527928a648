/** Chooses the sweep's range, and advances the cursor. */
import { eq, sql } from 'drizzle-orm';
import type { ReconcileRequest } from '../../../../workflows/messages.js';
import type { RecurlyDeps } from '../api/index.js';
import type { Site } from '../api/reader.js';
import { DAY } from '../../../billing/time.js';
import { syncProblem } from '../sync-problem.js';
import { readInstallation, updateInstallation } from '../../../store/installation.js';
import type { Db } from '../../../store/open.js';
import { installation, invoices, subscriptions } from '../../../store/schema.js';

export interface Plan {
  run: string;
  dryRun: boolean;
  scope: 'import' | 'everything' | 'changes' | 'since';
  /** Where each list begins, by Recurly's clock. Absent, the subscriptions are all listed, and the invoices are not. */
  subscriptionsSince?: string;
  invoicesSince?: string;
  startedAt: string;
  /** Commit each snapshot on the spot rather than signal, because every account is about to be announced. */
  commitAll: boolean;
}

/** `null` without an API key. */
export async function planSweep(
  { db, recurly, policy }: RecurlyDeps,
  run: string,
  request: ReconcileRequest,
): Promise<Plan | null> {
  if (!recurly) return null;
  const { dryRun = false } = request;
  const site = await recurly.identify();
  if (request.reimport) await startOver(db, site);

  const state = await readInstallation(db);
  const problem = syncProblem(state);
  if (problem) throw problem;

  const startedAt = new Date(site.now).toISOString();
  // The overlap covers changes that Recurly had dated, but not yet listed, when the last run asked.
  const overlapping = (cursor: Date | null): string | undefined =>
    cursor ? new Date(cursor.getTime() - 2 * policy.marginMs).toISOString() : undefined;
  const common = { run, dryRun, startedAt, commitAll: state.announceDue === 'all' && !dryRun };

  if (!state.importedAt) {
    // Whatever changes from here on is the first ordinary run's to find, however many runs the import takes.
    if (!state.cursor && !dryRun) await updateInstallation(db, { cursor: new Date(site.now) });
    return { ...common, scope: 'import', subscriptionsSince: state.importCursor?.toISOString() };
  }
  const since = request.since ?? overlapping(state.cursor);
  const dayHasPassed = !request.since && state.now - (state.comparedAllAt?.getTime() ?? 0) > DAY;
  if (request.full || common.commitAll || dayHasPassed)
    return { ...common, scope: 'everything', invoicesSince: overlapping(state.cursor) };
  return { ...common, scope: request.since ? 'since' : 'changes', subscriptionsSince: since, invoicesSince: since };
}

/** Runs only once both lists have been gone through, so the cursor never passes over unfinished work. */
export async function finishSweep({ db }: RecurlyDeps, { scope, dryRun, startedAt }: Plan): Promise<void> {
  if (dryRun || scope === 'since') return;
  const now = sql`clock_timestamp()`;
  await updateInstallation(db, {
    ...(scope === 'import'
      ? { importedAt: now, importCursor: null }
      : { cursor: sql`greatest(${installation.cursor}, ${startedAt})` }),
    ...(scope !== 'changes' && { comparedAllAt: now }),
  });
}

/** Another site's subscriptions are dropped. Timelines, overrides and endpoints stay. */
async function startOver(db: Db, site: Site): Promise<void> {
  await db.transaction(async (tx) => {
    if ((await readInstallation(tx)).site !== site.name) {
      await tx.delete(subscriptions).where(eq(subscriptions.provider, 'recurly'));
      await tx.delete(invoices).where(eq(invoices.provider, 'recurly'));
      await updateInstallation(tx, {
        site: site.name,
        otherSite: null,
        // Whoever signed up since the old site was last seen is news, though their webhooks had to wait.
        installedAt: sql`coalesce(${installation.cursor}, clock_timestamp())`,
        cursor: null,
        announceDue: 'changed',
      });
    }
    await updateInstallation(tx, { importedAt: null, importCursor: null });
  });
}
