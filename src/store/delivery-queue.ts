/**
 * Each endpoint's queue. A queued delivery is only a row, and gets a workflow when its endpoint has room. A started
 * delivery takes up room while its attempt is due or under way, but not while it waits out a backoff.
 */
import { and, asc, between, eq, inArray, lt, not, notExists, sql, type SQL } from 'drizzle-orm';
import { MINUTE } from '../billing/time.js';
import type { Db } from './open.js';
import { ago, firstOf, isAmong } from './rows.js';
import { deliveries, endpoints, IS_QUEUED, IS_STARTED } from './schema.js';

/** How many deliveries may be under way to an endpoint, until the endpoint has shown that it can take more. */
export const WINDOW = 10;
const LARGEST_WINDOW = 500;
/**
 * Background deliveries go one at a time, since more would load Temporal and delay notifications. Waiting for a slow
 * receiver costs Temporal nothing, so one more delivery may go for each `perMs` that the receiver takes to answer.
 */
const BACKGROUND = { perMs: 500, most: 4 };

/** A delivery that is this late has probably lost its workflow, and must not block the others. */
const HOLDS_ROOM_FOR = MINUTE;

export interface Room {
  /** Also counts the retries that fall due within this time, which would otherwise find the room taken. */
  aheadMs?: number;
  /** Takes this many deliveries even if that exceeds `WINDOW`. */
  atLeast?: number;
  /** How long the attempt that has just succeeded took. */
  tookMs?: number;
}

/** Takes the oldest deliveries that there is room for. Concurrent calls pick the same rows, so they need no lock. */
export async function dequeue(
  db: Db,
  endpoint: string,
  { aheadMs = 0, atLeast = 0, tookMs = 0 }: Room = {},
): Promise<string[]> {
  const { background, nextAttemptAt } = deliveries;
  const underWay = db.$count(
    deliveries,
    and(eq(deliveries.endpoint, endpoint), IS_STARTED, between(nextAttemptAt, ago(HOLDS_ROOM_FOR), ago(-aheadMs))),
  );
  const room = sql`greatest(0, ${WINDOW} - ${underWay}, least(${atLeast}, ${LARGEST_WINDOW} - ${underWay}))`;
  const taken = await takeOldest(db, endpoint, not(background), room);
  if (taken.length > 0) return taken;
  const window = Math.min(1 + Math.floor(tookMs / BACKGROUND.perMs), BACKGROUND.most);
  return takeOldest(db, endpoint, background.getSQL(), sql`greatest(0, ${window} - ${underWay})`);
}

async function takeOldest(db: Db, endpoint: string, kind: SQL, room: SQL): Promise<string[]> {
  const { id, position } = deliveries;
  const oldest = firstOf(position, 'asc', WINDOW, [[deliveries.endpoint, endpoint]], and(IS_QUEUED, kind));
  const paused = db
    .select()
    .from(endpoints)
    .where(and(eq(endpoints.id, endpoint), eq(endpoints.paused, true)));
  const picked = db
    .select({ id })
    .from(deliveries)
    .where(
      and(
        isAmong(position, sql`select * from (${oldest}) oldest order by 1 limit ${room}`),
        IS_QUEUED,
        notExists(paused),
      ),
    )
    .for('update', { skipLocked: true });
  const taken = await db
    .update(deliveries)
    .set({ queued: false, nextAttemptAt: sql`now()` })
    .where(isAmong(id, picked.getSQL()))
    .returning({ id });
  return taken.map((row) => row.id);
}

/** Puts deliveries back in the queue. They keep their position and their count of attempts. */
export async function requeue(db: Db, ids: string[]): Promise<void> {
  await db
    .update(deliveries)
    .set({ queued: true })
    .where(and(inArray(deliveries.id, ids), eq(deliveries.state, 'pending')));
}

/** Every attempt takes up room, whether it began on time, late, or on a signal. */
export async function markUnderWay(db: Db, id: string): Promise<void> {
  await db
    .update(deliveries)
    .set({
      queued: false,
      nextAttemptAt: sql`now()`,
      firstAttemptAt: sql`coalesce(${deliveries.firstAttemptAt}, now())`,
    })
    .where(and(eq(deliveries.id, id), eq(deliveries.state, 'pending')));
}

export function findPendingDeliveries(
  db: Db,
  ids: string[],
): Promise<{ id: string; endpoint: string; queued: boolean }[]> {
  return db
    .select({ id: deliveries.id, endpoint: deliveries.endpoint, queued: deliveries.queued })
    .from(deliveries)
    .where(and(sql`${deliveries.id} = any(${sql.param(ids)})`, eq(deliveries.state, 'pending')));
}

/** Started deliveries that are well past the time of their next attempt, and so have probably lost their workflow. */
export async function strandedDeliveries(db: Db, endpoint: string, marginMs: number): Promise<string[]> {
  const rows = await db
    .select({ id: deliveries.id })
    .from(deliveries)
    .where(and(eq(deliveries.endpoint, endpoint), IS_STARTED, lt(deliveries.nextAttemptAt, ago(marginMs))))
    .orderBy(asc(deliveries.nextAttemptAt))
    .limit(1000);
  return rows.map(({ id }) => id);
}
