import type { Cause } from '../../billing/causes.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { Failure } from '../../failure.js';
import { readInstallation } from '../../store/installation.js';
import { findSubscription } from '../../store/subscriptions.js';
import { permanentReasonOrThrow } from '../../sync/permanent.js';
import { readerFor, type RecurlyDeps } from './api/index.js';
import { freshnessFor, isFreshEnough } from './freshness.js';
import { findReplacements } from './replacements.js';
import { buildSnapshot, buildSnapshots } from './snapshot.js';

export async function fetchSubscription(deps: RecurlyDeps, id: string, causes: Cause[]): Promise<AccountSnapshot[]> {
  const stored = await findSubscription(deps.db, { provider: 'recurly', id });
  const onlyNotifications = causes.every(({ from }) => from === 'notification');
  const freshness = onlyNotifications
    ? await freshnessFor(
        deps,
        causes.map(({ key }) => key),
      )
    : undefined;
  if (stored && freshness && isFreshEnough(stored, freshness)) return [stored];

  // One that may be about to give access does not wait for a page. Nor is a page of use that is older than the store.
  const need =
    freshness?.isBacklog && stored?.subscription.access
      ? { ...freshness, notBefore: Math.max(freshness.notBefore, stored.savedAt?.getTime() ?? 0) }
      : undefined;
  const reader = await readerFor(deps, 'notification', need);
  const read = await reader.subscription({ id: stored?.shortId ?? undefined, uuid: id });
  if (!read) {
    const missing = new Failure('missing', `Recurly has no subscription ${id}.`);
    if (stored?.status !== 'future') throw missing;
    // Recurly deletes a subscription that is canceled before it starts. It gave no access, so none is lost.
    permanentReasonOrThrow(missing, deps.policy);
    const { account, snapshot } = stored;
    const fetchedAt = new Date((await readInstallation(deps.db)).now).toISOString();
    const terms = { ...snapshot.terms, state: 'expired', endCause: 'canceled' } as const;
    return [{ account, snapshot: { ...snapshot, terms, fetchedAt } }];
  }
  const own = await buildSnapshot(deps, reader, read);
  return [own, ...(await findReplacements(deps, own, () => readerFor(deps, 'notification')))];
}

/** Someone is waiting, so it goes ahead of all background work. */
export async function fetchAccount(deps: RecurlyDeps, code: string): Promise<AccountSnapshot[]> {
  const reader = await readerFor(deps, 'refresh');
  return buildSnapshots(deps, reader, await reader.subscriptionsOf(code));
}
