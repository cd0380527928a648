import { SECOND } from '../billing/time.js';
import { Failure } from './failure.js';
import type { Logger } from './telemetry.js';

/** The SDK's worker gives up after polling a missing namespace for a minute, so the check must come well before that. */
const CHECK_EVERY = 15 * SECOND;

export interface Repeating {
  /** Rejects if the check fails for good. */
  broken: Promise<never>;
  /** Does not wait for a check that is under way. */
  stop: () => void;
}

/** Runs a process's self-check every 15 s, or at the reconcile interval if that is shorter. */
export function repeatCheck(reconcileEveryMs: number, log: Logger, check: () => Promise<unknown>): Repeating {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  const broken = new Promise<never>((_, reject) => {
    function wait(): void {
      if (!stopped) timer = setTimeout(() => void check().then(wait, failed), Math.min(reconcileEveryMs, CHECK_EVERY));
    }
    function failed(error: unknown): void {
      if (stopped) return;
      if (error instanceof Failure && error.permanent) {
        reject(error);
        return;
      }
      log.warn({ error }, 'A regular check failed, and will be tried again');
      wait();
    }
    wait();
  });
  return {
    broken,
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
