import type { Logger } from './telemetry.js';

export interface Stops {
  add: (stop: () => Promise<void>) => void;
  /** Stops the parts in reverse order. If a part fails to stop, the rest are still stopped. */
  run: () => Promise<void>;
}

export function createStops(log: Logger): Stops {
  const stops: (() => Promise<void>)[] = [];
  return {
    add: (stop) => void stops.push(stop),
    async run() {
      for (const stop of stops.splice(0).reverse()) {
        await stop().catch((error: unknown) => log.warn({ error }, 'A part did not stop cleanly'));
      }
    },
  };
}

/** Temporal's runtime holds the process open after a worker that failed to start, or that could not drain. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), 1000).unref();
}

/**
 * Resolves at the first Ctrl-C or SIGTERM. Repeats are ignored, because `npm` forwards the signal that the terminal has
 * already sent.
 */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
