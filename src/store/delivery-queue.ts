/**
 * An endpoint's queue is its pending deliveries, in the order in which they fall due. The lease is on the whole queue,
 * so a delivery's row is written only once for each attempt, and a crash leaves nothing to put back.
 */
import { and, eq, sql, type SQL } from 'drizzle-orm';
import { randomId } from './events.js';
import type { Db } from './open.js';
import { ago } from './rows.js';
import { deliveries, endpoints, events, IS_PENDING } from './schema.js';
import type { Attempt } from './shapes.js';
import { total } from './totals.js';

export const LEASE_MS = 10_000;

/** Rounded as the columns are, so that a delivery that was queued a moment ago is never in the future. */
const NOW = sql`now()::timestamptz(3)`;

/** Selects the first deliveries of the queue's live part and of its background part, each from the queue's index. */
function heads(endpoint: SQL | string, limit: number, also = sql`true`): SQL {
  const [live, background] = [sql`false`, sql`true`].map(
    (part) => sql`
      select * from ${deliveries} head
      where head.endpoint = ${endpoint} and ${IS_PENDING} and background = ${part} and ${also}
      order by next_attempt_at, position limit ${limit}`,
  );
  return sql`((${live}) union all (${background})) heads`;
}

/** When an endpoint's next attempt is due, or null if its queue is empty. */
export function nextAttemptOf(endpoint: SQL | string): SQL {
  return sql`(select min(next_attempt_at) from ${heads(endpoint, 1)})`;
}

/** The endpoints that have work while nothing holds their lease. */
export function endpointsToWake(db: Db, work: 'due' | 'pending'): Promise<{ id: string; lease: string | null }[]> {
  const hasWork = sql`${nextAttemptOf(sql`endpoints.id`)} <= ${work === 'due' ? NOW : sql`'infinity'`}`;
  return db
    .select({ id: endpoints.id, lease: endpoints.lease })
    .from(endpoints)
    .where(sql`coalesce(leased_until < now(), true) and (deleted or not paused and ${hasWork})`);
}

export interface Lease {
  endpoint: string;
  id: string;
}

/** Temporal runs one activity for an endpoint at a time, so an earlier holder has been given up on, and must stop. */
export async function takeLease(db: Db, endpoint: string): Promise<Lease> {
  const id = randomId('lease');
  await db
    .update(endpoints)
    .set({ lease: id, leasedUntil: ago(-LEASE_MS) })
    .where(eq(endpoints.id, endpoint));
  return { endpoint, id };
}

export interface DueDelivery {
  position: number;
  background: boolean;
  failures: number;
  /** How often an operator has retried the delivery. */
  retries: number;
  event: string;
  sealedBody: string;
  temporary: boolean;
}

/** Live deliveries come first. `except` has the positions of the deliveries that are being attempted. */
export function readDue(db: Db, endpoint: string, limit: number, except: number[]): Promise<DueDelivery[]> {
  const isDue = sql`next_attempt_at <= ${NOW} and position <> all(${sql.param(except)}::bigint[])`;
  const order = sql`background, next_attempt_at, position`;
  // `offset 0` makes PostgreSQL look up each event, however wrong its statistics are after a backfill.
  const due = sql`
    (select * from ${heads(endpoint, limit, isDue)} order by ${order} limit ${limit}) due,
    lateral (select sealed_body, temporary from ${events} where id = due.event offset 0) body`;
  return db
    .select({
      position: sql`position`.mapWith(Number),
      background: sql<boolean>`background`,
      failures: sql<number>`failures`,
      retries: sql<number>`cardinality(retry_keys)`,
      event: sql<string>`event`,
      sealedBody: sql<string>`sealed_body`,
      temporary: sql<boolean>`temporary`,
    })
    .from(due)
    .orderBy(order);
}

export interface AttemptResult {
  due: DueDelivery;
  state: (typeof deliveries.$inferSelect)['state'];
  /** Null if billhook itself failed, which uses up no attempt. */
  attempt: Attempt | null;
  waitMs: number | null;
}

/**
 * Records attempts, and renews or ends the lease. If a delivery has been retried or settled since it was read, a failed
 * attempt is only added to its list of attempts.
 */
export function recordAttempts(db: Db, lease: Lease, results: AttemptResult[], then: 'renew' | 'end'): Promise<void> {
  const applies = sql`result.state = 'delivered' or (delivery.state = 'pending'
    and delivery.failures = result.failures and cardinality(retry_keys) = result.retries)`;
  const rows = results.map(({ due: { position, failures, retries }, state, attempt, waitMs }) => ({
    position,
    failures,
    retries,
    state,
    attempt,
    waitMs,
  }));
  return db.transaction(async (tx) => {
    // Whatever changes many of an endpoint's deliveries locks the endpoint first, so that there can be no deadlock.
    const until = then === 'renew' ? ago(-LEASE_MS) : null;
    await tx
      .update(endpoints)
      .set({ leasedUntil: sql`case when lease = ${lease.id} then ${until} else leased_until end` })
      .where(eq(endpoints.id, lease.endpoint));
    if (results.length === 0) return;
    await tx.execute(sql`
      update ${deliveries} delivery set
        attempts = case when attempt is null then attempts else (attempts::jsonb || attempt)::json end,
        state = case when ${applies} then result.state else delivery.state end,
        failures = delivery.failures + ((${applies}) and result.state <> 'delivered' and attempt is not null)::int,
        next_attempt_at = case when ${applies} then now() + "waitMs" * interval '1 millisecond' else next_attempt_at end
      from json_to_recordset(${JSON.stringify(rows)}::text::json)
        result (position bigint, failures int, retries int, state text, attempt jsonb, "waitMs" float8)
      where delivery.position = result.position`);
  });
}

export interface QueueState {
  pending: number;
  paused: boolean;
  /** Null if nothing is to be sent. Otherwise the time until the next attempt, which is 0 if one is due. */
  nextInMs: number | null;
}

export async function readQueue(db: Db, endpoint: string): Promise<QueueState> {
  const [found] = await db
    .select({
      paused: endpoints.paused,
      inMs: sql<number | null>`ceil(extract(epoch from ${nextAttemptOf(endpoint)} - now()) * 1000)::float8`,
    })
    .from(endpoints)
    .where(and(eq(endpoints.id, endpoint), eq(endpoints.deleted, false)));
  const { paused = false, inMs = null } = found ?? {};
  const pending = await total(db, deliveries.position, [
    [deliveries.endpoint, endpoint],
    [deliveries.state, 'pending'],
  ]);
  return { pending, paused, nextInMs: paused || inMs === null ? null : Math.max(0, inMs) };
}
