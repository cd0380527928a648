import type { Cause } from '../../billing/causes.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { commitAndStartWorkflows } from '../../delivery/commit.js';
import { Failure } from '../../runtime/failure.js';
import { readInstallation } from '../../store/installation.js';
import {
  findSubscription,
  findSubscriptions,
  subscriptionsOf,
  type StoredSubscription,
} from '../../store/subscriptions.js';
import { permanentReasonOrThrow } from '../permanent.js';
import { type AnySubscription } from './api/app-stores.js';
import type { Read } from './api/batches.js';
import { readerFor, type RecurlyDeps } from './api/index.js';
import type { Reader } from './api/reader.js';
import { confirmDenials, givesAccess, incompleteList, isLive, mayGiveAccessAgain } from './confirm.js';
import { freshnessFor, isFreshEnough } from './freshness.js';
import { recordLatePayments, withDoubts } from './lost-webhooks.js';
import { findReplacements } from './replacements.js';
import { buildSnapshot, buildSnapshots } from './snapshot.js';
import { recordUnreadable } from './unreadable.js';

export async function fetchSubscription(deps: RecurlyDeps, id: string, causes: Cause[]): Promise<AccountSnapshot[]> {
  const stored = await findSubscription(deps.db, { provider: 'recurly', id });
  const keys = causes.filter(({ from }) => from === 'notification').map(({ key }) => key);
  const notified = keys.length > 0 ? await freshnessFor(deps, keys) : undefined;
  const freshness = keys.length === causes.length ? notified : undefined;
  if (stored && freshness && isFreshEnough(stored, freshness)) return [stored];

  // A subscription that may be about to give access does not wait for a page. A page that was read before the stored
  // snapshot was saved is of no use.
  const need =
    freshness?.isBacklog && stored?.subscription.access
      ? { ...freshness, notBefore: Math.max(freshness.notBefore, stored.savedAt?.getTime() ?? 0) }
      : undefined;
  const reader = await readerFor(deps, 'notification', need);
  const isInApp = stored ? stored.snapshot.terms.inApp !== undefined : notified?.isInApp;
  const onWeb = isInApp
    ? null
    : await reader.subscription({ id: stored?.shortId ?? undefined, uuid: id }, notified?.ownChangeAt);
  // An operator's signal for an unknown subscription does not say where it was bought.
  const read: Read<AnySubscription> | null =
    onWeb ?? ((isInApp ?? true) ? await reader.appStores.subscription(id) : null);
  const afterDrift = causes.some(({ from }) => from === 'reconcile');
  const keepsPlan = causes.every(({ from }) => from === 'notification' || from === 'timer');
  const listed = read ? [await buildSnapshot(deps, reader, { ...read, afterDrift, keepsPlan })] : [];
  // An app-store subscription was read by a GET already.
  const [own] = await confirmDenials(deps, reader, listed, () => onWeb !== null && stored?.status !== 'expired');
  if (!own) {
    const missing = new Failure('missing', `Recurly has no subscription ${id}.`);
    if (stored?.status !== 'future') throw missing;
    // Recurly deletes a subscription that is canceled before it starts. It gave no access, so none is lost.
    permanentReasonOrThrow(missing, deps.policy);
    const { account, snapshot } = stored;
    const fetchedAt = new Date((await readInstallation(deps.db)).now).toISOString();
    const terms = { ...snapshot.terms, state: 'expired', endCause: 'canceled' } as const;
    return [{ account, snapshot: { ...snapshot, terms, fetchedAt } }];
  }
  const found = [own, ...(await findReplacements(deps, own, () => readerFor(deps, 'notification')))];
  // The workflow commits only one account, so the replacements in other accounts are committed before it does.
  if (found.length > 1 || (stored && stored.account !== own.account))
    await commitAndStartWorkflows(deps, await replacementsInOldAccounts(deps, found), 'refresh');
  return found;
}

