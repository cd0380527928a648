import type { Cause } from '../../billing/causes.js';
import { isPaidCycle } from '../../billing/invoices.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { Failure } from '../../failure.js';
import { readInstallation } from '../../store/installation.js';
import { allRecordedBefore } from '../../store/notifications.js';
import { findSubscription, type StoredSubscription } from '../../store/subscriptions.js';
import { permanentReasonOrThrow } from '../../sync/permanent.js';
import { readerFor, type RecurlyDeps } from './api/index.js';
import { buildAccountSnapshots, buildSnapshot, findReplacements } from './snapshot.js';

export async function fetchSubscription(deps: RecurlyDeps, id: string, causes: Cause[]): Promise<AccountSnapshot[]> {
  const stored = await findSubscription(deps.db, { provider: 'recurly', id });
  if (stored && (await isAnswered(deps, stored, causes))) return [stored];

  const reader = await readerFor(deps, 'notification');
  const read = await reader.subscription({ id: stored?.shortId ?? undefined, uuid: id });
  if (!read) {
    const missing = new Failure('missing', `Recurly has no subscription ${id}.`);
    if (stored?.status !== 'future') throw missing;
    // Recurly deletes a subscription that is canceled before it starts. It gave no access, so none is lost.
    permanentReasonOrThrow(missing, deps.policy);
    const { account, snapshot } = stored;
    const fetchedAt = new Date((await readInstallation(deps.db)).now).toISOString();
    return [{ account, snapshot: { ...snapshot, terms: { ...snapshot.terms, state: 'expired' }, fetchedAt } }];
  }
  const own = await buildSnapshot(deps.db, reader, read);
  return [own, ...(await findReplacements(deps, reader, own))];
}

/** Someone is waiting, so it goes ahead of all background work. */
export async function fetchAccount(deps: RecurlyDeps, code: string): Promise<AccountSnapshot[]> {
  return buildAccountSnapshots(deps.db, await readerFor(deps, 'refresh'), code);
}

/**
 * A fetch that began after a notification was recorded has seen the change, however late its signal comes. So a
 * renewal's four notifications can share one. That holds only where no invoice heard of since could matter.
 */
async function isAnswered({ db }: RecurlyDeps, { snapshot }: StoredSubscription, causes: Cause[]): Promise<boolean> {
  const latest = snapshot.invoices.at(-1);
  if (!latest || !isPaidCycle(latest) || causes.some(({ from }) => from !== 'notification')) return false;
  const ids = causes.map(({ key }) => key);
  return allRecordedBefore(db, ids, snapshot.fetchedAt);
}
