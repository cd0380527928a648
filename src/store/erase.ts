/** Removes all that the store has about an account, in one transaction. */
import { and, eq, gt, inArray, lte, ne, or } from 'drizzle-orm';
import { accessDocument, nextSequence } from '../billing/access.js';
import { nextEndOf } from '../billing/ends.js';
import type { SubscriptionRef } from '../billing/model.js';
import { billingTime } from '../billing/time.js';
import { Failure } from '../runtime/failure.js';
import { obstacleTo, rowsOf, type AccountRows } from './account-rows.js';
import type { StoreDeps } from './account-transaction.js';
import { deleteAccounts, lockAccounts, type AccountKey, type LockedAccount } from './accounts.js';
import { asErasure, readmitSubscription } from './erased.js';
import { addWorkflowToErasure, type Erasure } from './erasures.js';
import { dropTemporaryEvents, publish } from './events.js';
import { currentCatalog } from './features.js';
import { readInstallation } from './installation.js';
import { subjectOfFeature } from './overrides.js';
import { billsLiveSubscription, deleteInvoices } from './payers.js';
import { isAmong, only } from './rows.js';
import {
  accounts,
  deliveries,
  drift,
  erasures,
  events,
  invoices,
  notifications,
  subscriptions,
  timeline,
} from './schema.js';
import { findSubscriptions, subscriptionsOf } from './subscriptions.js';

/** The removed rows that may have workflow histories in Temporal, apart from histories tagged with the account. */
export interface Traces {
  subscriptions: SubscriptionRef[];
  notifications: string[];
  /** Subscriptions that have moved between this account and another. They may live on, but their histories name both. */
  moved: SubscriptionRef[];
}

type Outcome = Partial<Erasure> & Pick<Erasure, 'state'> & { traces?: Traces };

/** Returns the erasure's new state. `workflowsOf` names the workflows that are then to be deleted. */
export async function eraseFromStore(
  deps: StoreDeps,
  id: string,
  workflowsOf: (traces: Traces) => string[],
): Promise<Erasure['state']> {
  const state = await asErasure(deps.db, async (tx) => {
    const store = { ...deps, db: tx };
    const erasure = only(await tx.select().from(erasures).where(eq(erasures.id, id)).for('update'));
    const { provider, cause, sealedCode } = erasure;
    if (!sealedCode || erasure.state === 'clearing') return erasure.state;
    const account = only(await lockAccounts(tx, provider, [deps.sealer.open(sealedCode)], undefined));
    if (account.sequence === 0) await deleteAccounts(tx, provider, [account]);

    const { traces, ...changes } = await (cause === 'late' ? eraseAgain : eraseOnRequest)(store, erasure, account);
    const workflows = [...erasure.workflows, ...(traces ? workflowsOf(traces) : [])];
    await tx
      .update(erasures)
      .set({ ...changes, workflows })
      .where(eq(erasures.id, id));
    await dropTemporaryEvents(tx);
    return changes.state;
  });
  await deps.wakeEndpoints?.();
  return state;
}

/**
 * Removes the rows that name no account, and name one of these erased subscriptions that the store lacks. Nothing ties
 * those rows, or the lifecycle workflows that they may have started, to the account's code.
 */
export function eraseUnattributed(
  deps: StoreDeps,
  { id, provider }: Pick<Erasure, 'id' | 'provider'>,
  named: string[],
  workflowsOf: (traces: Traces) => string[],
): Promise<void> {
  return asErasure(deps.db, async (tx) => {
    const store = { ...deps, db: tx };
    const stored = await findSubscriptions(tx, provider, 'id', named);
    const missing = named.filter((each) => !stored.some((subscription) => subscription.id === each));
    // No account has an empty code, so only the subscriptions' ids select rows.
    const noAccount = { provider, code: '' };
    const traces = await removeRows(store, noAccount, rowsOf(store, noAccount, missing));
    const workflows = workflowsOf({ ...traces, subscriptions: missing.map((each) => ({ provider, id: each })) });
    for (const workflowId of workflows) await addWorkflowToErasure(tx, id, workflowId);
    await dropTemporaryEvents(tx);
  });
}

