/** The activity that works through an endpoint's queue. Only this loop uses the store, and the pool makes the requests. */
import { setTimeout as sleep } from 'node:timers/promises';
import { cancellationSignal } from '@temporalio/activity';
import { MINUTE, SECOND } from '../billing/time.js';
import { LEASE_MS, readDue, readQueue, recordAttempts, takeLease, type QueueReport } from '../store/delivery-queue.js';
import { findStoredEndpoint } from '../store/endpoints.js';
import { resumable } from '../temporal/long-activity.js';
import { attempterFor, type DeliveryDeps } from './attempt.js';
import { Pool } from './pool.js';

const BATCH_EVERY = 100;
/** Asking the store for a few seconds costs less than being woken through Temporal for each event of a burst. */
const LINGER = 4 * SECOND;
/** After this time the activity ends as soon as no request is open, so that its workflow can show the queue. */
const LINGERS_UNTIL = MINUTE;

export function sendQueue(deps: DeliveryDeps, id: string): Promise<QueueReport> {
  const { db, stopping, lingerMs = LINGER } = deps;
  return resumable<QueueReport | null, QueueReport>(null, async (_, show) => {
    const began = Date.now();
    const lease = await takeLease(db, id);
    const pool = new Pool();
    let [busyAt, shownAt] = [0, began];
    try {
      for (;;) {
        const now = Date.now();
        const isShowDue = now > shownAt + LEASE_MS / 2;
        const results = pool.takeResults();
        if (results.length > 0 || isShowDue) await recordAttempts(db, { endpoint: id, lease, keep: true }, results);
        if (isShowDue) {
          show(await readQueue(db, id, pool.lastFailure));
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
      await recordAttempts(db, { endpoint: id, lease, keep: false }, pool.takeResults());
    }
    return readQueue(db, id, pool.lastFailure);
  });
}
