/** The token bucket that keeps all of billhook's processes, together, within their share of Recurly's allowance. */
import { MINUTE, SECOND } from '../../../billing/time.js';

/** Recurly counts requests over a sliding window of this length. */
export const WINDOW = 5 * MINUTE;

/** The part of the bucket that each priority must leave for higher priorities. Priorities have no other effect here. */
const RESERVES = { refresh: 0, notification: 0.25, reconcile: 0.5 };
export type Priority = keyof typeof RESERVES;

/** After this many failures in a row, Recurly gets one request every `PROBE_EVERY` until a request succeeds. */
export const FAILING_AFTER = 3;
export const PROBE_EVERY = 2 * SECOND;

export interface Bucket {
  /** The whole site's allowance for one window. */
  limit: number;
  tokens: number;
  filledAt: number;
  pausedUntil: number;
  failures: number;
}

export type TokenResult = { tokens: number } | { waitMs: number; paused: boolean };

export function takeToken(bucket: Bucket, priority: Priority, share: number, now: number): TokenResult {
  if (bucket.pausedUntil > now) return { waitMs: bucket.pausedUntil - now, paused: true };
  const untilProbe = bucket.failures >= FAILING_AFTER ? bucket.filledAt + PROBE_EVERY - now : 0;
  if (untilProbe > 0) return { waitMs: untilProbe, paused: false };

  // A full bucket and one window's refill add up to the share, so no window can hold more.
  const ours = Math.max(2, bucket.limit * share);
  const size = Math.min(Math.max(ours / 20, 1), 50);
  const perMs = (ours - size) / WINDOW;

  const tokens = Math.min(size, bucket.tokens + Math.max(0, now - bucket.filledAt) * perMs);
  const needed = 1 + RESERVES[priority] * (size - 1);
  return tokens >= needed ? { tokens: tokens - 1 } : { waitMs: Math.ceil((needed - tokens) / perMs), paused: false };
}
