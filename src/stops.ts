import type { Logger } from './telemetry.js';

export interface Stops {
  add: (stop: () => Promise<void>) => void;
  /** Stops the parts in the reverse of the order that they started in. One that fails does not keep the rest running. */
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
