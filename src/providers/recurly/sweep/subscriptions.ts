import { sql } from 'drizzle-orm';
import type recurly from 'recurly';
import type { RecurlyNotification } from '../notification.js';
import { workflowIds } from '../../../../workflows/messages.js';
import { commitAndStartWorkflows } from '../../../sync/commit.js';
import { Failure } from '../../../failure.js';
import type { Read } from '../api/batches.js';
import { readerFor, type RecurlyDeps } from '../api/index.js';
import type { Reader } from '../api/reader.js';
import { findReplacements, buildSnapshot } from '../snapshot.js';
import { changesSinceInstall, changesBetween, isOlder } from '../../../billing/changes.js';
import { evaluate } from '../../../billing/evaluate.js';
import type { AccountSnapshot, Subscription } from '../../../billing/model.js';
import { toSecond } from '../../../billing/time.js';
import { describePlan } from '../../../billing/wording.js';
import { signalSubscription } from '../../../temporal/start.js';
import { readInstallation, updateInstallation } from '../../../store/installation.js';
import { markFailed, recordNotification } from '../../../store/notifications.js';
import { recordProgress, type Drift } from '../../../store/reconciles.js';
import { installation } from '../../../store/schema.js';
import { findSubscriptions, type StoredSubscription } from '../../../store/subscriptions.js';
import type { Plan } from './plan.js';
import { inBackground, resumable } from '../../../sync/resumable.js';

export async function sweepSubscriptions(deps: RecurlyDeps, plan: Plan): Promise<void> {
  await resumable(plan.subscriptionsSince, async (since, saveCheckpoint) => {
    const reader = await readerFor(deps, 'reconcile');
    for await (const page of reader.sweep('subscriptions', { since })) {
      const drift = await comparePage(deps, plan, reader, page);
      await recordProgress(deps.db, plan.run, 'subscriptions', page.length, drift);

      const reached = page.at(-1)?.value.updatedAt?.toISOString();
      if (!reached) continue;
      saveCheckpoint(reached);
      if (plan.scope === 'import' && !plan.dryRun)
        await updateInstallation(deps.db, { importCursor: sql`greatest(${installation.importCursor}, ${reached})` });
    }
  });
}

async function comparePage(
  deps: RecurlyDeps,
  plan: Plan,
  reader: Reader,
  page: Read<recurly.Subscription>[],
): Promise<Drift[]> {
  const { db, policy } = deps;
  const installedAt = toSecond((await readInstallation(db)).installedAt);
  // All at once, so that their invoices are read in one batch.
  const snapshots = (await Promise.all(page.map((read) => buildOrMarkFailed(deps, plan, reader, read)))).flat();
  const ids = snapshots.map(({ snapshot }) => snapshot.id);
  const known = await findSubscriptions(db, 'recurly', 'id', ids);
  const drift: Drift[] = [];

  await inBackground(snapshots, async (listed) => {
    const { account, snapshot } = listed;
    const stored = known.find(({ id }) => id === snapshot.id);
    const found = { snapshot, subscription: evaluate(snapshot, policy) };
    if (stored && isOlder(snapshot, stored.snapshot)) return;

    const isNews = (stored ? changesBetween(stored, found) : changesSinceInstall(found, installedAt)).length > 0;
    if (isNews || (!stored && plan.scope !== 'import')) {
      const was = stored ? inBrief(stored.subscription) : 'unknown';
      drift.push({ subscription: snapshot.id, account, stored: was, found: inBrief(found.subscription) });
    }
    if (plan.dryRun) return;

    if (commitsItself(plan, stored)) {
      const replacements = isNews ? await findReplacements(deps, reader, listed) : [];
      await commitAndStartWorkflows(deps, [listed, ...replacements], plan.scope === 'import' ? 'import' : 'reconcile');
    } else if (isNews || JSON.stringify(stored?.snapshot.terms) !== JSON.stringify(snapshot.terms)) {
      await signalSubscription(deps.client, { provider: 'recurly', id: snapshot.id }, 'refresh', { finding: 'drift' });
    }
  });
  return drift;
}

/** An import commits the known ones too, for it may have been stopped between a commit and the start of its workflow. */
function commitsItself({ scope, commitAll }: Plan, stored: StoredSubscription | undefined): boolean {
  return !stored || commitAll || scope === 'import';
}

export function inBrief(subscription: Subscription): string {
  const { status, access, periodEndsAt } = subscription;
  return `${status}, ${describePlan(subscription)}, ${access ? 'access' : 'no access'}${periodEndsAt ? `, period ends ${periodEndsAt}` : ''}`;
}

/** One subscription that cannot be read must not hold up the rest. It is kept as a failed notification, to be replayed. */
async function buildOrMarkFailed(
  { db }: RecurlyDeps,
  { dryRun }: Plan,
  reader: Reader,
  read: Read<recurly.Subscription>,
): Promise<AccountSnapshot[]> {
  try {
    return [await buildSnapshot(db, reader, read)];
  } catch (error) {
    if (!(error instanceof Failure && error.permanent)) throw error;
    if (dryRun) return [];
    const id = String(read.value.id);
    const notification: RecurlyNotification = {
      provider: 'recurly',
      id: `listed-${id}`,
      type: 'subscription.listed',
      receivedAt: new Date(read.at).toISOString(),
      object: { kind: 'subscription', id },
      subscriptions: [],
    };
    const key = workflowIds.notification(notification);
    await recordNotification(db, key, notification);
    await markFailed(db, [key], error.message);
    return [];
  }
}