async function eraseOnRequest(store: StoreDeps, erasure: Erasure, account: LockedAccount): Promise<Outcome> {
  const { db: tx, sealer } = store;
  if ((await readInstallation(tx)).recoveringSince)
    throw new Failure('busy', 'Waiting for the recovery from a restore, which may bring a live subscription back.');
  if (await obstacleTo(tx, account))
    return erasure.cause === 'provider' ? { state: 'waiting' } : { state: 'refused', sealedCode: null };
  const rows = rowsOf(store, account);
  // A pending notification may be about to start a subscription.
  if ((await tx.$count(notifications, and(rows.notifications, eq(notifications.state, 'pending')))) > 0)
    throw new Failure('busy', "Waiting for the account's notifications to be handled.");

  const traces = await removeRows(store, account, rows);
  await deleteAccounts(tx, account.provider, [account]);
  const sequence = nextSequence(Math.max(account.sequence, erasure.sequence), account.lockedAt);
  const done = {
    // A sequence is a time in milliseconds, so `erasedAt` also records the sequence of `account.erased`.
    erasedAt: new Date(sequence),
    sequence,
    subscriptions: [...erasure.subscriptions, ...traces.subscriptions.map(({ id }) => sealer.digest(id))],
  };
  if (account.sequence > 0 || !erasure.erasedAt) await publishLastEvents(store, account, done);
  return { ...done, state: 'clearing', traces };
}

/**
 * Erases an account that a restore has brought back. Its erased subscriptions are removed even if they are live in the
 * backup. If the customer has come back under the same code, only rows from before the erasure are removed.
 */
async function eraseAgain(store: StoreDeps, erasure: Erasure, account: LockedAccount): Promise<Outcome> {
  const { db: tx, sealer } = store;
  const erasedAt = erasure.erasedAt ?? new Date(0);
  const stored = await subscriptionsOf(tx, account);
  // An app store reuses the subscription of a customer who comes back, and a fetch since the restore may have found it.
  for (const { id, status, snapshot } of stored) {
    const fetchedAt = Date.parse(snapshot.fetchedAt);
    if (snapshot.terms.inApp && status !== 'expired')
      await readmitSubscription(store, { provider: account.provider, id }, fetchedAt);
  }
  const own = stored.map(({ id }) => id);
  const { subscriptions: digests } = only(await tx.select().from(erasures).where(eq(erasures.id, erasure.id)));
  const isErased = (id: string): boolean => digests.includes(sealer.digest(id));
  const rows = rowsOf(store, account);
  const later = await tx
    .select()
    .from(notifications)
    .where(and(rows.notifications, gt(notifications.receivedAt, erasedAt)));
  const newOverrides = and(
    rows.timeline,
    inArray(timeline.type, ['override.granted', 'override.blocked']),
    gt(timeline.at, erasedAt),
  );
  const hasNewOverride = (await tx.$count(timeline, newOverrides)) > 0;
  const lastChanges = Object.fromEntries(
    Object.entries(account.lastChanges).filter(([, change]) => change && change.sequence > erasedAt.getTime()),
  );
  const customFeatures = account.customFeatures.filter(({ name }) => subjectOfFeature(name) in lastChanges);
  const isInUse = hasNewOverride || customFeatures.length > 0 || !own.every(isErased);
  // A parent that only pays has no subscription of its own to show that it has come back.
  const paysAgain = await billsLiveSubscription(tx, and(rows.invoices, gt(invoices.createdAt, erasedAt)));
  const hasNewRecord =
    isInUse || paysAgain || later.some((each) => each.state === 'failed' || !each.subscriptions.every(isErased));

  const erased = own.filter(isErased);
  const olderRows = {
    subscriptions: and(rows.subscriptions, inArray(subscriptions.id, erased)),
    invoices: and(rows.invoices, lte(invoices.createdAt, erasedAt)),
    timeline: and(rows.timeline, or(lte(timeline.at, erasedAt), inArray(timeline.subscription, erased))),
    notifications: and(rows.notifications, lte(notifications.receivedAt, erasedAt)),
    events: and(rows.events, lte(events.createdAt, erasedAt)),
  };
  const traces = await removeRows(store, account, hasNewRecord ? olderRows : rows);
  // Any override in the backup had ended before the erasure, which also removed the backup's custom features. Endpoints
  // learn that from the announcements after the restore.
  const override = hasNewOverride ? account.override : null;
  const nextEnd = nextEndOf(override, customFeatures);
  const kept = { override, customFeatures, lastChanges, nextEndAt: nextEnd ? new Date(nextEnd) : null };
  const itself = and(eq(accounts.provider, account.provider), eq(accounts.code, account.code));
  if (isInUse) await tx.update(accounts).set(kept).where(itself);
  else await tx.delete(accounts).where(itself);

  // The account may have been committed since the restore. The denial needs a higher sequence than that commit had.
  const sequence =
    account.sequence > erasure.sequence ? nextSequence(account.sequence, account.lockedAt) : erasure.sequence;
  // While the store is incomplete, the customer may yet turn out to have come back. A later reconcile resumes the
  // erasure.
  if (!store.isComplete(account.provider, await readInstallation(tx))) return { state: 'requested', sequence, traces };
  // An endpoint may have missed the last events before the store was lost. Other endpoints know the repeats by their
  // ids.
  await publishLastEvents(store, account, { sequence, erasedAt, isInUse });
  return { state: 'clearing', sequence, traces };
}

