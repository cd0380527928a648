import { eq } from 'drizzle-orm';
import type { Notification } from '../billing/causes.js';
import { billingTime } from '../billing/time.js';
import type { StoreDeps } from './account-transaction.js';
import { BEFORE_ANY_ERASURE, betweenErasures, findErased } from './erased.js';
import { addWorkflowToErasure, requestErasure } from './erasures.js';
import { dropTemporaryEvents, publish } from './events.js';
import { only } from './rows.js';
import { events, notifications } from './schema.js';
import { findSubscriptions } from './subscriptions.js';
import { append, type NewEntry } from './timeline.js';

/** The account, subscriptions and timeline entries that a notification turns out to be about. */
export interface Resolution {
  account: string | null;
  subscriptions: string[];
  /** The subscriptions that must be fetched, if not all: the others have been fetched since it was received. */
  toFetch?: string[];
  invoice?: string;
  entries: NewEntry[];
  /** The forwarded event's data, as JSON text. Without it, nothing is forwarded. */
  data?: string;
  failure?: string;
  /** The notification has failed, and may be the only word of a new subscription. No erasure of the past removes it. */
  mayStartRecord?: boolean;
  /** The provider asks for the account to be erased. */
  asksForErasure?: boolean;
  /** An operator's row about the past. It is older than any erasure, and so never starts a new record. */
  imported?: boolean;
}

/** The work that the caller must start. */
export interface Saved {
  toFetch: string[];
  erasure?: string;
  /** The notification came after `erasure`, which must delete its history. */
  isLate?: true;
}

/**
 * Saves a recorded notification's resolution, and forwards the notification the first time only. A late notification of
 * an erased account is forwarded too, but its row is deleted at once, and the erasure then deletes the history of
 * `workflowId`.
 */
export async function saveResolution(deps: StoreDeps, id: string, found: Resolution, workflowId = id): Promise<Saved> {
  const saved = await betweenErasures(deps.db, async (tx) => {
    const store = { ...deps, db: tx };
    const where = eq(notifications.id, id);
    const { provider, type, notification, forwarded, awaited, repeat } = only(
      await tx.select().from(notifications).where(where).for('update'),
    );
    const { resolution, lateFor } = await withoutErased(store, notification, found);
    const { account, subscriptions, toFetch = subscriptions, entries, data, failure } = resolution;

    if (!repeat) await append(tx, entries);
    const event = data && { type: `${provider}.${type}`, account, data, key: id };
    const now = billingTime(Date.now(), deps.policy.clock);
    if (event && !forwarded && !repeat) await publish(tx, deps.sealer, now, { provider, notification: id }, [event]);

    if (lateFor) {
      await tx.delete(notifications).where(where);
      await tx.update(events).set({ account: null, temporary: true }).where(eq(events.notification, id));
      await dropTemporaryEvents(tx);
      await addWorkflowToErasure(tx, lateFor, workflowId);
      return { toFetch: [], erasure: lateFor, isLate: true as const };
    }

    // A notification that is routed again waits only for subscriptions that have yet to commit and will be signalled.
    const left = awaited?.filter((each) => toFetch.includes(each)) ?? toFetch;
    const state = failure ? 'failed' : left.length === 0 ? 'done' : undefined;
    await tx
      .update(notifications)
      .set({ account, subscriptions, awaited: left, state, failure, forwarded: forwarded || Boolean(data) })
      .where(where);
    const requested =
      account && found.asksForErasure && (await requestErasure(store, { provider, code: account }, 'provider'));
    return { toFetch, erasure: requested ? requested.id : undefined };
  });
  await deps.wakeEndpoints?.();
  return saved;
}

/**
 * Removes erased subscriptions and entries. If the notification is about an erased account and cannot start a new
 * record, `lateFor` is the id of that erasure.
 */
async function withoutErased(
  store: StoreDeps,
  { provider, account: inBody }: Notification,
  resolution: Resolution,
): Promise<{ resolution: Resolution; lateFor?: string }> {
  const { entries, toFetch, mayStartRecord, imported } = resolution;
  // A look-up that failed may not have confirmed the account, but the row holds the code all the same.
  const account = resolution.account ?? (inBody && store.sealer.accountCode(inBody));
  const named = [...resolution.subscriptions, ...entries.flatMap((entry) => entry.subscription ?? [])];
  const ofWebhook = account ? [{ account }] : named.map((subscription) => ({ subscription }));
  const subjects = imported
    ? named.map((subscription) => ({ account, subscription, at: BEFORE_ANY_ERASURE }))
    : ofWebhook;
  const codes = [{ account }, ...entries].flatMap((each) => each.account ?? []);
  const erased = await findErased(store, provider, { codes, subscriptions: named });
  const isKept = (id: string): boolean => !erased.hasSubscription(id);
  const subscriptions = resolution.subscriptions.filter(isKept);

  const erasure = subjects.map(erased.erasureOf).find(Boolean);
  // Another account's ended subscription does not start a new record.
  const stored = erasure ? await findSubscriptions(store.db, provider, 'id', subscriptions) : [];
  const hasEnded = (id: string): boolean => stored.some((each) => each.id === id && each.status === 'expired');
  const lateFor = imported || (!mayStartRecord && subscriptions.every(hasEnded)) ? erasure : undefined;

  const startsNewRecord = (entry: NewEntry): boolean => !lateFor && entry.account === account;
  const isEntryKept = (entry: NewEntry): boolean =>
    !erased.erasureOf({ subscription: entry.subscription, account: startsNewRecord(entry) ? null : entry.account });
  return {
    resolution: {
      ...resolution,
      subscriptions,
      toFetch: toFetch?.filter(isKept),
      entries: entries.filter(isEntryKept),
    },
    lateFor,
  };
}
