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
import type { WorkflowCheck } from '../../workflows/messages.js';
import type { Deps } from './deps.js';
import { giveWayToNotifications } from './give-way.js';
import { inBackground } from './resumable.js';

const GROUP = 8;

/** Calls `saveCheckpoint` with the position that a later attempt can go on from. */
export async function startMissingWorkflows(
  deps: Deps,
  { run, dryRun }: WorkflowCheck,
  start: number,
  saveCheckpoint: (position: number) => void,
): Promise<void> {
  for await (const page of pagesOfSubscriptions(deps.db, ne(subscriptions.status, 'expired'), start)) {
    const missing = await withoutWorkflow(deps.client, page);
    const drift = missing.map(({ id, account, status }) => ({
      subscription: id,
      account,
      stored: status,
      found: 'its workflow is not running',
    }));
    if (run) await recordProgress(deps, run, 'subscriptions', 0, drift);
    if (!dryRun) await behindNotifications(deps, missing, (stored) => startOnItsDeadline(deps, stored));
    saveCheckpoint(page.at(-1)?.position ?? start);
  }
}

/** Each is told to fetch, and ends if its provider has no such subscription either. */
export async function endStrayWorkflows(deps: Deps): Promise<void> {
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

/** A workflow keeps its priority for life, so these cannot be started with a low one. They give way by pausing. */
async function behindNotifications<Item>(
  { db }: Deps,
  items: Item[],
  work: (item: Item) => Promise<void>,
): Promise<void> {
  for (let start = 0; start < items.length; start += GROUP) {
    await giveWayToNotifications(db);
    await inBackground(items.slice(start, start + GROUP), work);
  }
}
