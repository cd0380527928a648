import { and, arrayContains, desc, eq, inArray, ne, not, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { nextAttemptOf } from './delivery-queue.js';
import type { StoredEvent } from './events.js';
import type { Db } from './open.js';
import { isoOrNull, onPage, only, toPage, type Page, type Paging } from './rows.js';
import { deliveries, deliveryStates, endpoints, events } from './schema.js';
import { attemptSchema, maybeText, providerSchema, time } from './shapes.js';

export const deliverySchema = z.object({
  id: z.string(),
  event: z.string(),
  type: z.string(),
  provider: providerSchema,
  account: maybeText,
  endpoint: z.string(),
  state: z.enum(deliveryStates),
  createdAt: time.describe("The event's time"),
  attempts: z.array(attemptSchema),
  nextAttemptAt: time.nullable(),
});
export type Delivery = z.infer<typeof deliverySchema>;

async function selectDeliveries(db: Db, where: SQL, limit: number): Promise<Page<Delivery>> {
  const { id, event, endpoint, state, attempts, nextAttemptAt, position } = deliveries;
  const { type, provider, account, createdAt } = events;
  const item = { id, event, type, provider, account, endpoint, state, attempts, nextAttemptAt };
  const joined = db.select({ position, createdAt, item }).from(deliveries).innerJoin(events, eq(events.id, event));
  return toPage(await joined.where(where).orderBy(desc(position)), limit, ({ item, createdAt }) => ({
    ...item,
    createdAt: createdAt.toISOString(),
    nextAttemptAt: isoOrNull(item.nextAttemptAt),
  }));
}

type DeliveryFilter = Paging & { state?: Delivery['state'][]; endpoint?: string; event?: string };

export function listDeliveries(db: Db, { state, endpoint, event, ...paging }: DeliveryFilter): Promise<Page<Delivery>> {
  const where = onPage(
    deliveries.position,
    paging,
    [deliveries.event, event],
    [deliveries.endpoint, endpoint],
    [deliveries.state, state ?? deliveryStates],
  );
  return selectDeliveries(db, where, paging.limit);
}

export async function findDeliveries(db: Db, ids: string[]): Promise<Delivery[]> {
  return (await selectDeliveries(db, inArray(deliveries.id, ids), ids.length)).data;
}

export type BegunAttempt = Record<'wasAttempted' | 'wasDelivered', boolean> & { event: StoredEvent };

/** Notes that an attempt to reach a workflow is about to be made, and says what earlier attempts did. */
export async function beginAttempt(db: Db, id: string): Promise<BegunAttempt> {
  const [itself, begun] = [eq(deliveries.id, id), { firstAttemptAt: sql`now()` }];
  const joined = db.select({ delivery: deliveries, event: events }).from(deliveries);
  const { delivery, event } = only(await joined.innerJoin(events, eq(events.id, deliveries.event)).where(itself));
  if (!delivery.firstAttemptAt) await db.update(deliveries).set(begun).where(itself);
  const wasDelivered = delivery.attempts.some(({ result }) => result);
  return { event, wasAttempted: delivery.firstAttemptAt !== null, wasDelivered };
}

/** `first` goes ahead of the queue. So does `again`, which is the only kind that reopens a delivered one. */
type Retry = 'in turn' | 'first' | 'again';

/** Gives deliveries a fresh round of attempts, once for each idempotency key. */
export function reopenDeliveries(db: Db, ids: string[], key: string, retry: Retry): Promise<void> {
  const mayBeSent = retry === 'again' ? undefined : ne(deliveries.state, 'delivered');
  const chosen = and(inArray(deliveries.id, ids), mayBeSent, not(arrayContains(deliveries.retryKeys, [key])));
  const ahead = sql`least(now(), ${nextAttemptOf(sql`deliveries.endpoint`)}) - interval '1 millisecond'`;
  const inTurn = sql`least(now(), ${deliveries.nextAttemptAt})`;
  const placed = retry === 'in turn' ? { nextAttemptAt: inTurn } : { nextAttemptAt: ahead, background: false };
  return db.transaction(async (tx) => {
    // An operator's retry means that the receiver is back, so its endpoint is enabled again.
    await tx
      .update(endpoints)
      .set({ disabled: false, retries: sql`${endpoints.retries} + 1` })
      .where(inArray(endpoints.id, tx.select({ id: deliveries.endpoint }).from(deliveries).where(chosen)));
    await tx
      .update(deliveries)
      .set({ state: 'pending', failures: 0, retryKeys: sql`array_append(${deliveries.retryKeys}, ${key})`, ...placed })
      .where(chosen);
  });
}

export async function wasReopened(db: Db, id: string, key: string): Promise<boolean> {
  return (await db.$count(deliveries, and(eq(deliveries.id, id), arrayContains(deliveries.retryKeys, [key])))) > 0;
}
