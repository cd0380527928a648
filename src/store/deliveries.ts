import { and, arrayContains, asc, desc, eq, inArray, lt, not, sql, type SQL } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import type { Db } from './open.js';
import { ago, filteredBy, isoOrNull, olderThan, toPage, type Page, type Paging } from './rows.js';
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
  const { id, event, endpoint, state, attempts, nextAttemptAt, position } = deliveries;
  const { type, provider, account } = events;
  const rows = await db
    .select({ position, item: { id, event, type, provider, account, endpoint, state, attempts, nextAttemptAt } })
    .from(deliveries)
    .innerJoin(events, eq(events.id, deliveries.event))
    .where(where)
    .orderBy(order)
    .limit(limit + 1);
  return toPage(rows, limit, ({ item }) => ({ ...item, nextAttemptAt: isoOrNull(item.nextAttemptAt) }));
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

export interface PendingDelivery {
  delivery: typeof deliveries.$inferSelect;
  event: typeof events.$inferSelect;
  endpoint: typeof endpoints.$inferSelect;
}

/** Absent once it is delivered or dead, or its endpoint is deleted. */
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
  const back = reopened.map(({ endpoint }) => endpoint);
  await db
    .update(endpoints)
    .set({ disabled: false })
    .where(and(eq(endpoints.disabled, true), inArray(endpoints.id, back)));
  return reopened.map(({ id }) => id);
}
