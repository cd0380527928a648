/** Commits made outside a subscription's own workflow, which must therefore start the workflows that follow. */
import type { Cause } from '../billing/causes.js';
import type { AccountSnapshot } from '../billing/model.js';
import { changeAccount, type AccountChange } from '../store/account-transaction.js';
import type { AccountKey } from '../store/accounts.js';
import { commitSnapshots, type Committed } from '../store/commit-snapshots.js';
import { startDeliveries } from '../delivery/start.js';
import { signalSubscription, startLifecycle } from '../temporal/start.js';
import type { Deps } from './deps.js';

export async function commitAndStartWorkflows(
  deps: Deps,
  found: AccountSnapshot[],
  from: 'import' | 'reconcile' | 'refresh',
): Promise<void> {
  const causes: Cause[] = [{ key: from, from }];
  for (const [code, provider] of new Map(found.map(({ account, snapshot }) => [account, snapshot.provider]))) {
    const snapshots = found.filter(({ account }) => account === code).map(({ snapshot }) => ({ snapshot, causes }));
    const { committed, pendingDeliveries } = await commitSnapshots(deps, { provider, code }, snapshots);
    await Promise.all([
      ...committed.map((each) => ensureLifecycle(deps, each)),
      startDeliveries(deps, pendingDeliveries),
    ]);
  }
}

/** Makes sure that a subscription's workflow exists and knows its deadline. Only a corrected one has to fetch. */
export async function ensureLifecycle({ client }: Deps, { ref, summary, wake, corrected }: Committed): Promise<void> {
  if (corrected) await signalSubscription(client, ref, 'refresh', { finding: 'changed' });
  else if (summary.status !== 'expired')
    await startLifecycle(client, ref, { version: 1, queue: [], standing: summary, wake });
}

/** Works an account's answer out again, with no news from its provider. */
export async function recomputeAndDeliver(
  deps: Deps,
  key: AccountKey,
  announce?: AccountChange['announce'],
): Promise<void> {
  await startDeliveries(deps, (await changeAccount(deps, key, () => ({ announce }))).pendingDeliveries);
}
