import type { Cause } from '../billing/causes.js';
import { changesBetween, changesSinceInstall, isOlder, type Change, type Evaluated } from '../billing/changes.js';
import { evaluate } from '../billing/evaluate.js';
import type {
  AccountSnapshot,
  Provider,
  Subscription,
  SubscriptionRef,
  SubscriptionSummary,
} from '../billing/model.js';
import { billingTime } from '../billing/time.js';
import { nextWake, type Wake } from '../billing/wake.js';
import { changeAccounts, type AccountChange, type StoreDeps } from './account-transaction.js';
import { betweenErasures, findErased, findErasedPurchases } from './erased.js';
import { followedSince, readInstallation } from './installation.js';
import { findPayers } from './payers.js';
import {
  findSubscription,
  findSubscriptions,
  saveSubscriptions,
  saveWake,
  type StoredSubscription,
} from './subscriptions.js';
import { entriesOf, signalEntry } from './timeline-entries.js';
import { append } from './timeline.js';

interface SnapshotToCommit extends AccountSnapshot {
  causes: Cause[];
}

export interface Committed {
  ref: SubscriptionRef;
  summary: SubscriptionSummary;
  wake: Wake | null;
  /** `corrected`: the store already had the subscription, in a different state. */
  outcome: 'added' | 'corrected' | 'unchanged';
}

interface Outcome {
  committed: Committed[];
}

interface Applied extends Evaluated, SnapshotToCommit {
  before: StoredSubscription | undefined;
  changes: Change[];
  /** An app-store subscription that is new to the store, and that an older release may have said no to. */
  wasOverlooked: boolean;
  wake: Wake | null;
}

/** Commits snapshots in one transaction, so that no answer shows only some of them. They may span many accounts. */
export async function commitSnapshots(
  deps: StoreDeps,
  provider: Provider,
  snapshots: SnapshotToCommit[],
): Promise<Outcome> {
  if (snapshots.length === 0) return { committed: [] };
  const byId = new Map(snapshots.map((each) => [each.snapshot.id, each]));
  const codes = snapshots.map(({ account }) => account);
  return changeAccounts(deps, provider, codes, async (tx, now, locked) => {
    const realTime = Math.max(...locked.map(({ lockedAt }) => lockedAt));
    const stored = new Map((await findSubscriptions(tx, provider, 'id', [...byId.keys()])).map((row) => [row.id, row]));
    const added = [...byId.keys()].filter((id) => !stored.has(id));
    const installation = added.length > 0 ? await readInstallation(tx) : undefined;
    const erased = added.length > 0 && (await findErased({ ...deps, db: tx }, provider, { subscriptions: added }));
    if (erased) for (const id of added.filter(erased.hasSubscription)) byId.delete(id);
    const unknown = snapshots.filter(({ snapshot }) => !stored.has(snapshot.id));
    for (const id of await findErasedPurchases({ ...deps, db: tx }, unknown)) byId.delete(id);
    const payers = await findPayers(tx, provider, [...byId.values()]);

    const applied = [...byId.values()].map(({ account: owner, snapshot: given, causes }): Applied => {
      const before = stored.get(given.id);
      const { account, snapshot, subscription } =
        before && isOlder(given, before.snapshot)
          ? before
          : { account: owner, snapshot: given, subscription: evaluate(given, deps.policy, payers.get(given.id)) };
      const after = { snapshot, subscription };
      const since = installation ? followedSince(installation, snapshot) : '';
      const changes = before ? changesBetween(before, after) : changesSinceInstall(after, since);
      const wasOverlooked = !before && Boolean(snapshot.terms.inApp && installation?.appStoresSince);
      return {
        ...after,
        account,
        causes,
        before,
        changes,
        wasOverlooked,
        wake: nextWake(snapshot, deps.policy, realTime),
      };
    });
    await saveSubscriptions(tx, applied);
    await append(
      tx,
      applied.flatMap((each) => entriesOf(each, now, deps.policy)),
    );

    return {
      changes: changesOf(applied),
      // An upgrade can find every app-store customer at once, and a new customer's event must not wait behind them.
      // The same goes for an operator's import.
      background: applied.some(
        (each) =>
          (each.wasOverlooked && each.causes[0]?.from === 'import') || (isImport(each) && each.changes.length === 0),
      ),
      committed: applied.map(({ account, subscription, before, changes, wake }): Committed => ({
        ref: { provider, id: subscription.id },
        summary: summarize(deps, account, subscription),
        wake,
        outcome: !before ? 'added' : changes.length > 0 ? 'corrected' : 'unchanged',
      })),
    };
  });
}

