import type { Cause, SubscriptionSummary, SubscriptionRef } from '../workflows/messages.js';
import { ensureLifecycle } from '../src/sync/commit.js';
import type { Deps } from '../src/sync/deps.js';
import type { Fetched } from './fetch.js';
import { attribution, commitSnapshots, summarize } from '../src/store/commit-snapshots.js';
import { nextWake, type Wake } from '../src/billing/wake.js';
import { untriedDeliveries } from '../src/store/deliveries.js';
import { markDone, markFailed } from '../src/store/notifications.js';
import { findSubscription, saveWake } from '../src/store/subscriptions.js';
import { append } from '../src/store/timeline.js';

/** What to show, when to wake, and what to deliver. */
export interface Outcome {
  standing: SubscriptionSummary | null;
  wake: Wake | null;
  pendingDeliveries: string[];
}

/** Safe to repeat: the second time finds no difference, and returns the same deliveries. */
export async function commit(deps: Deps, ref: SubscriptionRef, fetched: Fetched, causes: Cause[]): Promise<Outcome> {
  const notifications = causes.filter(({ from }) => from === 'notification').map(({ key }) => key);
  if ('failure' in fetched) {
    await (fetched.failure ? markFailed(deps.db, notifications, fetched.failure) : markDone(deps.db, notifications));
    return keepLastAnswer(deps, ref, causes, fetched.failure);
  }

  const account = { provider: ref.provider, code: deps.sealer.accountCode(fetched.account) };
  const [own, ...replacements] = await commitSnapshots(deps, account, [
    { snapshot: fetched.snapshot, causes },
    ...fetched.replacements.map((snapshot) => ({ snapshot, causes: [] })),
  ]);
  await Promise.all(replacements.map((replacement) => ensureLifecycle(deps, replacement)));

  for (const { receivedAt } of await markDone(deps.db, notifications)) {
    deps.observeCommit(ref.provider, (Date.now() - receivedAt.getTime()) / 1000);
  }
  return {
    standing: own?.standing ?? null,
    wake: own?.wake ?? null,
    pendingDeliveries: await untriedDeliveries(deps.db, account),
  };
}

/** Silence is not the provider's word, so nobody loses access over it. */
async function keepLastAnswer(
  deps: Deps,
  ref: SubscriptionRef,
  causes: Cause[],
  failure: string | null,
): Promise<Outcome> {
  const stored = await findSubscription(deps.db, ref);
  if (!stored) return { standing: null, wake: null, pendingDeliveries: [] };

  const about = { provider: ref.provider, account: stored.account, subscription: ref.id };
  const summary = `${failure ?? 'Nothing is known.'} The last answer stands`;
  await append(
    deps.db,
    causes.flatMap((cause) =>
      cause.from === 'operator'
        ? { ...about, ...attribution(cause), key: cause.key, type: `signal.${cause.signal}`, summary }
        : [],
    ),
  );
  const wake = nextWake(stored.snapshot, deps.policy, Date.now());
  await saveWake(deps.db, ref, wake);
  return { standing: summarize(deps, stored.account, stored.subscription), wake, pendingDeliveries: [] };
}
