import type { Snapshot } from '../src/billing/model.js';
import { commitSnapshots, keepLastAnswer, type Committed } from '../src/store/commit-snapshots.js';
import { findErased } from '../src/store/erased.js';
import { markCommitted, markFailed } from '../src/store/notifications.js';
import { commitAndStartWorkflows, ensureLifecycle } from '../src/delivery/commit.js';
import { permanentReasonOrThrow } from '../src/providers/permanent.js';
import type { AccountRef, Carried, Cause, SubscriptionRef } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

/** The result of a fetch. Without a snapshot, `failure` gives the reason, or is null if there is nothing to commit yet. */
export type Fetched =
  { account: AccountRef; snapshot: Snapshot; replacements: Snapshot[] } | { failure: string | null };

/**
 * The result of a commit. The subscription's summary is under the key `standing`, which histories store. `isUnknown`
 * means that neither the provider nor the store has the subscription.
 */
export type Outcome = Pick<Carried, 'standing' | 'wake'> & { isUnknown?: boolean };

/** Replacements are passed through the workflow's history, so their number is limited. */
const MOST_REPLACEMENTS = 10;

export async function fetchSnapshot(deps: ActivityDeps, ref: SubscriptionRef, causes: Cause[]): Promise<Fetched> {
  // Check before fetching, because the result of a fetch would put the erased account into this workflow's history.
  if ((await findErased(deps, ref.provider, { subscriptions: [ref.id] })).hasSubscription(ref.id))
    return { failure: null };
  try {
    const [own, ...others] = await deps.providers[ref.provider].snapshots(ref.id, causes);
    if (!own) return { failure: null };
    // Too many replacements are committed first instead, which also leaves no gap in access.
    if (others.length > MOST_REPLACEMENTS) await commitAndStartWorkflows(deps, others.splice(0), 'refresh');
    const account = deps.sealer.toAccountRef(ref.provider, own.account);
    return { account, snapshot: own.snapshot, replacements: others.map(({ snapshot }) => snapshot) };
  } catch (error) {
    return { failure: permanentReasonOrThrow(error, deps.policy) };
  }
}

/** Safe to repeat: the second time finds no difference. */
export async function commit(
  deps: ActivityDeps,
  ref: SubscriptionRef,
  fetched: Fetched,
  causes: Cause[],
): Promise<Outcome> {
  const notifications = causes.filter(({ from }) => from === 'notification').map(({ key }) => key);
  if ('failure' in fetched) {
    await (fetched.failure
      ? markFailed(deps.db, notifications, fetched.failure)
      : markCommitted(deps.db, notifications, ref.id));
    return outcomeOf(await keepLastAnswer(deps, ref, causes, fetched.failure));
  }

  const account = deps.sealer.accountCode(fetched.account);
  const { committed } = await commitSnapshots(deps, ref.provider, [
    { account, snapshot: fetched.snapshot, causes },
    ...fetched.replacements.map((snapshot) => ({ account, snapshot, causes: [] })),
  ]);
  const own = committed.find((each) => each.ref.id === ref.id);
  const replacements = committed.filter((each) => each !== own);
  await Promise.all(replacements.map((replacement) => ensureLifecycle(deps, replacement)));

  for (const { receivedAt } of await markCommitted(deps.db, notifications, ref.id)) {
    deps.observeCommit(ref.provider, (Date.now() - receivedAt.getTime()) / 1000);
  }
  return outcomeOf(own);
}

function outcomeOf(own: Committed | undefined): Outcome {
  return { standing: own?.summary ?? null, wake: own?.wake ?? null, isUnknown: !own };
}
