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
 * The account's other subscriptions that give access and that the store lacks or is behind on, where an answer without
 * them could be a wrong "no": before this one stops giving access, as the webhook of its replacement may be late, and
 * when the import has yet to reach them. They must be committed with it, or before it.
 */
export async function findReplacements(
  deps: StoreDeps,
  { account, snapshot }: AccountSnapshot,
  getReader: () => Reader | Promise<Reader>,
): Promise<AccountSnapshot[]> {
  const { db, policy } = deps;
  const { access, status } = evaluate(snapshot, policy);
  // Read only now, since a sibling's commit may have changed it during the fetch.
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
  // One that cannot be read is reported by its own workflow, and must not hold up this one.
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

/** For an account that has a live subscription. A list that has yet to show this change may lack the replacement too. */
function isBehind(rows: recurly.Subscription[], { id, terms, updatedAt }: Snapshot, isStored: boolean): boolean {
  if (!rows.some(({ state }) => isLive(state))) return true;
  const own = rows.find(({ uuid }) => uuid === id);
  // Nothing says that a signup which failed is ever listed.
  if (!own) return isStored;
  return toSecond(own.updatedAt ?? 0) < updatedAt || (isLive(own.state) && own.state !== terms.state);
}
