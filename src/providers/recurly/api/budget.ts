/**
 * One budget for all processes: the bucket lives in the store, and every request to Recurly draws from it first. The
 * bucket is also the circuit breaker, because it counts the requests that have failed in a row.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { getTableColumns, sql } from 'drizzle-orm';
import { Failure } from '../../../runtime/failure.js';
import { FAILING_AFTER, PROBE_EVERY, takeToken, type TokenResult, type Priority } from './token-bucket.js';
import { MINUTE, SECOND } from '../../../billing/time.js';
import { trackKey } from '../../../store/key-health.js';
import type { Db } from '../../../store/open.js';
import { only, storeClock } from '../../../store/rows.js';
import { budget } from '../../../store/schema.js';

/** Permission to send one request, given at this time by the store's clock. */
export interface Permit {
  at: number;
}

/** The state of the allowance and of the key, according to one of Recurly's responses. */
export interface ResponseHeaders {
  limit?: number;
  remaining?: number;
  pauseMs?: number;
  key?: 'ok' | 'refused';
  /** Set when any other request would fail too: a 5xx, no answer, a proxy's page, or a refused key. */
  failure?: Failure;
}

/** A caller that has waited `maxWaitMs` is turned away, so that no permit goes to an activity about to time out. */
export type Take = (signal: AbortSignal, maxWaitMs?: number) => Promise<Permit>;

/**
 * After this long at the head of its queue, a caller may use the tokens reserved for higher priorities, so that no
 * caller starves.
 */
const STARVING_AFTER = 10 * SECOND;

export interface Budget {
  /** Makes a first-come, first-served queue. Only the caller at its head queries the store. */
  queue: (priority: Priority) => Take;
  recordResponse: (limits: ResponseHeaders) => Promise<void>;
  /**
   * While the breaker is open, throws the last failure at all but one activity for each probe. The other activities
   * then wait in Temporal, where they hold no slot.
   */
  admit: () => void;
  /** The time left in a pause, as far as this process knows. */
  pausedForMs: () => number;
}

export function createBudget(db: Db, share: number, workerKey = trackKey(db), now = Date.now): Budget {
  let pausedUntil = 0;
  // Set once the store has said that the breaker is open, and until a request of this process succeeds.
  let outage: { since: number; failure: Failure } | undefined;
  let admittedAt = 0;

  function tryTakeToken(priority: Priority): Promise<TokenResult & Permit> {
    return db.transaction(async (tx) => {
      const bucket = only(
        await tx
          .select({ ...getTableColumns(budget), now: storeClock })
          .from(budget)
          .for('update'),
      );
      const at = Math.max(bucket.now, bucket.filledAt);
      const result = takeToken(bucket, priority, share, at);
      if ('tokens' in result) await tx.update(budget).set({ tokens: result.tokens, filledAt: at });
      return { ...result, at };
    });
  }

  /**
   * Temporal would retry after a second. During a pause that only makes work for Temporal, so the caller stays away at
   * least as long as it has waited. A refresh does not, because a person is waiting for it.
   */
  function turnAway(priority: Priority, waitedMs: number): Failure {
    const canWait = priority !== 'refresh' && Date.now() < pausedUntil;
    const retryInMs = canWait ? waitedMs * (1 + Math.random()) : undefined;
    return new Failure('over_budget', "billhook's share of the Recurly allowance is busy.", { retryInMs });
  }

  async function waitForPermit(
    priority: Priority,
    signal: AbortSignal,
    askedAt: number,
    maxWaitMs: number,
  ): Promise<Permit> {
    const starvingAt = Date.now() + STARVING_AFTER;
    for (;;) {
      signal.throwIfAborted();
      if (Date.now() > askedAt + maxWaitMs) throw turnAway(priority, maxWaitMs);
      const result = await tryTakeToken(Date.now() > starvingAt ? 'refresh' : priority);
      if ('tokens' in result) return { at: result.at };
      if (result.paused) pausedUntil = Date.now() + result.waitMs;
      // Check again within a second, because another process may learn of a larger allowance meanwhile.
      await sleep(Math.min(result.waitMs, SECOND), undefined, { signal });
    }
  }

  return {
    queue(priority) {
      let last: Promise<unknown> = Promise.resolve();
      return (signal, maxWaitMs = Infinity) => {
        const askedAt = Date.now();
        const permit = last.then(() => waitForPermit(priority, signal, askedAt, maxWaitMs));
        last = permit.catch(() => undefined);
        return permit;
      };
    },

    async recordResponse({ limit, remaining, pauseMs, key, failure }) {
      if (pauseMs) pausedUntil = Math.max(pausedUntil, Date.now() + pauseMs);
      const pause = pauseMs ? sql`greatest(${budget.pausedUntil}, ${storeClock} + ${pauseMs})` : undefined;
      const { failures } = only(
        await db
          .update(budget)
          .set({ limit, remaining, pausedUntil: pause, failures: failure ? sql`${budget.failures} + 1` : 0 })
          .returning({ failures: budget.failures }),
      );
      outage =
        failure && (outage || failures >= FAILING_AFTER) ? { since: outage?.since ?? now(), failure } : undefined;
      if (key) await workerKey.record(key);
    },

    admit() {
      if (!outage) return;
      if (now() - admittedAt >= PROBE_EVERY) {
        admittedAt = now();
        return;
      }
      // The wait grows with the outage. The jitter keeps a backlog from coming back in one wave.
      const longest = Math.min(Math.max(now() - outage.since, PROBE_EVERY), MINUTE);
      const { code, message } = outage.failure;
      throw new Failure(code, message, { retryInMs: (longest * (1 + Math.random())) / 2 });
    },

    pausedForMs: () => Math.max(0, pausedUntil - Date.now()),
  };
}
