import { SECOND } from '../billing/time.js';
import { Failure } from './failure.js';
import type { Logger } from './telemetry.js';

/** The SDK's worker gives up after polling a missing namespace for a minute, so a check must come well before that. */
const LONGEST_BETWEEN_CHECKS = 15 * SECOND;

/** Each part of a process says here how it is stopped, and how it can break down. */
export interface Stops {
  add: (stop: () => unknown) => void;
  /** Rejects when a part breaks down. */
  broken: Promise<never>;
  /** The part has broken down if this promise rejects. */
  watch: (part: Promise<unknown>) => void;
  /** Runs a check at this interval, or every 15 s if that is sooner. A permanent `Failure` is a breakdown. */
  repeat: (everyMs: number, check: () => Promise<unknown>) => void;
  /** Aborted once the process has begun to stop. */
  stopping: AbortSignal;
  /** Aborts `stopping`, and stops no part yet. */
  announce: () => void;
  /** Stops the parts in reverse order, even if one fails to stop. A check that is under way is not waited for. */
  run: () => Promise<void>;
}

export function createStops(log: Logger): Stops {
  const stops: (() => unknown)[] = [];
  const stopping = new AbortController();
  let fail: (error: unknown) => void;
  const broken = new Promise<never>((_, reject) => (fail = reject));
  // A part may also fail while stopping, when nobody awaits `broken`.
  broken.catch(() => undefined);

  return {
    add: (stop) => void stops.push(stop),
    broken,
    watch: (part) => void part.catch(fail),
    repeat(everyMs, check) {
      let stopped = false;
      const timer = setTimeout(() => void check().then(again, failed), Math.min(everyMs, LONGEST_BETWEEN_CHECKS));
      function again(): void {
        if (!stopped) timer.refresh();
      }
      function failed(error: unknown): void {
        if (stopped) return;
        if (error instanceof Failure && error.permanent) fail(error);
        else {
          log.warn({ error }, 'A regular check failed, and will be tried again');
          again();
        }
      }
      stops.push(() => {
        stopped = true;
        clearTimeout(timer);
      });
    },
    stopping: stopping.signal,
    announce: () => stopping.abort(),
    async run() {
      stopping.abort();
      for (const stop of stops.splice(0).reverse()) {
        await Promise.resolve()
          .then(stop)
          .catch((error: unknown) => log.warn({ error }, 'A part did not stop cleanly'));
      }
    },
  };
}

/** Settles as `work` does, or rejects as soon as the process begins to stop. The work itself is not cancelled. */
export async function unlessStopping<Result>({ stopping }: Stops, work: () => Promise<Result>): Promise<Result> {
  stopping.throwIfAborted();
  const done = new AbortController();
  const stopped = new Promise<never>((_, reject) => {
    stopping.addEventListener('abort', () => reject(stopping.reason as Error), { signal: done.signal });
  });
  return Promise.race([work(), stopped]).finally(() => done.abort());
}

/** Temporal's runtime holds the process open after a worker that failed to start, or that could not drain. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), 1000).unref();
}

/**
 * Resolves with the first signal to stop. Repeats are ignored, because `npm` forwards the signal that the terminal has
 * already sent.
 */
export function stopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => resolve(signal));
  });
}
