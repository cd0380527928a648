import type { Client } from '@temporalio/client';
import { LRUCache } from 'lru-cache';
import { SECOND } from '../billing/time.js';
import { endpointsToWake, LEASE_MS } from '../store/delivery-queue.js';
import type { Db } from '../store/open.js';
import { callWithin } from '../temporal/busy.js';
import { wakeEndpointQueue } from '../temporal/start.js';

/** A job's activity may run for a day, so a signal that gets no answer must fail by itself. */
const TIMEOUT = 10 * SECOND;

/**
 * The signals that this process has sent, by endpoint and last lease. A woken workflow takes a new lease before it reads
 * the queue, so one signal serves every commit that still finds the old lease.
 */
const signals = new LRUCache<string, Promise<void>>({ max: 1000, ttl: LEASE_MS });

/**
 * Wakes the workflow of each endpoint that has work and is not busy. Call this after the commit that adds the work. A
 * workflow ends its lease before it looks at its queue for the last time, so either it sees the work, or it is woken.
 */
export async function wakeEndpoints(
  { db, client }: { db: Db; client: Client },
  work: 'due' | 'pending' = 'due',
): Promise<void> {
  const waking = (await endpointsToWake(db, work)).map(({ id, lease }) => {
    const key = `${id} ${lease ?? ''}`;
    const signal = signals.get(key) ?? callWithin(client, TIMEOUT, () => wakeEndpointQueue(client, id));
    if (!signals.has(key)) signals.set(key, signal);
    signal.catch(() => signals.delete(key));
    return signal;
  });
  await Promise.all(waking);
}
