/** Starts the workflows of deliveries when their endpoints have room. */
import type { Client } from '@temporalio/client';
import { SECOND } from '../billing/time.js';
import type { Sealer } from '../runtime/seal.js';
import { findDeliveries } from '../store/deliveries.js';
import { dequeue, findPendingDeliveries, requeue, type Room } from '../store/delivery-queue.js';
import type { Db } from '../store/open.js';
import { startDeliveryWorkflows, wakeDelivery } from '../temporal/start.js';

export interface StartDeps {
  db: Db;
  client: Client;
  sealer: Sealer;
}

/** This time-out and the 15 s of a request must together fit in the time-out of an attempt's activity. */
const START_TIMEOUT = 10 * SECOND;

/** Safe to repeat. A delivery whose endpoint has no room stays queued, and is started when an earlier attempt ends. */
export async function startDeliveries(deps: StartDeps, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const places = await findPendingDeliveries(deps.db, ids);
  const endpoints = new Set(places.filter(({ queued }) => queued).map(({ endpoint }) => endpoint));
  // A call that crashed may have taken these from the queue and not started them.
  const taken = places.filter(({ queued }) => !queued).map(({ id }) => id);
  if (taken.length > 0) await startDeliveryWorkflows(deps.client, deps.sealer, await findDeliveries(deps.db, taken));
  await Promise.all([...endpoints].map((endpoint) => startQueued(deps, endpoint)));
}

export async function startQueued({ db, client, sealer }: StartDeps, endpoint: string, room?: Room): Promise<void> {
  const ids = await dequeue(db, endpoint, room);
  if (ids.length === 0) return;
  const unstarted = new Set(ids);
  try {
    const starts = (await findDeliveries(db, ids)).map(async (delivery) => {
      await client.connection.withDeadline(Date.now() + START_TIMEOUT, () => wakeDelivery(client, sealer, delivery));
      unstarted.delete(delivery.id);
    });
    await Promise.allSettled(starts);
    await Promise.all(starts);
  } catch (error) {
    await requeue(db, [...unstarted]);
    throw error;
  }
}
