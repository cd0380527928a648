import type { Snapshot } from '../src/billing/model.js';
import { commitSnapshots, keepLastAnswer, type Committed } from '../src/store/commit-snapshots.js';
import { markDone, markFailed } from '../src/store/notifications.js';
import { ensureLifecycle } from '../src/sync/commit.js';
import { permanentReasonOrThrow } from '../src/sync/permanent.js';
import type { AccountRef, Carried, Cause, SubscriptionRef } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

/** What the provider says of a subscription. With nothing, `failure` says why, unless it is only too early to tell. */
export type Fetched =
  { account: AccountRef; snapshot: Snapshot; replacements: Snapshot[] } | { failure: string | null };

/** What to show, when to wake, and what to deliver. */
export type Outcome = Pick<Carried, 'standing' | 'wake'> & { pendingDeliveries: string[] };

export async function fetchSnapshot(deps: ActivityDeps, ref: SubscriptionRef, causes: Cause[]): Promise<Fetched> {
  try {
    const [own, ...others] = await deps.providers[ref.provider].snapshots(ref.id, causes);
    if (!own) return { failure: null };
    const account = deps.sealer.toAccountRef(ref.provider, own.account);
    return { account, snapshot: own.snapshot, replacements: others.map(({ snapshot }) => snapshot) };
  } catch (error) {
    return { failure: permanentReasonOrThrow(error, deps.policy) };
  }
}

/** Safe to repeat: the second time finds no difference, and returns the account's deliveries again. */
export async function commit(
  deps: ActivityDeps,
  ref: SubscriptionRef,
  fetched: Fetched,
  causes: Cause[],
): Promise<Outcome> {
  const notifications = causes.filter(({ from }) => from === 'notification').map(({ key }) => key);
  if ('failure' in fetched) {
    await (fetched.failure ? markFailed(deps.db, notifications, fetched.failure) : markDone(deps.db, notifications));
    return outcomeOf(await keepLastAnswer(deps, ref, causes, fetched.failure), []);
  }

  const account = { provider: ref.provider, code: deps.sealer.accountCode(fetched.account) };
  const { committed, pendingDeliveries } = await commitSnapshots(deps, account, [
    { snapshot: fetched.snapshot, causes },
    ...fetched.replacements.map((snapshot) => ({ snapshot, causes: [] })),
  ]);
  const [own, ...replacements] = committed;
  await Promise.all(replacements.map((replacement) => ensureLifecycle(deps, replacement)));

  for (const { receivedAt } of await markDone(deps.db, notifications)) {
    deps.observeCommit(ref.provider, (Date.now() - receivedAt.getTime()) / 1000);
  }
  return outcomeOf(own, pendingDeliveries);
}

function outcomeOf(own: Committed | undefined, pendingDeliveries: string[]): Outcome {
  return { standing: own?.summary ?? null, wake: own?.wake ?? null, pendingDeliveries };
}
