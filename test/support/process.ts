import { createStops } from '../../src/runtime/stops.js';
import { createLogger } from '../../src/runtime/telemetry.js';

/** What a server is given by a process that has finished starting. */
export function startedProcess() {
  return { stops: createStops(createLogger('silent')), state: { checked: true, probed: false } };
}
