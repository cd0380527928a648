/** Compares the store with Temporal: each live subscription has a running workflow, and nothing else has. */
import { ne } from 'drizzle-orm';
import { providers } from '../billing/model.js';
import { nextWake } from '../billing/wake.js';
import { summarize } from '../store/commit-snapshots.js';
import { recordProgress } from '../store/reconciles.js';
import { subscriptions } from '../store/schema.js';
import { findSubscriptions, pagesOfSubscriptions, type StoredSubscription } from '../store/subscriptions.js';
import { runningSubscriptions, withoutWorkflow } from '../temporal/lifecycles.js';
import { signalSubscription, startLifecycle } from '../temporal/start.js';
import type { Deps } from '../delivery/deps.js';
import type { Job } from './job.js';
import { forEachConcurrently } from '../temporal/long-activity.js';

const GROUP = 8;

interface Input {
  /** The reconcile whose drift shows the workflows that were missing. */
  run?: string;
  dryRun?: boolean;
}

export const checkWorkflows: Job<number, Input> = {
  name: 'check-workflows',
  summary: 'Give each live subscription a running workflow',
  command: () => 'billhook reconcile --full',
  async step(deps, after = 0, { input }) {
    for await (const page of pagesOfSubscriptions(deps.db, ne(subscriptions.status, 'expired'), after)) {
      const missing = await withoutWorkflow(deps.client, page);
      const drift = missing.map(({ id, account, status }) => ({
        subscription: id,
        account,
        stored: status,
        found: 'its workflow is not running',
      }));
      if (input?.run) await recordProgress(deps, input.run, 'subscriptions', 0, drift);
      if (!input?.dryRun) await behindNotifications(deps, missing, (stored) => startOnItsDeadline(deps, stored));
      return { next: page.at(-1)?.position, progress: { text: 'Starting the workflows that are missing' } };
    }
    if (!input?.dryRun) await endStrayWorkflows(deps);
    return { progress: { text: 'Checked', share: 1 } };
  },
};

/** A workflow whose subscription is not in the store is told to fetch. It ends if its provider has no such subscription either. */
async function endStrayWorkflows(deps: Deps): Promise<void> {
  for (const provider of providers) {
    for await (const ids of runningSubscriptions(deps.client, provider)) {
      const stored = new Set((await findSubscriptions(deps.db, provider, 'id', ids)).map(({ id }) => id));
      await behindNotifications(
        deps,
        ids.filter((id) => !stored.has(id)),
        (id) => signalSubscription(deps.client, { provider, id }, 'refresh', { finding: 'drift' }),
      );
    }
  }
}

function startOnItsDeadline(
  deps: Deps,
  { provider, id, account, snapshot, subscription }: StoredSubscription,
): Promise<void> {
  const wake = nextWake(snapshot, deps.policy, Date.now());
  return startLifecycle(
    deps.client,
    { provider, id },
    { version: 1, queue: [], standing: summarize(deps, account, subscription), wake },
  );
}

/** A workflow keeps its priority for life, so a subscription's cannot be started with a low one. The job pauses instead. */
async function behindNotifications<Item>(
  { backlog }: Deps,
  items: Item[],
  work: (item: Item) => Promise<void>,
): Promise<void> {
  for (let start = 0; start < items.length; start += GROUP) {
    await backlog.giveWay();
    await forEachConcurrently(items.slice(start, start + GROUP), work);
  }
}
