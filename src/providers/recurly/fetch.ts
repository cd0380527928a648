import type { Cause } from '../../billing/causes.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { Failure } from '../../runtime/failure.js';
import { readInstallation } from '../../store/installation.js';
import { findSubscription, subscriptionsOf } from '../../store/subscriptions.js';
import { permanentReasonOrThrow } from '../permanent.js';
import { readerFor, type RecurlyDeps } from './api/index.js';
import { confirmDenials, givesAccess, incompleteList, isLive } from './confirm.js';
import { freshnessFor, isFreshEnough } from './freshness.js';
import { findReplacements } from './replacements.js';
import { buildSnapshot, buildSnapshots } from './snapshot.js';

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
  const read = await reader.subscription({ id: stored?.shortId ?? undefined, uuid: id }, notified?.ownChangeAt);
  const afterDrift = causes.some(({ from }) => from === 'reconcile');
  const listed = read ? [await buildSnapshot(deps, reader, { ...read, afterDrift })] : [];
  const [own] = await confirmDenials(deps, reader, listed, () => stored?.status !== 'expired');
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
  return [own, ...(await findReplacements(deps, own, () => readerFor(deps, 'notification')))];
}

/** Someone is waiting for this fetch, so its requests go ahead of all background work. */
export async function fetchAccount(deps: RecurlyDeps, code: string): Promise<AccountSnapshot[]> {
  const reader = await readerFor(deps, 'refresh');
  const listed = await reader.subscriptionsOf(code);
  if (!listed) return [];
  const stored = await subscriptionsOf(deps.db, { provider: 'recurly', code });
  const listedIds = new Set(listed.map(({ value }) => value.uuid));
  const unlisted = await Promise.all(
    stored
      .filter(({ id, status }) => isLive(status) && !listedIds.has(id))
      .map(({ id, shortId }) => reader.subscription({ id: shortId ?? undefined, uuid: id })),
  );
  const found = await buildSnapshots(deps, reader, [...listed, ...unlisted.filter((read) => read !== null)]);

  const giving = new Set(stored.filter(({ subscription }) => subscription.access).map(({ id }) => id));
  const deniesAll = !found.some((each) => givesAccess(deps, each));
  const confirmed = await confirmDenials(
    deps,
    reader,
    found,
    ({ snapshot }) => giving.has(snapshot.id) || (deniesAll && isLive(snapshot.terms.state)),
  );
  if (!confirmed.some(({ snapshot }) => isLive(snapshot.terms.state)) && (await reader.hasLiveSubscription(code)))
    throw incompleteList("the account's subscriptions");
  const stopping = confirmed.find((each) => giving.has(each.snapshot.id) && !givesAccess(deps, each));
  return [...confirmed, ...(stopping ? await findReplacements(deps, stopping, () => reader) : [])];
}
