/** Chooses the sweep's range, and advances the cursor. */
import { eq, sql } from 'drizzle-orm';
import type { ReconcileRequest } from '../../../../workflows/messages.js';
import type { Covered } from '../../contract.js';
import type { RecurlyDeps } from '../api/index.js';
import type { KeySite } from '../api/site.js';
import { DAY } from '../../../billing/time.js';
import { syncProblem } from '../sync-problem.js';
import { readInstallation, updateInstallation } from '../../../store/installation.js';
import { deleteInvoices } from '../../../store/payers.js';
import { installation, invoices, subscriptions } from '../../../store/schema.js';
import { isoOrNull } from '../../../store/rows.js';
import { pagesOfSubscriptions } from '../../../store/subscriptions.js';
import { reportDropped } from './report.js';

export interface SweepRange {
  run: string;
  dryRun: boolean;
  scope: 'import' | 'everything' | 'changes' | 'since';
  /**
   * Where each list begins, by Recurly's clock. Without `subscriptionsSince`, every subscription is listed. Without
   * `invoicesSince`, changed invoices are not listed.
   */
  subscriptionsSince?: string;
  invoicesSince?: string;
  startedAt: string;
  /** Commit each snapshot on the spot rather than signal, because every account is about to be announced. */
  commitAll: boolean;
  /** The time of the store's latest restore when this range was chosen. */
  restoredAt: string | null;
}

/** `null` without an API key. */
export async function chooseRange(
  deps: RecurlyDeps,
  run: string,
  request: ReconcileRequest,
): Promise<SweepRange | null> {
  const { db, recurly, policy } = deps;
  if (!recurly) return null;
  const { dryRun = false } = request;
  const site = await recurly.identify();
  if (request.reimport) await startOver(deps, run, site);

  const state = await readInstallation(db);
  const problem = syncProblem(state);
  if (problem) throw problem;

  const startedAt = new Date(site.now).toISOString();
  // The overlap covers changes that Recurly had dated, but not yet listed, when the last run asked.
  const overlapping = (cursor: Date | null): string | undefined =>
    cursor ? new Date(cursor.getTime() - 2 * policy.marginMs).toISOString() : undefined;
  const common = {
    run,
    dryRun,
    startedAt,
    commitAll: state.announceDue === 'all' && !dryRun,
    restoredAt: isoOrNull(state.restoredAt),
  };

  // A dry run that names a time covers no more than that, even before the import has finished.
  if (!state.importedAt && !(dryRun && request.since)) {
    // The first ordinary run starts from this cursor, so it finds every change made during the import.
    if (!state.cursor && !dryRun) await updateInstallation(db, { cursor: new Date(site.now) });
    if (!state.importStartedAt && !dryRun) await updateInstallation(db, { importStartedAt: new Date(state.now) });
    return { ...common, scope: 'import' };
  }
  const since = request.since ?? overlapping(state.cursor);
  const dayHasPassed = !request.since && state.now - (state.comparedAllAt?.getTime() ?? 0) > DAY;
  if (request.full || common.commitAll || dayHasPassed)
    return { ...common, scope: 'everything', invoicesSince: overlapping(state.cursor) };
  return { ...common, scope: request.since ? 'since' : 'changes', subscriptionsSince: since, invoicesSince: since };
}

/** Runs only once both lists have been gone through, so the cursor never passes over unfinished work. */
export async function finishSweep({ db }: RecurlyDeps, range: SweepRange): Promise<Covered> {
  const { scope, dryRun, startedAt } = range;
  if (dryRun || scope === 'since') return undefined;
  // If the store was restored meanwhile, some of this run's work has been undone.
  if (isoOrNull((await readInstallation(db)).restoredAt) !== range.restoredAt) return undefined;
  const now = sql`clock_timestamp()`;
  await updateInstallation(db, {
    ...(scope === 'import'
      ? { importedAt: now, importCursor: null }
      : { cursor: sql`greatest(${installation.cursor}, ${startedAt})` }),
    ...(scope !== 'changes' && { comparedAllAt: now }),
  });
  return scope === 'changes' ? undefined : scope;
}

/** Another site's subscriptions are dropped. Timelines, overrides and endpoints stay. */
async function startOver(deps: RecurlyDeps, run: string, site: KeySite): Promise<void> {
  await deps.db.transaction(async (tx) => {
    // On a retry, the store already follows the new site, and this block is skipped.
    if (!site.isOurs && (await readInstallation(tx)).otherSite) {
      for await (const page of pagesOfSubscriptions(tx, eq(subscriptions.provider, 'recurly')))
        await reportDropped({ ...deps, db: tx }, run, page);
      await deleteInvoices({ ...deps, db: tx }, 'recurly', eq(invoices.provider, 'recurly'));
      await tx.delete(subscriptions).where(eq(subscriptions.provider, 'recurly'));
      await updateInstallation(tx, {
        site: site.name,
        siteId: site.id,
        otherSite: null,
        // Signups since the old site was last seen must still cause events, although their webhooks had to wait.
        installedAt: sql`coalesce(${installation.cursor}, clock_timestamp())`,
        cursor: null,
        sellsInApps: false,
        appStoresSince: null,
        announceDue: 'changed',
      });
    }
    await updateInstallation(tx, { importedAt: null, importStartedAt: null, importedLive: false, importCursor: null });
  });
}
