/** Which rows of the store are about an account. A table that holds an account's code belongs here and in erase.ts. */
import { and, eq, inArray, isNull, ne, not, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { hasLapsed } from '../billing/ends.js';
import type { AccountKey } from './accounts.js';
import type { Db, DbWithSealer } from './open.js';
import { isAmong } from './rows.js';
import {
  accounts,
  events,
  invoices,
  IS_UNATTRIBUTED,
  notifications,
  signedRequests,
  subscriptions,
  timeline,
} from './schema.js';
import { IS_IN_APP } from './subscriptions.js';

export type AccountRows = Record<
  'subscriptions' | 'invoices' | 'timeline' | 'notifications' | 'events',
  SQL | undefined
>;

/**
 * The conditions that select an account's rows. A row with no account can still be about one of the account's
 * subscriptions, or hold its sealed code. `subscriptionIds` defaults to the account's subscriptions in the store.
 */
export function rowsOf(
  { db, sealer }: DbWithSealer,
  { provider, code }: AccountKey,
  subscriptionIds?: string[],
): AccountRows {
  const own = and(eq(subscriptions.provider, provider), eq(subscriptions.account, code));
  const ids = subscriptionIds
    ? sql`select unnest(${sql.param(subscriptionIds)}::text[])`
    : db.select({ id: subscriptions.id }).from(subscriptions).where(own).getSQL();

  // A notification that changes no subscription, such as a refund, is tied to one only by its timeline entry.
  const ofSubscriptions = isAmong(timeline.subscription, ids);
  const onTimeline = db
    .select({ id: timeline.notification })
    .from(timeline)
    .where(and(isNull(timeline.account), ofSubscriptions))
    .getSQL();
  const itsBodies = db
    .select({ body: signedRequests.body })
    .from(signedRequests)
    .where(isAmong(signedRequests.notification, onTimeline));
  const namesIt = or(
    inArray(sql`${notifications.notification} -> 'account' ->> 'label'`, sealer.labels(code)),
    // A repeat of such a notification has no entry of its own.
    isAmong(sql`${notifications.notification} -> 'signed' ->> 'body'`, itsBodies.getSQL()),
  );
  const idsWhere = (where: SQL | undefined): SQL =>
    db.select({ id: notifications.id }).from(notifications).where(where).getSQL();
  // A separate select for each way to be related lets each use its own index.
  const related = sql`(${idsWhere(sql`${notifications.subscriptions} && array(${ids})`)})
    union all (${idsWhere(and(eq(notifications.provider, provider), IS_UNATTRIBUTED, namesIt))})
    union all (${onTimeline})`;
  const received = and(
    eq(notifications.provider, provider),
    or(
      eq(notifications.account, code),
      // With `account is null`, the planner may read every notification that has no account.
      and(isAmong(notifications.id, related), sql`coalesce(${notifications.account}, ${code}) = ${code}`),
    ),
  );
  const forwarded = sql`(${idsWhere(received)}) union (${onTimeline})`;
  return {
    subscriptions: own,
    invoices: and(eq(invoices.provider, provider), eq(invoices.account, code)),
    timeline: and(
      eq(timeline.provider, provider),
      or(eq(timeline.account, code), and(isNull(timeline.account), ofSubscriptions)),
    ),
    notifications: received,
    events: and(eq(events.provider, provider), or(eq(events.account, code), isAmong(events.notification, forwarded))),
  };
}

export function countRows(store: DbWithSealer, key: AccountKey): Promise<Record<keyof AccountRows, number>> {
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
 * Returns the reason why the account cannot be erased, if there is one. Another account's live subscription is a reason
 * too, if this account pays for it or has notifications that the subscription's state comes from.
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
  // An app-store subscription that has moved to another account needs none of its old account's rows.
  const isNamed = and(isAmong(subscriptions.id, named), not(IS_IN_APP));
  async function findLive(where: SQL | undefined): Promise<{ id: string } | undefined> {
    const isLive = and(eq(subscriptions.provider, provider), ne(subscriptions.status, 'expired'));
    return (await db.select({ id: subscriptions.id }).from(subscriptions).where(and(isLive, where)).limit(1))[0];
  }
  // The account's own come first, since the search for others reads all its invoices and notifications.
  const live =
    (await findLive(eq(subscriptions.account, code))) ??
    (await findLive(or(isAmong(subscriptions.shortId, billed), isNamed)));
  return live && `subscription ${live.id} has not ended. End it at the provider first`;
}

/** Every account code that the store holds, a page at a time. A code can come more than once. */
export async function* pagesOfCodes(db: Db): AsyncGenerator<string[]> {
  yield* pagesOf(db, accounts.position, sql`array[${accounts.code}]`);
  for (const { account } of [notifications, timeline, invoices]) yield* pagesOf(db, account, sql`array[${account}]`);
}

/** Every subscription id that a notification has named, a page at a time. An id can come more than once. */
export async function* pagesOfNamedSubscriptions(db: Db): AsyncGenerator<string[]> {
  yield* pagesOf(db, notifications.position, sql`${notifications.subscriptions}`);
  yield* pagesOf(db, timeline.subscription, sql`array[${timeline.subscription}]`, isNull(timeline.account));
}

/** Reads the array `values` once for each value of the column `order`, which must have an index. */
async function* pagesOf(db: Db, order: PgColumn, values: SQL, where?: SQL): AsyncGenerator<string[]> {
  for (let after: unknown; ;) {
    const page = await db
      .selectDistinctOn([order], { order: sql`${order}`, values: sql<string[]>`${values}` })
      .from(order.table)
      .where(and(where, after === undefined ? sql`${order} is not null` : sql`${order} > ${after}`))
      .orderBy(order)
      .limit(5000);
    if (page.length === 0) return;
    yield page.flatMap((row) => row.values);
    after = page.at(-1)?.order;
  }
}