/**
 * Keeps the stored state after a fetch that returned nothing, so that nobody loses access over a failed fetch. Returns
 * `undefined` if the subscription is not in the store.
 */
export function keepLastAnswer(
  deps: StoreDeps,
  ref: SubscriptionRef,
  causes: Cause[],
  failure: string | null,
): Promise<Committed | undefined> {
  return betweenErasures(deps.db, async (tx) => {
    const stored = await findSubscription(tx, ref);
    if (!stored) return undefined;

    const summary = `${failure ?? 'Nothing is known.'} The last answer stands`;
    const at = new Date(billingTime(Date.now(), deps.policy.clock));
    const about = { provider: ref.provider, account: stored.account, subscription: ref.id, at, summary };
    const entries = causes
      .filter((cause) => cause.from === 'operator')
      .map((cause) => ({ ...about, ...signalEntry(cause) }));
    await append(tx, entries);
    const wake = nextWake(stored.snapshot, deps.policy, Date.now());
    await saveWake(tx, ref, wake);
    return { ref, summary: summarize(deps, stored.account, stored.subscription), wake, outcome: 'unchanged' };
  });
}

export function summarize({ sealer }: StoreDeps, code: string, subscription: Subscription): SubscriptionSummary {
  const { status, access, reason, plan, checkedAt } = subscription;
  return { account: sealer.label(code), status, access, reason, plan, checkedAt };
}

/** Whether this is the first commit of a subscription that an operator imported. */
function isImport({ before, snapshot }: Applied): boolean {
  return !before && snapshot.importedAs !== undefined;
}

function changesOf(applied: Applied[]): Map<string, AccountChange> {
  const byAccount = new Map<string, Applied[]>();
  for (const each of applied) {
    // The account that a subscription has moved from changes too.
    for (const code of [each.account, each.before?.account ?? each.account])
      byAccount.set(code, byAccount.get(code) ?? []);
    byAccount.get(each.account)?.push(each);
  }
  return new Map([...byAccount].map(([code, own]) => [code, changeOf(own)]));
}

function changeOf(applied: Applied[]): AccountChange {
  const events = applied.flatMap(({ account, snapshot: { provider }, subscription, before, changes }) =>
    changes.map((name) => ({
      type: `subscription.${name}`,
      data: { provider, account, subscription, before: before?.subscription ?? null },
    })),
  );
  // Until an operator's import, billhook's answer for the account was no, so the endpoints must hear of the change.
  if (events.length === 0)
    return {
      announce: applied.some((each) => !each.before && !each.wasOverlooked && !isImport(each))
        ? 'if_known'
        : 'if_changed',
    };
  // The account's last commit lacks such a subscription, so a comparison shows no change. But a receiver may know of its
  // access from another source, and of its plan too if it is from before the installation.
  const stopped = applied.filter(hasStoppedUnseen);
  if (stopped.some(({ snapshot, changes }) => snapshot.terms.startsAt !== null && !changes.includes('started')))
    return { events, announce: 'always' };
  return { events, announce: stopped.length > 0 ? 'if_denied' : 'if_changed' };
}

/** Whether a subscription stopped giving access before the store had it. */
function hasStoppedUnseen({ before, changes, snapshot, subscription }: Applied): boolean {
  if (before || subscription.access) return false;
  // An app-store subscription can lose access under another name, as when its store's grace period ends.
  return snapshot.terms.inApp
    ? changes.length > 0
    : changes.some((each) => ['expired', 'paused', 'past_due'].includes(each));
}
