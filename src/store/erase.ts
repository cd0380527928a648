/** Removes all that the store has about an account, in one transaction. */
import { and, eq, inArray, isNull, ne, or, sql, type SQL } from 'drizzle-orm';
import { hasLapsed } from '../billing/access.js';
import type { SubscriptionRef } from '../billing/model.js';
import { Failure } from '../failure.js';
import { changeAccounts, type StoreDeps } from './account-transaction.js';
import { lockAccounts, type AccountKey } from './accounts.js';
import type { Erasure } from './erasures.js';
import { dropTemporaryEvents } from './events.js';
import type { Db } from './open.js';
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

type Store = Pick<StoreDeps, 'db' | 'sealer'>;
type Rows = Record<'subscriptions' | 'invoices' | 'timeline' | 'notifications' | 'events', SQL | undefined>;

/** A row that names no account can still be about one of its subscriptions, or hold its code sealed. */
function rowsOf({ db, sealer }: Store, { provider, code }: AccountKey): Rows {
  const own = and(eq(subscriptions.provider, provider), eq(subscriptions.account, code));
  const ids = db.select({ id: subscriptions.id }).from(subscriptions).where(own).getSQL();
  const about = (table: typeof timeline | typeof notifications, unnamed: SQL | undefined): SQL | undefined =>
    and(eq(table.provider, provider), or(eq(table.account, code), and(isNull(table.account), unnamed)));
  const label = sql`${notifications.notification} -> 'account' ->> 'label'`;
  const received = about(
    notifications,
    or(sql`${notifications.subscriptions} && array(${ids})`, inArray(label, sealer.labels(code))),
  );
  const forwarded = isAmong(
    events.notification,
    db.select({ id: notifications.id }).from(notifications).where(received).getSQL(),
  );
  return {
    subscriptions: own,
    invoices: and(eq(invoices.provider, provider), eq(invoices.account, code)),
    timeline: about(timeline, isAmong(timeline.subscription, ids)),
    notifications: received,
    events: and(eq(events.provider, provider), or(eq(events.account, code), forwarded)),
  };
}

export function countRows(store: Store, key: AccountKey): Promise<Record<keyof Rows, number>> {
  const rows = rowsOf(store, key);
  return store.db.transaction(async (tx) => ({
    subscriptions: await tx.$count(subscriptions, rows.subscriptions),
    invoices: await tx.$count(invoices, rows.invoices),
    timeline: await tx.$count(timeline, rows.timeline),
    notifications: await tx.$count(notifications, rows.notifications),
    events: await tx.$count(events, rows.events),
  }));
}

/**
 * Why the account cannot be erased, if it cannot. Another account's live subscription counts too, if this one pays for
 * it, or has notifications that its state is worked out from.
 */
export async function obstacleTo(db: Db, { provider, code }: AccountKey): Promise<string | undefined> {
  const [account] = await db
    .select()
    .from(accounts)
    .where(and(eq(accounts.provider, provider), eq(accounts.code, code)));
  if (account?.override && !hasLapsed(account.override, Date.now()))
    return 'it has an override. `billhook clear` ends that';

  const billed = sql`select unnest(${invoices.subscriptionShortIds}) from ${invoices} where ${invoices.account} = ${code}`;
  const named = sql`select unnest(${notifications.subscriptions}) from ${notifications} where ${notifications.account} = ${code}`;
  const [live] = await db
    .select({ id: subscriptions.id })
    .from(subscriptions)
    .where(
      and(
        eq(subscriptions.provider, provider),
        ne(subscriptions.status, 'expired'),
        or(eq(subscriptions.account, code), isAmong(subscriptions.shortId, billed), isAmong(subscriptions.id, named)),
      ),
    )
    .limit(1);
  return live && `subscription ${live.id} has not ended. End it at the provider first`;
}

/** What Temporal has histories of, besides what is tagged with the account. */
export interface Traces {
  subscriptions: SubscriptionRef[];
  notifications: string[];
  deliveries: string[];
}

const WHEN_IN_USE = {
  operator: { state: 'refused', sealedCode: null },
  provider: { state: 'waiting' },
  late: { state: 'clearing' },
} as const;

