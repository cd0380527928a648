import { and, arrayContains, asc, desc, eq, inArray, not, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { Db } from './open.js';
import { ago, isoOrNull, onPage, toPage, type Page, type Paging } from './rows.js';
import { deliveries, deliveryStates, endpoints, events } from './schema.js';
import { attemptSchema, maybeText, providerSchema, time, type Attempt } from './shapes.js';

type State = (typeof deliveries.$inferSelect)['state'];

export const deliverySchema = z.object({
  id: z.string(),
  event: z.string(),
  type: z.string(),
  provider: providerSchema,
  account: maybeText,
  endpoint: z.string(),
  state: z.enum(deliveryStates),
  attempts: z.array(attemptSchema),
  nextAttemptAt: time.nullable(),
});
export type Delivery = z.infer<typeof deliverySchema>;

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

interface DeliveryFilter extends Paging {
  state?: State[];
  endpoint?: string;
  event?: string;
}

export function listDeliveries(db: Db, { state, endpoint, event, ...paging }: DeliveryFilter): Promise<Page<Delivery>> {
  const where = onPage(
    deliveries.position,
    paging,
    [deliveries.event, event],
    [deliveries.endpoint, endpoint],
    [deliveries.state, state ?? deliveryStates],
  );
  return selectDeliveries(db, where, desc(deliveries.position), paging.limit);
}

export async function findDeliveries(db: Db, ids: string[]): Promise<Delivery[]> {
  return (await selectDeliveries(db, inArray(deliveries.id, ids), asc(deliveries.position), ids.length)).data;
}

export interface DeliveryWithEndpoint {
  delivery: typeof deliveries.$inferSelect;
  event: typeof events.$inferSelect;
  endpoint: typeof endpoints.$inferSelect;
}

/** Returns `undefined` once the delivery has been pruned, or its endpoint deleted. */
export async function findDeliveryWithEndpoint(db: Db, id: string): Promise<DeliveryWithEndpoint | undefined> {
  const [found] = await db
    .select({ delivery: deliveries, event: events, endpoint: endpoints })
    .from(deliveries)
    .innerJoin(events, eq(events.id, deliveries.event))
    .innerJoin(endpoints, eq(endpoints.id, deliveries.endpoint))
    .where(eq(deliveries.id, id));
  return found;
}

/**
 * `delivery` is the row as it was before the attempt. If the delivery has been retried or settled since, a failed
 * attempt is only added to the list of attempts, and the function returns false.
 */
export async function recordAttempt(
  db: Db,
  { delivery }: DeliveryWithEndpoint,
  attempt: Attempt,
  state: State,
  waitMs: number | null,
): Promise<boolean> {
  const itself = eq(deliveries.id, delivery.id);
  const attempts = sql`(${deliveries.attempts}::jsonb || ${JSON.stringify([attempt])}::jsonb)::json`;
  const unchanged = and(
    eq(deliveries.state, 'pending'),
    eq(sql`cardinality(${deliveries.retryKeys})`, delivery.retryKeys.length),
  );
  const recorded = await db
    .update(deliveries)
    .set({
      state,
      attempts,
      queued: false,
      failures: sql`${deliveries.failures} + ${state === 'delivered' ? 0 : 1}`,
      nextAttemptAt: waitMs === null ? null : ago(-waitMs),
    })
    .where(and(itself, state === 'delivered' ? undefined : unchanged))
    .returning({ id: deliveries.id });
  if (recorded.length === 0) await db.update(deliveries).set({ attempts, queued: false }).where(itself);
  return recorded.length > 0;
}

/** Gives deliveries a fresh round of attempts, once for each idempotency key. Returns the ids that were reopened. */
export function reopenDeliveries(db: Db, ids: string[], key: string, { queued = false } = {}): Promise<string[]> {
  return db.transaction(async (tx) => {
    const reopened = await tx
      .update(deliveries)
      .set({
        state: 'pending',
        queued,
        failures: 0,
        nextAttemptAt: sql`now()`,
        retryKeys: sql`array_append(${deliveries.retryKeys}, ${key})`,
      })
      .where(and(inArray(deliveries.id, ids), not(arrayContains(deliveries.retryKeys, [key]))))
      .returning({ id: deliveries.id, endpoint: deliveries.endpoint });
    // An operator's retry means that the receiver is back, so its endpoint is enabled again.
    const back = reopened.map(({ endpoint }) => endpoint);
    await tx
      .update(endpoints)
      .set({ disabled: false, retries: sql`${endpoints.retries} + 1` })
      .where(inArray(endpoints.id, back));
    return reopened.map(({ id }) => id);
  });
}
