/** Limits how often reads ask a provider about an account, so that free users cannot starve the import. */
import { MINUTE, SECOND } from '../../billing/time.js';
import { LRUCache } from 'lru-cache';

const MOST_AT_ONCE = 2;
const BURST = 5;
const ONE_MORE_EVERY = 2 * SECOND;

interface AskLimit {
  /** Whether the provider was asked about this account within the last minute. */
  wasAsked: (key: string) => boolean;
  /** Concurrent reads of an account share one question. Returns `undefined` if the limit is reached. */
  ask: (key: string, question: () => Promise<unknown>) => Promise<unknown> | undefined;
}

export function createAskLimit(now = Date.now): AskLimit {
  const asked = new LRUCache<string, true>({ max: 1000, ttl: MINUTE });
  const asking = new Map<string, Promise<unknown>>();
  let paidUntil = 0;
  return {
    wasAsked: (key) => asked.has(key),
    ask(key, question) {
      const underWay = asking.get(key);
      if (underWay) return underWay;
      if (asking.size >= MOST_AT_ONCE || paidUntil - now() > (BURST - 1) * ONE_MORE_EVERY) return undefined;
      paidUntil = Math.max(paidUntil, now()) + ONE_MORE_EVERY;
      const answer = question()
        .then(() => asked.set(key, true))
        .finally(() => asking.delete(key));
      asking.set(key, answer);
      return answer;
    },
  };
}
