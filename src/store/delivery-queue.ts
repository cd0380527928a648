/**
 * An endpoint's queue is its pending deliveries, in the order in which they fall due. The lease is on the whole queue,
 * so a delivery's row is written only once for each attempt, and a crash leaves nothing to put back.
 */
import { eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { Outcome } from '../billing/pace.js';
import { dropTemporaryEvents, randomId } from './events.js';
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
    .where(sql`coalesce(leased_until < now(), true) and not paused and ${hasWork}`);
}

/** Temporal runs one activity for an endpoint at a time, so an earlier holder has been given up on, and must stop. */
export async function takeLease(db: Db, endpoint: string): Promise<string> {
  const taken = { lease: randomId('lease'), leasedUntil: ago(-LEASE_MS) };
  await db.update(endpoints).set(taken).where(eq(endpoints.id, endpoint));
  return taken.lease;
}

export interface DueDelivery {
  id: string;
  event: string;
  sealedBody: string;
  failures: number;
  /** How often an operator has retried the delivery. */
  retries: number;
  kind: 'live' | 'background';
  temporary: boolean;
}

/** Live deliveries come first. `except` has the ids of the deliveries that are being attempted. */
export async function readDue(db: Db, endpoint: string, limit: number, except: string[]): Promise<DueDelivery[]> {
  const isDue = sql`next_attempt_at <= ${NOW} and id <> all(${sql.param(except)}::text[])`;
  const order = sql`order by background, next_attempt_at, position`;
  // `offset 0` makes PostgreSQL look up each event, however wrong its statistics are after a backfill.
  const found = await db.execute(sql`
    select id, event, failures, cardinality(retry_keys) retries, sealed_body "sealedBody", temporary,
      case when background then 'background' else 'live' end kind
    from (select * from ${heads(endpoint, limit, isDue)} ${order} limit ${limit}) due,
      lateral (select sealed_body, temporary from ${events} where id = due.event offset 0) body ${order}`);
  return (found as { rows: DueDelivery[] }).rows;
}

export interface Attempted {
  due: DueDelivery;
  outcome: Outcome;
  /** Null if billhook itself failed, which uses up no attempt. */
  attempt: Attempt | null;
  /** Null if there is to be no further attempt. */
  waitMs: number | null;
  failure?: string;
  /** Set after a 410, to the endpoint's `retries` before the request. A retry since then keeps the endpoint enabled. */
  goneAt?: number;
}

/**
 * Records attempts, and renews or ends the lease. If a delivery has been retried or settled since it was read, a failed
 * attempt is only added to its list of attempts.
 */
export async function recordAttempts(
  db: Db,
  { endpoint, lease, keep }: { endpoint: string; lease: string; keep: boolean },
  results: Attempted[],
): Promise<void> {
  const rows = results.map(({ due: { id, failures, retries }, outcome, attempt, waitMs }) => {
    const state = outcome === 'delivered' ? outcome : waitMs === null ? 'dead' : 'pending';
    return { id, failures, retries, state, attempt, waitMs };
  });
  const applies = sql`result.state = 'delivered' or (delivery.state = 'pending'
    and delivery.failures = result.failures and cardinality(retry_keys) = result.retries)`;
  const leasedUntil = sql`case when lease = ${lease} then ${keep ? ago(-LEASE_MS) : null} else leased_until end`;
  const goneAt = results.flatMap((each) => each.goneAt ?? []);
  const disabled = sql`disabled or ${inArray(endpoints.retries, goneAt)}`;
  await db.transaction(async (tx) => {
    // Whatever changes many of an endpoint's deliveries locks the endpoint first, so that there can be no deadlock.
    await tx.update(endpoints).set({ leasedUntil, disabled }).where(eq(endpoints.id, endpoint));
    if (results.length === 0) return;
    await tx.execute(sql`
      update ${deliveries} delivery set
        attempts = case when attempt is null then attempts else (attempts::jsonb || attempt)::json end,
        state = case when ${applies} then result.state else delivery.state end,
        failures = delivery.failures + ((${applies}) and result.state <> 'delivered' and attempt is not null)::int,
        next_attempt_at = case when ${applies} then now() + "waitMs" * interval '1 millisecond' else next_attempt_at end
      from json_to_recordset(${JSON.stringify(rows)}::text::json)
        result (id text, failures int, retries int, state text, attempt jsonb, "waitMs" float8)
      where delivery.id = result.id`);
  });
  if (results.some(({ due }) => due.temporary)) await dropTemporaryEvents(db);
}

/** This goes into Temporal, so it names no account and no URL. */
export interface QueueReport {
  pending: number;
  paused: boolean;
  /** Null if nothing is to be sent. Otherwise the time until the next attempt, which is 0 if one is due. */
  nextInMs: number | null;
  lastFailure: string | null;
}

export async function readQueue(db: Db, endpoint: string, lastFailure: string | null): Promise<QueueReport> {
  const inMs = sql<number | null>`ceil(extract(epoch from ${nextAttemptOf(endpoint)} - now()) * 1000)::float8`;
  const [row] = await db.select({ paused: endpoints.paused, inMs }).from(endpoints).where(eq(endpoints.id, endpoint));
  const { paused = false, inMs: next = null } = row ?? {};
  const pending = await total(db, deliveries.position, [
    [deliveries.endpoint, endpoint],
    [deliveries.state, 'pending'],
  ]);
  return { pending, paused, nextInMs: paused || next === null ? null : Math.max(0, next), lastFailure };
}
