import type { Cause } from '../billing/causes.js';
import { changesBetween, changesSinceInstall, isOlder, type Change, type Evaluated } from '../billing/changes.js';
import { evaluate } from '../billing/evaluate.js';
import type { Snapshot, Subscription, SubscriptionRef, SubscriptionSummary } from '../billing/model.js';
import { toSecond } from '../billing/time.js';
import { nextWake, type Wake } from '../billing/wake.js';
import { changeAccount, type AccountChange, type StoreDeps } from './account-transaction.js';
import type { AccountKey, LockedAccount } from './accounts.js';
import { readInstallation } from './installation.js';
import type { Db } from './open.js';
import { findSubscription, saveSubscription, saveWake, type StoredSubscription } from './subscriptions.js';
import { attribution, entriesOf } from './timeline-entries.js';
import { append } from './timeline.js';

export interface SnapshotToCommit {
  snapshot: Snapshot;
  causes: Cause[];
}

export interface Committed {
  ref: SubscriptionRef;
  summary: SubscriptionSummary;
  wake: Wake | null;
  /** Whether the store already had it, and said something else of it. */
  corrected: boolean;
}

interface Applied {
  before: StoredSubscription | undefined;
  after: Evaluated;
  changes: Change[];
  wake: Wake | null;
}

/** Commits snapshots of one account's subscriptions together, so that no answer ever shows only some of them. */
export function commitSnapshots(
  deps: StoreDeps,
  key: AccountKey,
  snapshots: SnapshotToCommit[],
): Promise<{ committed: Committed[]; pendingDeliveries: string[] }> {
  return changeAccount(deps, key, async (tx, account) => {
    const applied: Applied[] = [];
    for (const snapshot of snapshots) applied.push(await apply(tx, deps, account, snapshot));
    return {
      ...announcementOf(account, applied),
      movedFrom: applied.flatMap(({ before }) => (before && before.account !== key.code ? before.account : [])),
      committed: applied.map(({ before, after, changes, wake }) => ({
        ref: { provider: key.provider, id: after.snapshot.id },
        summary: summarize(deps, key.code, after.subscription),
        wake,
        corrected: before !== undefined && changes.length > 0,
      })),
    };
  });
}

/** For a fetch that brought nothing. Nobody loses access over that. `undefined` if there is no last answer. */
export async function keepLastAnswer(
  deps: StoreDeps,
  ref: SubscriptionRef,
  causes: Cause[],
  failure: string | null,
): Promise<Committed | undefined> {
  const stored = await findSubscription(deps.db, ref);
  if (!stored) return undefined;

  const summary = `${failure ?? 'Nothing is known.'} The last answer stands`;
  const about = { provider: ref.provider, account: stored.account, subscription: ref.id, summary };
  const entries = causes
    .filter((cause) => cause.from === 'operator')
    .map((cause) => ({ ...about, ...attribution(cause), key: cause.key, type: `signal.${cause.signal}` }));
  await append(deps.db, entries);
  const wake = nextWake(stored.snapshot, deps.policy, Date.now());
  await saveWake(deps.db, ref, wake);
  return { ref, summary: summarize(deps, stored.account, stored.subscription), wake, corrected: false };
}

function summarize({ sealer }: StoreDeps, code: string, subscription: Subscription): SubscriptionSummary {
  const { status, access, reason, plan, checkedAt } = subscription;
  return { account: sealer.label(code), status, access, reason, plan, checkedAt };
}

async function apply(
  tx: Db,
  { policy }: StoreDeps,
  account: LockedAccount,
  { snapshot, causes }: SnapshotToCommit,
): Promise<Applied> {
  const before = await findSubscription(tx, snapshot);
  const after =
    before && isOlder(snapshot, before.snapshot) ? before : { snapshot, subscription: evaluate(snapshot, policy) };
  const changes = before
    ? changesBetween(before, after)
    : changesSinceInstall(after, toSecond((await readInstallation(tx)).installedAt));
  const applied = { before, after, changes, wake: nextWake(after.snapshot, policy, account.now) };

  await saveSubscription(tx, account.code, after, applied.wake);
  await append(tx, entriesOf(account, applied, causes));
  return applied;
}

function announcementOf({ provider, code }: AccountKey, applied: Applied[]): AccountChange {
  const changes = applied.flatMap(({ before, after, changes: names }) =>
    names.map((name) => ({
      type: `subscription.${name}`,
      data: { provider, account: code, subscription: after.subscription, before: before?.subscription ?? null },
    })),
  );
  if (changes.length === 0) return { announce: applied.some(({ before }) => !before) ? 'if_known' : 'if_changed' };
  const endedUnseen = applied.some(
    ({ before, changes: names }) => !before && (names.includes('expired') || names.includes('paused')),
  );
  return { changes, announce: endedUnseen ? 'if_denied' : 'if_changed' };
}
