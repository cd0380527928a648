import { and, asc, desc, eq, gt, inArray, lt, ne, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { Evaluated } from '../billing/changes.js';
import {
  providers,
  statuses,
  type Provider,
  type Status,
  type Subscription,
  type SubscriptionRef,
} from '../billing/model.js';
import type { Wake } from '../billing/wake.js';
import type { AccountKey } from './accounts.js';
import type { Db } from './open.js';
import { ago, excluded, inChunks, onPage, toPage, type Page, type Paging } from './rows.js';
import { subscriptions } from './schema.js';
import { total } from './totals.js';
import { providerSchema, subscriptionSchema } from './shapes.js';

export type StoredSubscription = typeof subscriptions.$inferSelect;

export const IS_IN_APP = sql`(${subscriptions.snapshot} -> 'terms' -> 'inApp' is not null)`;

export async function findSubscription(db: Db, ref: SubscriptionRef): Promise<StoredSubscription | undefined> {
  return (await findSubscriptions(db, ref.provider, 'id', [ref.id]))[0];
}

export function findSubscriptions(
  db: Db,
  provider: Provider,
  by: 'id' | 'shortId',
  ids: string[],
): Promise<StoredSubscription[]> {
  return db
    .select()
    .from(subscriptions)
    .where(and(eq(subscriptions.provider, provider), inArray(subscriptions[by], ids)));
}

export function subscriptionsOf(db: Db, { provider, code }: AccountKey): Promise<StoredSubscription[]> {
  return db
    .select()
    .from(subscriptions)
    .where(and(eq(subscriptions.provider, provider), eq(subscriptions.account, code)))
    .orderBy(asc(subscriptions.position));
}

/** These accounts' subscriptions as the application sees them, by account code. */
export async function subscriptionsByAccount(
  db: Db,
  provider: Provider,
  codes: string[],
): Promise<Map<string, Subscription[]>> {
  const rows = await db
    .select({ account: subscriptions.account, subscription: subscriptions.subscription })
    .from(subscriptions)
    .where(and(eq(subscriptions.provider, provider), inArray(subscriptions.account, codes)))
    .orderBy(asc(subscriptions.position));
  const byAccount = new Map(codes.map((code) => [code, [] as Subscription[]]));
  for (const { account, subscription } of rows) byAccount.get(account)?.push(subscription);
  return byAccount;
}

/** Every matching subscription, a page at a time, in the order that they were first stored. */
export async function* pagesOfSubscriptions(
  db: Db,
  where: SQL | undefined,
  after = 0,
): AsyncGenerator<StoredSubscription[]> {
  for (let position = after; ;) {
    const page = await db
      .select()
      .from(subscriptions)
      .where(and(gt(subscriptions.position, position), where))
      .orderBy(asc(subscriptions.position))
      .limit(200);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    position = last.position;
  }
}

export function saveSubscriptions(
  tx: Db,
  saved: (Evaluated & { account: string; wake: Wake | null })[],
): Promise<void> {
  const rows = saved.map(({ account, snapshot, subscription, wake }) => {
    const { provider, id, shortId } = snapshot;
    const { status, plan } = subscription;
    const times = { wakeAt: wake && new Date(wake.at), savedAt: sql`clock_timestamp()` };
    return { provider, id, shortId, account, status, plan, snapshot, subscription, ...times };
  });
  const { provider, id, shortId, account, status, plan, snapshot, subscription, wakeAt, savedAt } = subscriptions;
  const set = excluded({ shortId, account, status, plan, snapshot, subscription, wakeAt, savedAt });
  return inChunks(rows, (chunk) =>
    tx
      .insert(subscriptions)
      .values(chunk)
      .onConflictDoUpdate({ target: [provider, id], set }),
  );
}

export async function saveWake(db: Db, ref: SubscriptionRef, wake: Wake | null): Promise<void> {
  await db
    .update(subscriptions)
    .set({ wakeAt: wake && new Date(wake.at) })
    .where(and(eq(subscriptions.provider, ref.provider), eq(subscriptions.id, ref.id)));
}

/** Subscriptions whose timer should have fired `marginMs` ago. Their workflow is lost, or cannot reach the provider. */
export function overdueSubscriptions(db: Db, marginMs: number): Promise<SubscriptionRef[]> {
  return db
    .select({ provider: subscriptions.provider, id: subscriptions.id })
    .from(subscriptions)
    .where(and(lt(subscriptions.wakeAt, ago(marginMs)), ne(subscriptions.status, 'expired')))
    .orderBy(asc(subscriptions.wakeAt))
    .limit(1000);
}

export async function countByStatus(db: Db): Promise<Record<Status, number>> {
  const { position, provider, status } = subscriptions;
  const counts = statuses.map(async (each) => [
    each,
    await total(db, position, [
      [provider, providers],
      [status, each],
    ]),
  ]);
  return Object.fromEntries(await Promise.all(counts)) as Record<Status, number>;
}

export const listedSubscriptionSchema = subscriptionSchema.extend({ provider: providerSchema, account: z.string() });
type ListedSubscription = z.infer<typeof listedSubscriptionSchema>;

export function toListed({ provider, account, subscription }: StoredSubscription): ListedSubscription {
  return { provider, account, ...subscription };
}

type Filter = Paging & { status?: Status; plan?: string; account?: string; provider?: Provider };

export async function listSubscriptions(db: Db, filter: Filter): Promise<Page<ListedSubscription>> {
  const { status, plan, account, provider, limit, cursor } = filter;
  const rows = await db
    .select()
    .from(subscriptions)
    .where(
      onPage(
        subscriptions.position,
        { limit, cursor },
        [subscriptions.account, account],
        [subscriptions.plan, plan],
        [subscriptions.provider, provider ?? providers],
        [subscriptions.status, status ?? statuses],
      ),
    )
    .orderBy(desc(subscriptions.position));
  return toPage(rows, limit, toListed);
}