/** The account's subscriptions, and the replacements in any account that one of them has moved from. */
export async function fetchAccount(deps: RecurlyDeps, code: string): Promise<AccountSnapshot[]> {
  const found = await readAccount(deps, code);
  await recordLatePayments(deps, await readerFor(deps, 'refresh'), found);
  return [...found, ...(await replacementsInOldAccounts(deps, found))];
}

/**
 * Committing a subscription that has moved takes it from its old account. Finds the subscriptions that give each such
 * account access now, and that must be committed with `found` or before it.
 */
export async function replacementsInOldAccounts(
  deps: RecurlyDeps,
  found: AccountSnapshot[],
): Promise<AccountSnapshot[]> {
  const owners = new Map<string, string>();
  const replacements: AccountSnapshot[] = [];
  // A replacement may itself have moved from yet another account.
  for (let latest = found; latest.length > 0;) {
    for (const { account, snapshot } of latest) owners.set(snapshot.id, account);
    const stored = await findSubscriptions(
      deps.db,
      'recurly',
      'id',
      latest.map(({ snapshot }) => snapshot.id),
    );
    const moved = stored.filter(({ id, account, subscription }) => subscription.access && owners.get(id) !== account);
    latest = [];
    for (const code of new Set(moved.map(({ account }) => account))) {
      const others = (await readAccount(deps, code)).filter(({ snapshot }) => !owners.has(snapshot.id));
      latest.push(...others.filter((each) => each.account === code && givesAccess(deps, each)));
    }
    replacements.push(...latest);
  }
  return replacements;
}

/** Someone may be waiting for this read, so its requests go ahead of all background work. */
async function readAccount(deps: RecurlyDeps, code: string): Promise<AccountSnapshot[]> {
  const reader = await readerFor(deps, 'refresh');
  const listed = await reader.subscriptionsOf(code);
  if (!listed) return [];
  const stored = await subscriptionsOf(deps.db, { provider: 'recurly', code });
  const storedOnWeb = stored.filter(({ snapshot }) => !snapshot.terms.inApp);
  const found = await buildSnapshots(deps, reader, withDoubts(await withUnlisted(reader, listed, storedOnWeb), stored));

  // Before a no, ask about app stores on any site, since this may be the site's first purchase in an app.
  const { sellsInApps, appStoresDue } = await readInstallation(deps.db);
  if (sellsInApps || appStoresDue || !found.some((each) => givesAccess(deps, each))) {
    const storedInApps = stored.filter(({ snapshot }) => snapshot.terms.inApp);
    const reads = await withUnlisted(reader, (await reader.appStores.subscriptionsOf(code)) ?? [], storedInApps);
    found.push(
      ...(await buildSnapshots(deps, reader, reads, (read, { message }) => recordUnreadable(deps.db, read, message))),
    );
  }

  const giving = new Set(stored.filter(({ subscription }) => subscription.access).map(({ id }) => id));
  const deniesAll = !found.some((each) => each.account === code && givesAccess(deps, each));
  const confirmed = await confirmDenials(
    deps,
    reader,
    found,
    (each) => giving.has(each.snapshot.id) || (deniesAll && mayGiveAccessAgain(each)),
  );
  if (!confirmed.some(({ snapshot }) => isLive(snapshot.terms.state)) && (await reader.hasLiveSubscription(code)))
    throw incompleteList("the account's subscriptions");
  const stopping = confirmed.find((each) => giving.has(each.snapshot.id) && !givesAccess(deps, each));
  return [...confirmed, ...(stopping ? await findReplacements(deps, stopping, () => reader) : [])];
}

/** Adds the live subscriptions that the store has and the list left out. */
async function withUnlisted(
  reader: Reader,
  listed: Read<AnySubscription>[],
  stored: StoredSubscription[],
): Promise<Read<AnySubscription>[]> {
  const listedIds = new Set(listed.map(({ value }) => value.uuid));
  const unlisted = await Promise.all(
    stored
      .filter(({ id, status }) => isLive(status) && !listedIds.has(id))
      .map(({ snapshot }) => reader.reread(snapshot)),
  );
  return [...listed, ...unlisted.filter((read) => read !== null)];
}
