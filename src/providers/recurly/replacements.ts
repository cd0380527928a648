import type recurly from 'recurly';
import { evaluate } from '../../billing/evaluate.js';
import type { AccountSnapshot, Snapshot } from '../../billing/model.js';
import { toSecond } from '../../billing/time.js';
import type { StoreDeps } from '../../store/account-transaction.js';
import { readInstallation } from '../../store/installation.js';
import { findSubscription, subscriptionsOf } from '../../store/subscriptions.js';
import type { Reader } from './api/reader.js';
import { confirmDenials, givesAccess, incompleteList, isLive } from './confirm.js';
import { buildSnapshots } from './snapshot.js';

/**
 * Finds the account's other subscriptions that give access, and that are missing or out of date in the store. Without
 * them the answer could be a wrong "no" in two cases: this subscription stops giving access and its replacement's
 * webhook is late, or the import has not reached them yet. They must be committed with this subscription, or before it.
 */
export async function findReplacements(
  deps: StoreDeps,
  { account, snapshot }: AccountSnapshot,
  getReader: () => Reader | Promise<Reader>,
): Promise<AccountSnapshot[]> {
  const { db, policy } = deps;
  const { access, status } = evaluate(snapshot, policy);
  // Read the stored row after the fetch, because a sibling's commit may have changed it meanwhile.
  const stored = await findSubscription(db, snapshot);
  const stops = !access && (stored?.subscription.access ?? status !== 'future');
  if (!stops && (stored || (await readInstallation(db)).importedAt)) return [];

  const reader = await getReader();
  const hasLive = stops ? await reader.hasLiveSubscription(account) : undefined;
  if (hasLive === false) return [];
  const listed = (await reader.subscriptionsOf(account)) ?? [];
  const rows = listed.map(({ value }) => value);
  if (hasLive && isBehind(rows, snapshot, stored !== undefined)) throw incompleteList("the account's subscriptions");

  const siblings = await subscriptionsOf(db, { provider: 'recurly', code: account });
  const giving = new Map(
    siblings.filter((each) => each.subscription.access).map((each) => [each.id, each.snapshot.updatedAt]),
  );
  giving.delete(snapshot.id);
  const others = listed.filter(
    ({ value: { uuid, updatedAt } }) => uuid !== snapshot.id && giving.get(String(uuid)) !== toSecond(updatedAt ?? 0),
  );
  // An unreadable sibling is reported by its own workflow, and must not hold up this subscription.
  const snapshots = await buildSnapshots(deps, reader, others, () => undefined);
  const losesAll = stops && giving.size === 0 && !snapshots.some((other) => givesAccess(deps, other));
  const confirmed = await confirmDenials(
    deps,
    reader,
    snapshots,
    (other) => losesAll && isLive(other.snapshot.terms.state),
  );
  return confirmed.filter((other) => other.account === account && givesAccess(deps, other));
}

/**
 * Whether the list of an account with a live subscription is out of date. A list that does not show this subscription's
 * change yet may lack its replacement too.
 */
function isBehind(rows: recurly.Subscription[], { id, terms, updatedAt }: Snapshot, isStored: boolean): boolean {
  if (!rows.some(({ state }) => isLive(state))) return true;
  const own = rows.find(({ uuid }) => uuid === id);
  // Nothing says that a signup which failed is ever listed.
  if (!own) return isStored;
  return toSecond(own.updatedAt ?? 0) < updatedAt || (isLive(own.state) && own.state !== terms.state);
}
