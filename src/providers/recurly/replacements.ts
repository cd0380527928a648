import { evaluate } from '../../billing/evaluate.js';
import type { AccountSnapshot, Snapshot } from '../../billing/model.js';
import { toSecond } from '../../billing/time.js';
import type { StoreDeps } from '../../store/account-transaction.js';
import { readInstallation } from '../../store/installation.js';
import { findSubscription, subscriptionsOf } from '../../store/subscriptions.js';
import type { AnySubscription } from './api/app-stores.js';
import type { Read } from './api/batches.js';
import type { Reader } from './api/reader.js';
import { confirmDenials, givesAccess, incompleteList, isLive, mayGiveAccessAgain } from './confirm.js';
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
  if (!stops && stored) return [];
  const { importedAt, sellsInApps, appStoresDue } = await readInstallation(db);
  if (!stops && importedAt) return [];

  // After an upgrade, nothing is known of the app stores until a reconcile has read them.
  const maySellInApps = sellsInApps || appStoresDue;
  const reader = await getReader();
  const hasLive = stops ? await reader.hasLiveSubscription(account) : undefined;
  if (hasLive === false && !maySellInApps) return [];
  const { inApp } = snapshot.terms;
  const onWeb = hasLive === false && inApp ? [] : await reader.subscriptionsOf(account);
  // Recurly does not say whether `has_live_subscription` counts app-store subscriptions.
  const isUnexplained = (reads: Read<AnySubscription>[] | null): boolean =>
    hasLive === true && !reads?.some(({ value }) => isLive(value.state));
  const inApps = maySellInApps || isUnexplained(onWeb) ? await reader.appStores.subscriptionsOf(account) : [];
  const listed: Read<AnySubscription>[] = [...(onWeb ?? []), ...(inApps ?? [])];
  // No GET tells whether an account has a live app-store subscription. So on a site that sells in apps, the list must
  // be up to date even for an account that has nothing live on the web.
  const ownList = stops && (hasLive === true || maySellInApps) ? (inApp ? inApps : onWeb) : null;
  if (isUnexplained(listed) || (ownList && isBehind(ownList, snapshot, stored !== undefined)))
    throw incompleteList("the account's subscriptions");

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
  const confirmed = await confirmDenials(deps, reader, snapshots, (other) => losesAll && mayGiveAccessAgain(other));
  return confirmed.filter((other) => other.account === account && givesAccess(deps, other));
}

/** A list that does not show this subscription's change yet may lack its replacement too. */
function isBehind(listed: Read<AnySubscription>[], { id, terms, updatedAt }: Snapshot, isStored: boolean): boolean {
  const own = listed.find(({ value }) => value.uuid === id)?.value;
  // Nothing says that a signup which failed is ever listed.
  if (!own) return isStored;
  return toSecond(own.updatedAt ?? 0) < updatedAt || (isLive(own.state) && own.state !== terms.state);
}