async function removeRows(store: StoreDeps, { provider, code }: AccountKey, rows: AccountRows): Promise<Traces> {
  const { db: tx } = store;
  const ofEvents = isAmong(deliveries.event, tx.select({ id: events.id }).from(events).where(rows.events).getSQL());
  await tx.delete(deliveries).where(and(ofEvents, ne(deliveries.state, 'pending')));
  await tx.update(events).set({ account: null, temporary: true }).where(rows.events);

  const moves = await tx
    .selectDistinct({ id: timeline.subscription })
    .from(timeline)
    .where(and(rows.timeline, eq(timeline.type, 'subscription.moved')));
  const moved = moves.flatMap(({ id }) => (id ? [{ provider, id }] : []));

  // The order matters: each delete finds its rows through the tables that are deleted from after it.
  const received = await tx.delete(notifications).where(rows.notifications).returning({ id: notifications.id });
  await tx.delete(timeline).where(rows.timeline);
  await deleteInvoices(store, provider, rows.invoices);
  await tx.delete(drift).where(eq(drift.account, code));
  const ended = await tx
    .delete(subscriptions)
    .where(rows.subscriptions)
    .returning({ provider: subscriptions.provider, id: subscriptions.id });
  return { subscriptions: ended, notifications: received.map(({ id }) => id), moved };
}

async function publishLastEvents(
  { db: tx, sealer, policy }: StoreDeps,
  { provider, code }: AccountKey,
  { sequence, erasedAt, isInUse }: { sequence: number; erasedAt: Date; isInUse?: boolean },
): Promise<void> {
  const now = billingTime(erasedAt.getTime(), policy.clock);
  const state = { sequence, subscriptions: [] };
  const document = accessDocument(provider, code, state, await currentCatalog(tx), now);
  const last = [
    { type: 'account.erased', data: { provider, account: code, sequence: erasedAt.getTime() } },
    // A customer who has come back has a newer answer than this denial.
    ...(isInUse ? [] : [{ type: 'access.changed', data: document }]),
  ].map(({ type, data }) => ({
    type,
    account: code,
    data: JSON.stringify(data),
    key: `${provider}:${sealer.digest(code)}:${data.sequence}:${type}`,
    temporary: true,
  }));
  await publish(tx, sealer, now, { provider }, last);
}
