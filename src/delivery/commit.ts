/** Commits made outside a subscription's own workflow, which must therefore start the workflows that follow. */
import type { Cause } from '../billing/causes.js';
import type { AccountSnapshot } from '../billing/model.js';
import { changeAccounts } from '../store/account-transaction.js';
import type { AccountKey } from '../store/accounts.js';
import { commitSnapshots, type Committed } from '../store/commit-snapshots.js';
import { startDeliveries } from './start.js';
import { signalSubscription, startLifecycle } from '../temporal/start.js';
import type { Deps } from './deps.js';
import { forEachConcurrently } from '../temporal/long-activity.js';

/** Someone waits for a refresh, however large the account. `checkWorkflows` starts any that it leaves. */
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
  const { committed, pendingDeliveries } = await commitSnapshots(deps, first.snapshot.provider, snapshots);
  await startDeliveries(deps, pendingDeliveries);

  const having = (outcome: Committed['outcome']): Committed[] =>
    committed.filter(
      (each) => each.outcome === outcome && (outcome === 'corrected' || each.summary.status !== 'expired'),
    );
  const due = {
    // Its workflows are started once it has finished.
    import: having('corrected'),
    reconcile: [...having('corrected'), ...having('added')],
    refresh: [...having('corrected'), ...having('added'), ...having('unchanged')].slice(0, MOST_STARTED_BY_REFRESH),
  }[from];
  await forEachConcurrently(due, (each) => ensureLifecycle(deps, each));
}

/** Makes sure that a subscription's workflow exists and knows its deadline. Only a corrected one has to fetch. */
export async function ensureLifecycle({ client }: Deps, { ref, summary, wake, outcome }: Committed): Promise<void> {
  if (outcome === 'corrected') await signalSubscription(client, ref, 'refresh', { finding: 'changed' });
  else if (summary.status !== 'expired')
    await startLifecycle(client, ref, { version: 1, queue: [], standing: summary, wake });
}

/** Works an account's answer out again, with no news from its provider. */
export async function recomputeAndDeliver(deps: Deps, { provider, code }: AccountKey): Promise<void> {
  const { pendingDeliveries } = await changeAccounts(deps, provider, [code], () => ({ changes: new Map() }));
  await startDeliveries(deps, pendingDeliveries);
}
