/**
 * While Recurly fails, or refuses the key, one activity at a time finds out whether that is over. The rest go back to
 * Temporal at once, where waiting holds no slot.
 */
import { MINUTE, SECOND } from '../../../billing/time.js';
import { Failure } from '../../../runtime/failure.js';
import type { ResponseHeaders } from './budget.js';
import { failureOf } from './client.js';
import { FAILING_AFTER, PROBE_EVERY } from './token-bucket.js';

export interface OutageWatch {
  record: (response: ResponseHeaders) => void;
  /** Throws the last failure, unless all is well or the caller is the next probe. */
  admit: () => void;
}

export function watchForOutage(now = Date.now): OutageWatch {
  let failing: { since: number; count: number; last: Failure } | undefined;
  let probedAt = 0;
  return {
    record({ outage, key }) {
      const last = outage ?? (key === 'refused' ? failureOf(401, {}) : undefined);
      failing = last && { since: failing?.since ?? now(), count: (failing?.count ?? 0) + 1, last };
    },
    admit() {
      if (!failing || failing.count < FAILING_AFTER) return;
      if (now() - probedAt >= PROBE_EVERY) {
        probedAt = now();
        return;
      }
      // The longer it has lasted, the longer the wait. The jitter keeps a backlog from coming back in one wave.
      const longest = Math.min(Math.max(now() - failing.since, 2 * SECOND), MINUTE);
      throw new Failure(failing.last.code, failing.last.message, { retryInMs: (longest * (1 + Math.random())) / 2 });
    },
  };
}
