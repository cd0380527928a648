/** Commits that happen outside a subscription's own workflow: the import, an account's refresh, and replacements. */
import type { Cause } from '../../workflows/messages.js';
import type { Deps } from './deps.js';
import { commitSnapshots, type Committed } from '../store/commit-snapshots.js';
import type { AccountSnapshot } from '../billing/model.js';
import { recomputeAccess, type Announcement } from '../store/recompute-access.js';
import { signalSubscription, startDeliveryWorkflows, startLifecycle } from '../temporal/start.js';
import { lockAccount, type AccountKey } from '../store/accounts.js';
import { findDeliveries, untriedDeliveries } from '../store/deliveries.js';

export async function adopt(
  deps: Deps,
  snapshots: AccountSnapshot[],
  from: 'import' | 'reconcile' | 'refresh',
): Promise<void> {
  const causes: Cause[] = [{ key: from, from }];
  for (const code of new Set(snapshots.map(({ account }) => account))) {
    const key: AccountKey = { provider: 'recurly', code };
    const offers = snapshots.filter(({ account }) => account === code).map(({ snapshot }) => ({ snapshot, causes }));
    const committed = await commitSnapshots(deps, key, offers);
    await Promise.all([...committed.map((each) => ensureLifecycle(deps, each)), deliverChangesOf(deps, key)]);
  }
}

/** Makes sure that a subscription's workflow exists and knows its deadline. Only a corrected one has to fetch. */
export async function ensureLifecycle({ client }: Deps, { ref, standing, wake, corrected }: Committed): Promise<void> {
  if (corrected) await signalSubscription(client, ref, 'refresh', { finding: 'changed' });
  else if (standing.status !== 'expired') await startLifecycle(client, ref, { version: 1, queue: [], standing, wake });
}

/** Works an account's answer out again, with no news from its provider. */
export async function recomputeAndDeliver(
  deps: Deps,
  account: AccountKey,
  announce?: Announcement['announce'],
): Promise<void> {
  await deps.db.transaction(async (tx) => recomputeAccess(tx, deps, await lockAccount(tx, account), { announce }));
  await deliverChangesOf(deps, account);
}

async function deliverChangesOf({ db, client, sealer }: Deps, account: AccountKey): Promise<void> {
  const ids = await untriedDeliveries(db, account);
  if (ids.length > 0) await startDeliveryWorkflows(client, sealer, await findDeliveries(db, ids));
}
