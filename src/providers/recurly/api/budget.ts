/** One budget for all processes: the bucket lives in the store, and every request to Recurly draws from it first. */
import { setTimeout as sleep } from 'node:timers/promises';
import { getTableColumns, sql } from 'drizzle-orm';
import { Failure } from '../../../runtime/failure.js';
import { takeToken, type TokenResult, type Priority } from './token-bucket.js';
import { SECOND } from '../../../billing/time.js';
import { trackKey } from '../../../store/key-health.js';
import type { Db } from '../../../store/open.js';
import { only, storeClock } from '../../../store/rows.js';
import { budget } from '../../../store/schema.js';

/** Permission to send one request, given at this time by the store's clock. */
export interface Permit {
  at: number;
}

/** What one of Recurly's answers said of the allowance and of the key. */
export interface ResponseHeaders {
  limit?: number;
  remaining?: number;
  pauseMs?: number;
  key?: 'ok' | 'refused';
  /** Set where Recurly itself is failing: a 5xx, or no answer. */
  outage?: Failure;
}

/** A caller that has waited `maxWaitMs` is turned away, so that no permit goes to an activity about to time out. */
export type Take = (signal: AbortSignal, maxWaitMs?: number) => Promise<Permit>;

/** After this long at the head of its queue, a caller may take what is reserved for others, so that none starves. */
const STARVING_AFTER = 10 * SECOND;

export interface Budget {
  /** A new queue: first come, first served, and only its head asks the store. */
  queue: (priority: Priority) => Take;
  recordResponse: (limits: ResponseHeaders) => Promise<void>;
  /** What is left of a pause, as far as this process has seen. */
  pausedForMs: () => number;
}

export function createBudget(db: Db, share: number, workerKey = trackKey(db)): Budget {
  let pausedUntil = 0;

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

  async function waitForPermit(priority: Priority, signal: AbortSignal, deadline: number): Promise<Permit> {
    const starvingAt = Date.now() + STARVING_AFTER;
    for (;;) {
      signal.throwIfAborted();
      if (Date.now() > deadline) throw new Failure('over_budget', "billhook's share of the Recurly allowance is busy.");
      const result = await tryTakeToken(Date.now() > starvingAt ? 'refresh' : priority);
      if ('tokens' in result) return { at: result.at };
      if (result.paused) pausedUntil = Date.now() + result.waitMs;
      // Not the whole wait: another process may learn of a larger allowance meanwhile.
      await sleep(Math.min(result.waitMs, SECOND), undefined, { signal });
    }
  }

  return {
    queue(priority) {
      let last: Promise<unknown> = Promise.resolve();
      return (signal, maxWaitMs = Infinity) => {
        const deadline = Date.now() + maxWaitMs;
        const permit = last.then(() => waitForPermit(priority, signal, deadline));
        last = permit.catch(() => undefined);
        return permit;
      };
    },

    async recordResponse({ limit, remaining, pauseMs, key, outage }) {
      if (pauseMs) pausedUntil = Math.max(pausedUntil, Date.now() + pauseMs);
      const pause = pauseMs ? sql`greatest(${budget.pausedUntil}, ${storeClock} + ${pauseMs})` : undefined;
      const failures = outage ? sql`${budget.failures} + 1` : 0;
      await db.update(budget).set({ limit, remaining, pausedUntil: pause, failures });
      if (key) await workerKey.record(key);
    },

    pausedForMs: () => Math.max(0, pausedUntil - Date.now()),
  };
}
