/** Commits that are made outside a subscription's own workflow. They must start the workflows that follow themselves. */
import type { Cause } from '../billing/causes.js';
import type { AccountSnapshot } from '../billing/model.js';
import { commitSnapshots, type Committed } from '../store/commit-snapshots.js';
import { signalSubscription, startLifecycle } from '../temporal/start.js';
import type { Deps } from './deps.js';
import { forEachConcurrently } from '../temporal/long-activity.js';

/** Someone is waiting for a refresh, however large the account is. `checkWorkflows` starts the remaining workflows. */
const MOST_STARTED_BY_REFRESH = 10;

export async function commitAndStartWorkflows(
  deps: Deps,
  found: AccountSnapshot[],
  from: 'import' | 'reconcile' | 'refresh',
): Promise<void> {
  const [first] = found;
  if (!first) return;
  const causes: Cause[] = [{ key: from, from }];
  const snapshots = found.map((each) => ({ ...each, causes }));
  const { committed } = await commitSnapshots(deps, first.snapshot.provider, snapshots);

  const live = committed.filter(({ outcome, summary }) => outcome === 'corrected' || summary.status !== 'expired');
  const having = (outcome: Committed['outcome']): Committed[] => live.filter((each) => each.outcome === outcome);
  const due = {
    // The workflows of new subscriptions are started after the import has finished.
    import: having('corrected'),
    reconcile: [...having('corrected'), ...having('added')],
    refresh: [...having('corrected'), ...having('added'), ...having('unchanged')].slice(0, MOST_STARTED_BY_REFRESH),
  }[from];
  await forEachConcurrently(due, (each) => ensureLifecycle(deps, each));
}

/** Makes sure that a subscription's workflow exists and knows its deadline. Only a corrected subscription is fetched. */
export async function ensureLifecycle({ client }: Deps, { ref, summary, wake, outcome }: Committed): Promise<void> {
  if (outcome === 'corrected') await signalSubscription(client, ref, 'refresh', { finding: 'changed' });
  else if (summary.status !== 'expired')
    await startLifecycle(client, ref, { version: 1, queue: [], standing: summary, wake });
}
