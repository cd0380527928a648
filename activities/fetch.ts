import type { AccountRef, Cause, SubscriptionRef } from '../workflows/messages.js';
import type { Deps } from '../src/sync/deps.js';
import { Failure } from '../src/failure.js';
import { permanentReasonOrThrow } from '../src/sync/permanent.js';
import { foldSubscription } from '../src/providers/rebatepay/snapshot.js';
import { readerFor } from '../src/providers/recurly/api/index.js';
import { findReplacements, buildSnapshot } from '../src/providers/recurly/snapshot.js';
import { isPaidCycle } from '../src/billing/invoices.js';
import type { AccountSnapshot, Snapshot } from '../src/billing/model.js';
import { readInstallation } from '../src/store/installation.js';
import { allRecordedBefore } from '../src/store/notifications.js';
import { findSubscription, type StoredSubscription } from '../src/store/subscriptions.js';

/** The provider's word on a subscription. With none, `failure` says why, unless it is only too early to tell. */
export type Fetched =
  { account: AccountRef; snapshot: Snapshot; replacements: Snapshot[] } | { failure: string | null };

export async function fetchSnapshot(deps: Deps, ref: SubscriptionRef, causes: Cause[]): Promise<Fetched> {
  try {
    const [own, ...others] = await (ref.provider === 'recurly'
      ? askRecurly(deps, ref, causes)
      : foldSubscription(deps, ref.id));
    if (!own) return { failure: null };
    return {
      account: deps.sealer.toAccountRef(ref.provider, own.account),
      snapshot: own.snapshot,
      replacements: others.map(({ snapshot }) => snapshot),
    };
  } catch (error) {
    return { failure: permanentReasonOrThrow(error, deps.policy) };
  }
}

/**
 * A fetch that began after a notification was recorded has seen what it tells of, however late its signal comes. So
 * a renewal's four notifications can share one. That holds only where no invoice heard of since could matter.
 */
async function isAnswered({ db }: Deps, { snapshot }: StoredSubscription, causes: Cause[]): Promise<boolean> {
  const latest = snapshot.invoices.at(-1);
  if (!latest || !isPaidCycle(latest) || causes.some(({ from }) => from !== 'notification')) return false;
  return allRecordedBefore(
    db,
    causes.map(({ key }) => key),
    snapshot.fetchedAt,
  );
}

async function askRecurly(deps: Deps, ref: SubscriptionRef, causes: Cause[]): Promise<AccountSnapshot[]> {
  const stored = await findSubscription(deps.db, ref);
  if (stored && (await isAnswered(deps, stored, causes))) return [stored];

  const reader = await readerFor(deps, 'notification');
  const read = await reader.subscription({ id: stored?.shortId ?? undefined, uuid: ref.id });
  if (!read) {
    const missing = new Failure('missing', `Recurly has no subscription ${ref.id}.`);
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
