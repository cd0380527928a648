/** The one transaction through which a snapshot becomes state: subscription, timeline, events and deliveries. */
import type { Cause, SubscriptionSummary, SubscriptionRef } from '../../workflows/messages.js';
import type { Deps } from '../sync/deps.js';
import { changesSinceInstall, changesBetween, type Change, type Evaluated } from '../billing/changes.js';
import { evaluate } from '../billing/evaluate.js';
import type { Snapshot, Subscription } from '../billing/model.js';
import { toSecond } from '../billing/time.js';
import { nextWake, type Wake } from '../billing/wake.js';
import { describeAnswer, describeChange, invoiceOf } from '../billing/wording.js';
import { recomputeAccess, type Announcement } from './recompute-access.js';
import { lockAccount, type AccountKey, type LockedAccount } from './accounts.js';
import { readInstallation } from './installation.js';
import type { Db } from './open.js';
import type { StateSummary } from './schema.js';
import { findSubscription, saveSubscription, type StoredSubscription } from './subscriptions.js';
import { append, type NewEntry } from './timeline.js';

export interface SnapshotToCommit {
  snapshot: Snapshot;
  causes: Cause[];
}

export interface Committed {
  ref: SubscriptionRef;
  standing: SubscriptionSummary;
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
export function commitSnapshots(deps: Deps, key: AccountKey, offers: SnapshotToCommit[]): Promise<Committed[]> {
  return deps.db.transaction(async (tx) => {
    // The account, not the subscription: its answer is made from all of them.
    const account = await lockAccount(tx, key);
    const applied: Applied[] = [];
    for (const offer of offers) applied.push(await apply(tx, deps, account, offer));
    await recomputeAccess(tx, deps, account, announcementOf(account, applied));

    for (const { before } of applied) {
      if (before && before.account !== key.code)
        await recomputeAccess(tx, deps, await lockAccount(tx, { ...key, code: before.account }));
    }
    return applied.map(({ before, after, changes, wake }) => ({
      ref: { provider: key.provider, id: after.snapshot.id },
      standing: summarize(deps, key.code, after.subscription),
      wake,
      corrected: before !== undefined && changes.length > 0,
    }));
  });
}

export function summarize(
  { sealer }: Deps,
  code: string,
  { status, access, reason, plan, checkedAt }: Subscription,
): SubscriptionSummary {
  return { account: sealer.label(code), status, access, reason, plan, checkedAt };
}

/** A slow answer to an old question must not replace a newer one. */
export function isOlder(snapshot: Snapshot, stored: Snapshot): boolean {
  return snapshot.fetchedAt < stored.fetchedAt || snapshot.updatedAt < stored.updatedAt;
}

async function apply(
  tx: Db,
  { policy }: Deps,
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

function announcementOf({ provider, code }: AccountKey, applied: Applied[]): Announcement {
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

function entriesOf(
  { provider, code, now }: LockedAccount,
  { before, after, changes }: Applied,
  causes: Cause[],
): NewEntry[] {
  const { subscription } = after;
  const common = {
    provider,
    account: code,
    subscription: subscription.id,
    at: new Date(now),
    before: before && stateSummary(before.subscription),
    after: stateSummary(subscription),
  };
  const credited = attribution(causes.find(({ from }) => from === 'notification') ?? causes[0]);

  const entries: NewEntry[] = changes.map((change) => {
    const invoice = invoiceOf(change, before, after);
    const billed = invoice && { invoice: invoice.number, amount: invoice.amount, currency: invoice.currency };
    return {
      ...common,
      ...credited,
      ...billed,
      type: `subscription.${change}`,
      summary: describeChange(change, before?.subscription, subscription),
    };
  });
  if (!before && changes.length === 0) {
    entries.push({
      ...common,
      ...credited,
      type: 'subscription.imported',
      summary: `Found at installation: ${subscription.reason}`,
    });
  }
  for (const cause of causes) {
    if (cause.from !== 'operator') continue;
    const summary = describeAnswer(provider, cause.signal, subscription, !before || changes.length > 0);
    entries.push({ ...common, ...attribution(cause), key: cause.key, type: `signal.${cause.signal}`, summary });
  }
  return entries;
}

export function attribution(cause: Cause | undefined): Pick<NewEntry, 'cause' | 'notification' | 'actor' | 'reason'> {
  if (cause?.from === 'notification') return { cause: cause.from, notification: cause.key };
  if (cause?.from === 'operator') return { cause: cause.from, actor: cause.actor, reason: cause.reason };
  return { cause: cause?.from ?? 'refresh' };
}

function stateSummary({ status, access, plan, quantity }: Subscription): StateSummary {
  return { status, access, plan, quantity };
}
