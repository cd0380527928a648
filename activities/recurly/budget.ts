/** One budget for all processes: the bucket lives in the store, and every request to Recurly draws from it first. */
import { setTimeout as sleep } from 'node:timers/promises';
import { getTableColumns, ne, sql } from 'drizzle-orm';
import { draw, type Draw, type Lane } from '../rules/budget.js';
import { SECOND } from '../rules/time.js';
import type { Db } from '../store/open.js';
import { only, storeClock } from '../store/rows.js';
import { budget, installation } from '../store/schema.js';

/** Leave to send one request, given at this time by the store's clock. */
export interface Permit {
  at: number;
}

/** What one of Recurly's answers said of the allowance and of the key. */
export interface Reading {
  limit?: number;
  remaining?: number;
  pauseMs?: number;
  key?: 'ok' | 'refused';
}

export interface Budget {
  take: (lane: Lane, signal: AbortSignal) => Promise<Permit>;
  learn: (reading: Reading) => Promise<void>;
  /** What is left of a pause, as far as this process has seen. */
  pausedForMs: () => number;
}

export function createBudget(db: Db, share: number): Budget {
  const queues = new Map<Lane, Promise<unknown>>();
  let pausedUntil = 0;

  function tryDraw(lane: Lane): Promise<Draw & Permit> {
    return db.transaction(async (tx) => {
      const bucket = only(
        await tx
          .select({ ...getTableColumns(budget), now: storeClock })
          .from(budget)
          .for('update'),
      );
      const at = Math.max(bucket.now, bucket.filledAt);
      const drawn = draw(bucket, lane, share, at);
      if ('tokens' in drawn) await tx.update(budget).set({ tokens: drawn.tokens, filledAt: at });
      return { ...drawn, at };
    });
  }

  async function waitForPermit(lane: Lane, signal: AbortSignal): Promise<Permit> {
    for (;;) {
      signal.throwIfAborted();
      const drawn = await tryDraw(lane);
      if ('tokens' in drawn) return { at: drawn.at };
      if (drawn.paused) pausedUntil = Date.now() + drawn.waitMs;
      // Not the whole wait: another process may learn of a larger allowance meanwhile.
      await sleep(Math.min(drawn.waitMs, SECOND), undefined, { signal });
    }
  }

  return {
    // First come, first served within a lane, so only the head of each queue asks the store.
    take(lane, signal) {
      const permit = (queues.get(lane) ?? Promise.resolve()).then(() => waitForPermit(lane, signal));
      queues.set(
        lane,
        permit.catch(() => undefined),
      );
      return permit;
    },

    async learn({ limit, remaining, pauseMs, key }) {
      if (pauseMs) pausedUntil = Math.max(pausedUntil, Date.now() + pauseMs);
      if (limit || pauseMs) {
        const pause = pauseMs ? sql`greatest(${budget.pausedUntil}, ${storeClock} + ${pauseMs})` : undefined;
        await db.update(budget).set({ limit, remaining, pausedUntil: pause });
      }
      if (key) await db.update(installation).set({ keyHealth: key }).where(ne(installation.keyHealth, key));
    },

    pausedForMs: () => Math.max(0, pausedUntil - Date.now()),
  };
}