/** A notification keeps no erased subscription's id, so one that names any is a new one's, as a failed one may be. */
async function hasNewRecordBegun(store: Store, key: AccountKey): Promise<boolean> {
  const isNew = or(eq(notifications.state, 'failed'), sql`cardinality(${notifications.subscriptions}) > 0`);
  return (await store.db.$count(notifications, and(rowsOf(store, key).notifications, isNew))) > 0;
}

/** Returns the erasure's new state. `workflowsOf` names the workflows that are then to be deleted. */
export function eraseFromStore(
  deps: StoreDeps,
  id: string,
  workflowsOf: (traces: Traces) => string[],
): Promise<Erasure['state']> {
  return deps.db.transaction(async (tx) => {
    const store = { ...deps, db: tx };
    const erasure = only(await tx.select().from(erasures).where(eq(erasures.id, id)).for('update'));
    const { provider, cause, sealedCode } = erasure;
    if (!sealedCode || erasure.state === 'clearing') return erasure.state;
    const key = { provider, code: deps.sealer.open(sealedCode) };
    const isKnown = only(await lockAccounts(tx, provider, [key.code], undefined)).sequence > 0;
    const itself = and(eq(accounts.provider, provider), eq(accounts.code, key.code));

    async function end(changes: Partial<Erasure> & Pick<Erasure, 'state'>): Promise<Erasure['state']> {
      if (!isKnown || changes.erasedAt) await tx.delete(accounts).where(itself);
      await tx.update(erasures).set(changes).where(eq(erasures.id, id));
      return changes.state;
    }
    // An earlier request may still have histories to delete.
    if (cause === 'late' && (isKnown || (await hasNewRecordBegun(store, key)))) return end({ state: 'clearing' });
    if (await obstacleTo(tx, key)) return end(WHEN_IN_USE[cause]);

    const traces = await removeRows(store, key, isKnown || !erasure.erasedAt);
    return end({
      state: 'clearing',
      erasedAt: new Date(),
      subscriptions: [...erasure.subscriptions, ...traces.subscriptions.map((each) => deps.sealer.digest(each.id))],
      workflows: [...erasure.workflows, ...workflowsOf(traces)],
    });
  });
}

async function removeRows(store: StoreDeps, key: AccountKey, sendsLastEvents: boolean): Promise<Traces> {
  const { db: tx } = store;
  const { provider, code } = key;
  const rows = rowsOf(store, key);

  const ofEvents = isAmong(deliveries.event, tx.select({ id: events.id }).from(events).where(rows.events).getSQL());
  const sent = await tx.select({ id: deliveries.id }).from(deliveries).where(ofEvents);
  await tx.delete(deliveries).where(and(ofEvents, ne(deliveries.state, 'pending')));
  await tx.update(events).set({ account: null, temporary: true }).where(rows.events);

  // In this order, since each finds its rows by those that follow it.
  const received = await tx
    .delete(notifications)
    .where(rows.notifications)
    .returning({ id: notifications.id, state: notifications.state });
  // One may be about to start a subscription. It is asked only now, since routing does not lock the account.
  if (received.some(({ state }) => state === 'pending'))
    throw new Failure('busy', "Waiting for the account's notifications to be handled.");
  await tx.delete(timeline).where(rows.timeline);
  await tx.delete(invoices).where(rows.invoices);
  await tx.delete(drift).where(eq(drift.account, code));
  const ended = await tx
    .delete(subscriptions)
    .where(rows.subscriptions)
    .returning({ provider: subscriptions.provider, id: subscriptions.id });

  if (sendsLastEvents) {
    const erased = { type: 'account.erased', data: { provider, account: code } };
    const changes = new Map([[code, { events: [erased], announce: 'always' as const, override: null }]]);
    await changeAccounts(store, provider, [code], () => ({ changes }));
    await tx.update(events).set({ account: null, temporary: true }).where(rows.events);
  }
  await dropTemporaryEvents(tx);
  return {
    subscriptions: ended,
    notifications: received.map((each) => each.id),
    deliveries: sent.map((each) => each.id),
  };
}
