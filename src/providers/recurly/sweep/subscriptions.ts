import { isDeepStrictEqual } from 'node:util';
import { not } from 'drizzle-orm';
import { changesBetween, changesSinceInstall, debtOf, isOlder, type Evaluated } from '../../../billing/changes.js';
import { evaluate } from '../../../billing/evaluate.js';
import type { AccountSnapshot } from '../../../billing/model.js';
import { hasSameDeadlines } from '../../../billing/wake.js';
import { findErased, findErasedPurchases } from '../../../store/erased.js';
import { followedSince, readInstallation } from '../../../store/installation.js';
import { recordProgress, type Drift } from '../../../store/reconciles.js';
import { findSubscriptions, IS_IN_APP } from '../../../store/subscriptions.js';
import { commitAndStartWorkflows } from '../../../delivery/commit.js';
import { forEachConcurrently } from '../../../temporal/long-activity.js';
import { signalSubscription } from '../../../temporal/start.js';
import { isExternal, type AnySubscription } from '../api/app-stores.js';
import type { Read } from '../api/batches.js';
import { readerFor, type RecurlyDeps } from '../api/index.js';
import type { Reader } from '../api/reader.js';
import { findsOurSubscriptions } from '../api/site.js';
import { isRunning } from '../app-stores/reduce.js';
import { confirmDenials, incompleteList } from '../confirm.js';
import { replacementsInOldAccounts } from '../fetch.js';
import { findReplacements } from '../replacements.js';
import { buildSnapshots } from '../snapshot.js';
import { recordUnreadable } from '../unreadable.js';
import type { SweepRange } from './range.js';
import { inBrief } from './report.js';

export async function compareSubscriptions(
  deps: RecurlyDeps,
  range: SweepRange,
  since: string | undefined,
  saveCheckpoint: (since?: string) => void,
): Promise<void> {
  const reader = await readerFor(deps, 'reconcile');
  let isEmpty = since === undefined;
  for await (const page of reader.sweep('subscriptions', { since })) {
    isEmpty &&= page.length === 0;
    await comparePage(deps, range, reader, page);
    saveCheckpoint(page.at(-1)?.value.updatedAt?.toISOString() ?? since);
  }
  // The list is wrongly empty. Finishing would announce the restored store as right, and deny everyone who has paid
  // since the backup.
  if (range.commitAll && isEmpty && (await findsOurSubscriptions(deps.db, reader, not(IS_IN_APP))))
    throw incompleteList('subscriptions');
}

/**
 * Signals a subscription's workflow if the subscription has changed or a deadline has moved. New subscriptions and
 * lesser differences are committed here, in one transaction.
 */
export async function comparePage(
  deps: RecurlyDeps,
  range: SweepRange,
  reader: Reader,
  page: Read<AnySubscription>[],
): Promise<void> {
  const { db, policy } = deps;
  const installation = await readInstallation(db);
  const isNewsIfUnknown = (found: Evaluated): boolean =>
    changesSinceInstall(found, followedSince(installation, found.snapshot)).length > 0;
  const erased = await findErased(deps, 'recurly', { subscriptions: page.map(({ value }) => String(value.uuid)) });
  const snapshots = await buildSnapshots(
    deps,
    reader,
    // An erased customer who subscribes again in an app gets the same subscription back.
    page.filter(({ value }) => !erased.hasSubscription(String(value.uuid)) || (isExternal(value) && isRunning(value))),
    (read, { message }) => range.dryRun || recordUnreadable(db, read, message),
  );
  const ids = snapshots.map(({ snapshot }) => snapshot.id);
  const known = new Map((await findSubscriptions(db, 'recurly', 'id', ids)).map((row) => [row.id, row]));
  const erasedPurchases = await findErasedPurchases(deps, snapshots);
  const drift: Drift[] = [];
  const toCommit: AccountSnapshot[] = [];

  // A subscription whose workflow is only signalled is confirmed by that workflow's own fetch.
  const commitsAll = range.commitAll || range.scope === 'import';
  const confirmed = await confirmDenials(deps, reader, snapshots, ({ snapshot }) => {
    const stored = known.get(snapshot.id);
    if (range.dryRun) return false;
    if (stored) return commitsAll && stored.subscription.access;
    // The receivers hear nothing of a subscription that ended or paused before billhook was installed.
    return isNewsIfUnknown({ snapshot, subscription: evaluate(snapshot, policy) });
  });

  await forEachConcurrently(confirmed, async (listed) => {
    const { account, snapshot } = listed;
    const stored = known.get(snapshot.id);
    const found = { snapshot, subscription: evaluate(snapshot, policy) };
    if (stored ? isOlder(snapshot, stored.snapshot) : erasedPurchases.includes(snapshot.id)) return;

    const hasMoved = stored !== undefined && stored.account !== account;
    const isNews = stored ? hasMoved || changesBetween(stored, found).length > 0 : isNewsIfUnknown(found);
    if (isNews || (!stored && range.scope !== 'import')) {
      const was = stored ? `${inBrief(stored.subscription)}${hasMoved ? ', under another account' : ''}` : 'unknown';
      drift.push({ subscription: snapshot.id, account, stored: was, found: inBrief(found.subscription) });
    }
    if (range.dryRun) return;

    if (!stored || commitsAll) {
      const replacements = isNews ? await findReplacements(deps, listed, () => reader) : [];
      toCommit.push(listed, ...replacements, ...(await replacementsInOldAccounts(deps, replacements)));
    } else if (isNews || !hasSameDeadlines(stored.snapshot, snapshot, policy)) {
      await signalSubscription(deps.client, { provider: 'recurly', id: snapshot.id }, 'refresh', { finding: 'drift' });
    } else if (!isDeepStrictEqual(factsOf(stored), factsOf(found))) toCommit.push(listed);
  });
  await commitAndStartWorkflows(deps, toCommit, range.scope === 'import' ? 'import' : 'reconcile');
  await recordProgress(deps, range.run, 'subscriptions', page.length, drift);
}

function factsOf(evaluated: Evaluated): unknown {
  return [evaluated.snapshot.terms, debtOf(evaluated)];
}
