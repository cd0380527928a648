/**
 * Whether notifications are backed up, judged by how long the ones that this worker handles have waited. The store
 * cannot say, because a notification has no row while it waits in Temporal.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { MINUTE, SECOND } from '../billing/time.js';

const LATE_AFTER = SECOND;
/** An older notification is probably stuck, and pausing background work would not help it. */
const STUCK_AFTER = 10 * MINUTE;
/** A backlog is large when this many late notifications have been handled within the window. */
const LARGE = { notifications: 10, windowMs: 15 * SECOND };
const PAUSE = { afterEachMs: 2 * SECOND, longestMs: 10 * SECOND };
const QUIET_AFTER = 10 * SECOND;

export interface Backlog {
  /** Call this with a notification's age whenever the notification is handled. */
  record: (id: string, ageMs: number) => void;
  /** Never true of a quiet site. */
  isLarge: () => boolean;
  /** Pauses background work while notifications are late, though never for so long that the work would not finish. */
  giveWay: () => Promise<void>;
  /** Call this after work that kept the worker and the store busy. While notifications are arriving, it rests twice as long. */
  restAfter: (workedMs: number) => Promise<void>;
}

export function watchForBacklog(wait: (ms: number) => Promise<void> = sleep, now = Date.now): Backlog {
  const late = new LRUCache<string, true>({ max: LARGE.notifications, ttl: LARGE.windowMs });
  let pausedUntil = 0;
  let handledAt = -Infinity;
  return {
    record(id, ageMs) {
      handledAt = now();
      if (ageMs <= LATE_AFTER) return;
      late.set(id, true);
      if (ageMs < STUCK_AFTER) pausedUntil = now() + PAUSE.afterEachMs;
    },
    isLarge() {
      late.purgeStale();
      return late.size === LARGE.notifications;
    },
    async giveWay() {
      const deadline = now() + PAUSE.longestMs;
      while (now() < Math.min(pausedUntil, deadline)) await wait(SECOND);
    },
    async restAfter(workedMs) {
      if (now() < handledAt + QUIET_AFTER) await wait(Math.min(2 * workedMs, SECOND));
    },
  };
}
