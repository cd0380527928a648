import { and, arrayContains, asc, desc, eq, inArray, isNull, lt, not, sql, type SQL } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import type { AccountKey } from './accounts.js';
import type { Db } from './open.js';
import { ago, filteredBy, olderThan, toPage, type Page, type Paging } from './rows.js';
import { deliveries, endpoints, events, type Attempt } from './schema.js';

type State = (typeof deliveries.$inferSelect)['state'];

export interface Delivery {
  id: string;
  event: string;
  type: string;
  provider: Provider;
  account: string | null;
  endpoint: string;
  state: State;
  attempts: Attempt[];
  nextAttemptAt: string | null;
}

async function selectDeliveries(db: Db, where: SQL | undefined, order: SQL, limit: number): Promise<Page<Delivery>> {
  const rows = await db
    .select({
      position: deliveries.position,
      delivery: deliveries,
      type: events.type,
      provider: events.provider,
      account: events.account,
    })
    .from(deliveries)
    .innerJoin(events, eq(events.id, deliveries.event))
    .where(where)
    .orderBy(order)
    .limit(limit + 1);
  return toPage(
    rows,
    limit,
    ({ delivery: { id, event, endpoint, state, attempts, nextAttemptAt }, type, provider, account }) => {
      return {
        id,
        event,
        type,
        provider,
        account,
        endpoint,
        state,
        attempts,
        nextAttemptAt: nextAttemptAt?.toISOString() ?? null,
      };
    },
  );
}

export interface DeliveryFilter extends Paging {
  state?: State[];
  endpoint?: string;
  event?: string;
}

export function listDeliveries(
  db: Db,
  { state, endpoint, event, limit, cursor }: DeliveryFilter,
): Promise<Page<Delivery>> {
  const where = and(
    state && inArray(deliveries.state, state),
    filteredBy(deliveries.endpoint, endpoint),
    filteredBy(deliveries.event, event),
    olderThan(deliveries.position, cursor),
  );
  return selectDeliveries(db, where, desc(deliveries.position), limit);
}

export async function findDeliveries(db: Db, ids: string[]): Promise<Delivery[]> {
  return (await selectDeliveries(db, inArray(deliveries.id, ids), asc(deliveries.position), ids.length)).data;
}

/** Pending, and well past the time of their next attempt: no workflow seems to be looking after them. */
export async function strandedDeliveries(db: Db, marginMs: number): Promise<Delivery[]> {
  const where = and(eq(deliveries.state, 'pending'), lt(deliveries.nextAttemptAt, ago(marginMs)));
  return (await selectDeliveries(db, where, asc(deliveries.nextAttemptAt), 1000)).data;
}

/**
 * The deliveries of an account's changes, or of a notification, that have had no attempt. It asks the store rather
 * than the caller's memory, so that a commit repeated after a crash returns them too.
 */
export async function untriedDeliveries(db: Db, of: AccountKey | { notification: string }): Promise<string[]> {
  const source =
    'notification' in of
      ? eq(events.notification, of.notification)
      : and(eq(events.provider, of.provider), eq(events.account, of.code), isNull(events.notification));
  const rows = await db
    .select({ id: deliveries.id })
    .from(deliveries)
    .innerJoin(events, eq(events.id, deliveries.event))
    .where(and(source, eq(deliveries.state, 'pending'), eq(deliveries.failures, 0)))
    .limit(1000);
  return rows.map(({ id }) => id);
}

export interface PendingDelivery {
  delivery: typeof deliveries.$inferSelect;
  event: typeof events.$inferSelect;
  endpoint: typeof endpoints.$inferSelect;
}

/** Absent once it is settled, or its endpoint is deleted. */
export async function findPendingDelivery(db: Db, id: string): Promise<PendingDelivery | undefined> {
  const [pending] = await db
    .select({ delivery: deliveries, event: events, endpoint: endpoints })
    .from(deliveries)
    .innerJoin(events, eq(events.id, deliveries.event))
    .innerJoin(endpoints, eq(endpoints.id, deliveries.endpoint))
    .where(and(eq(deliveries.id, id), eq(deliveries.state, 'pending')));
  return pending;
}

export async function recordAttempt(
  db: Db,
  { delivery }: PendingDelivery,
  attempt: Attempt,
  state: State,
  waitMs: number | null,
): Promise<void> {
  await db
    .update(deliveries)
    .set({
      state,
      attempts: [...delivery.attempts, attempt],
      failures: sql`${deliveries.failures} + ${state === 'delivered' ? 0 : 1}`,
      nextAttemptAt: waitMs === null ? null : ago(-waitMs),
    })
    .where(eq(deliveries.id, delivery.id));
}

/** Gives deliveries a fresh round of attempts, once for each key. Returns those for which the key was new. */
export async function reopenDeliveries(db: Db, ids: string[], key: string): Promise<string[]> {
  const reopened = await db
    .update(deliveries)
    .set({
      state: 'pending',
      failures: 0,
      nextAttemptAt: sql`now()`,
      retryKeys: sql`array_append(${deliveries.retryKeys}, ${key})`,
    })
    .where(and(inArray(deliveries.id, ids), not(arrayContains(deliveries.retryKeys, [key]))))
    .returning({ id: deliveries.id, endpoint: deliveries.endpoint });
  // To retry is to say that the receiver is back.
  await db
    .update(endpoints)
    .set({ disabled: false })
    .where(
      and(
        eq(endpoints.disabled, true),
        inArray(
          endpoints.id,
          reopened.map(({ endpoint }) => endpoint),
        ),
      ),
    );
  return reopened.map(({ id }) => id);
}
