/** The activity that works through an endpoint's queue. Only this loop uses the store, and the pool makes the requests. */
import { setTimeout as sleep } from 'node:timers/promises';
import { cancellationSignal } from '@temporalio/activity';
import { MINUTE, SECOND } from '../billing/time.js';
import { LEASE_MS, readDue, readQueue, recordAttempts, takeLease, type QueueState } from '../store/delivery-queue.js';
import { findStoredEndpoint, removeDeletedEndpoint } from '../store/endpoints.js';
import { dropTemporaryEvents } from '../store/events.js';
import { resumable } from '../temporal/long-activity.js';
import { attempterFor, type DeliveryDeps } from './attempt.js';
import { Pool } from './pool.js';

const BATCH_EVERY = 100;
/** Asking the store for a few seconds costs less than being woken through Temporal for each event of a burst. */
const LINGER = 4 * SECOND;
/** After this time the activity ends as soon as no request is open, so that its workflow can show the queue. */
const LINGERS_UNTIL = MINUTE;

/** This goes into Temporal, so it names no account and no URL. */
export interface QueueReport extends QueueState {
  lastFailure: string | null;
}

export function sendQueue(deps: DeliveryDeps, id: string): Promise<QueueReport> {
  const { db, stopping, lingerMs = LINGER } = deps;
  return resumable<QueueReport | null, QueueReport>(null, async (_, show) => {
    const began = Date.now();
    const lease = await takeLease(db, id);
    const pool = new Pool();
    let [lastFailure, busyAt, shownAt] = [null as string | null, 0, began];

    async function record({ keep = true, evenIfNone = true }): Promise<void> {
      const results = pool.takeResults();
      if (results.length > 0 || evenIfNone) await recordAttempts(db, { endpoint: id, lease, keep }, results);
      if (results.some(({ due }) => due.temporary)) await dropTemporaryEvents(db);
      const { failure } = results.findLast((each) => each.failure) ?? {};
      if (failure) lastFailure = `${failure}, at ${new Date().toISOString()}`;
    }

    try {
      for (;;) {
        const now = Date.now();
        const isShowDue = now > shownAt + LEASE_MS / 2;
        await record({ evenIfNone: isShowDue });
        if (isShowDue) {
          show({ ...(await readQueue(db, id)), lastFailure });
          shownAt = now;
        }

        const due = await readDue(db, id, pool.nextBatchSize(), [...pool.taken]);
        // The endpoint is read second, so that no delivery misses a pause, a new URL or a retry that came before it.
        const endpoint = await findStoredEndpoint(db, id);
        const maySend = endpoint?.lease === lease && !endpoint.paused && !stopping?.aborted;
        pool.offer(maySend ? { due, attempt: attempterFor(deps, endpoint) } : undefined);

        if (pool.taken.size > 0 || (maySend && due.length > 0)) busyAt = now;
        else if (!maySend || now >= Math.min(busyAt + lingerMs, began + LINGERS_UNTIL)) break;
        await sleep(Math.max(0, now + BATCH_EVERY - Date.now()), undefined, { signal: cancellationSignal() });
      }
    } finally {
      pool.offer();
      await record({ keep: false });
    }

    while (await removeDeletedEndpoint(db, id)) cancellationSignal().throwIfAborted();
    return { ...(await readQueue(db, id)), lastFailure };
  });
}
