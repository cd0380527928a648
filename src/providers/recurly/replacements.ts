import { evaluate } from '../../billing/evaluate.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { toSecond } from '../../billing/time.js';
import type { StoreDeps } from '../../store/account-transaction.js';
import { readInstallation } from '../../store/installation.js';
import { findSubscription, subscriptionsOf } from '../../store/subscriptions.js';
import type { Reader } from './api/reader.js';
import { buildSnapshots } from './snapshot.js';

/**
 * The account's other subscriptions that give access and that the store lacks or is behind on, where an answer without
 * them could be a wrong "no": before this one stops giving access, as the webhook of its replacement may be late, and
 * when the import has yet to reach them. They must be committed with it, or before it.
 */
export async function findReplacements(
  { db, sealer, policy }: StoreDeps,
  { account, snapshot }: AccountSnapshot,
  getReader: () => Reader | Promise<Reader>,
): Promise<AccountSnapshot[]> {
  const { access, status } = evaluate(snapshot, policy);
  // Read only now, since a sibling's commit may have changed it during the fetch.
  const stored = await findSubscription(db, snapshot);
  const stops = !access && (stored?.subscription.access ?? status !== 'future');
  if (!stops && (stored || (await readInstallation(db)).importedAt)) return [];

  const reader = await getReader();
  const listed = await reader.subscriptionsOf(account);
  const siblings = await subscriptionsOf(db, { provider: 'recurly', code: account });
  const giving = new Map(
    siblings.filter((each) => each.subscription.access).map((each) => [each.id, each.snapshot.updatedAt]),
  );
  const others = listed.filter(
    ({ value: { uuid, updatedAt } }) => uuid !== snapshot.id && giving.get(String(uuid)) !== toSecond(updatedAt ?? 0),
  );
  // One that cannot be read is reported by its own workflow, and must not hold up this one.
  const snapshots = await buildSnapshots({ db, sealer }, reader, others, () => undefined);
  return snapshots.filter((other) => other.account === account && evaluate(other.snapshot, policy).access);
}
