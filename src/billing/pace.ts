/** How many requests may be open to an endpoint. A receiver gets more at once only while it keeps up. */

export interface Pace {
  limit: number;
  /** How long the receiver takes to answer while few requests are open. */
  usualMs?: number;
}

export type Open = Record<'live' | 'background', number>;

const LIMIT = { least: 2, most: 90 };
/** Live events may always have this many requests open, so that they never wait for background requests to end. */
const KEPT_FOR_LIVE = 10;
/**
 * A quick receiver's times vary by this much without any queue. With a larger allowance, a worker that is slower than
 * its receiver would open requests that only wait for the worker, and its other work would wait with them.
 */
const NOISE_MS = 4;
/** The limit first grows after this many answers, since the very first also paid for opening a connection. */
const ANSWERS_TO_LEARN = 8;

export const FIRST_PACE: Pace = { limit: LIMIT.least };

/** How many more requests of this kind may begin. */
export function roomFor(kind: keyof Open, { limit }: Pace, { live, background }: Open): number {
  return Math.max(0, Math.floor(limit) - live - background, kind === 'live' ? KEPT_FOR_LIVE - live : 0);
}

export type Outcome = 'delivered' | 'refused' | 'overloaded';

/**
 * `open` is how many requests were open when this one began, including itself. A receiver that queues its requests
 * answers more slowly long before it fails, so slow answers lower the limit too.
 */
export function paceAfter(pace: Pace, outcome: Outcome, tookMs: number, open: number): Pace {
  const { limit, usualMs = tookMs } = pace;
  if (outcome === 'overloaded') return { ...pace, limit: Math.max(LIMIT.least, Math.floor(limit / 2)) };
  const isSlow = tookMs > 2 * usualMs + NOISE_MS;
  // A quick refusal says nothing of how long the receiver's real work takes.
  if (outcome === 'refused' && !isSlow) return pace;
  // A limit that is not being used has not been tested, so it does not grow.
  const growth = 2 * open <= limit ? 0 : limit < LIMIT.least + 1 ? 1 / ANSWERS_TO_LEARN : 1;
  const step = isSlow ? -1 : growth;
  return {
    limit: Math.min(LIMIT.most, Math.max(LIMIT.least, limit + step)),
    usualMs: open <= LIMIT.least ? usualMs + (tookMs - usualMs) / 4 : usualMs,
  };
}
