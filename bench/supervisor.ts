/** Keeps track of all that a run starts, so that a failure or a Ctrl-C leaves nothing behind. */
import type { Process } from '../chaos/process.js';
import { lastLines } from '../src/temporal/embedded/programs.js';
import { createStops } from '../src/runtime/stops.js';
import { createLogger } from '../src/runtime/telemetry.js';

export interface Supervisor {
  manage: <Part>(start: () => Promise<Part>, stop: (part: Part) => Promise<void>) => Promise<Part>;
  run: <Started extends Process>(name: string, start: () => Promise<Started>) => Promise<Started>;
  /** Stops the processes that `run` started, and throws if any had ended by itself. */
  stopProcesses: () => Promise<void>;
  stopAll: () => Promise<void>;
}

export function createSupervisor(): Supervisor {
  const stops = createStops(createLogger('warn', process.stderr));
  let stopping = false;
  const processes: Process[] = [];
  const crashes: string[] = [];

  const manage: Supervisor['manage'] = async (start, stop) => {
    if (stopping) throw new Error('The benchmark is stopping.');
    const starting = start();
    // The stop is added before the part is ready, since Ctrl-C can come at any time.
    stops.add(() => starting.then(stop, () => undefined));
    return starting;
  };

  return {
    manage,
    async run(name, start) {
      const started = await manage(start, ({ stop }) => stop());
      let expected = false;
      void started.ended.then((how) => {
        if (!expected) crashes.push(`${name} ended (${how}). It said:\n${lastLines(started.output.join('\n'))}`);
      });
      function stop(): Promise<void> {
        expected = true;
        return started.stop();
      }
      processes.push({ ...started, stop });
      return { ...started, stop };
    },
    async stopProcesses() {
      await Promise.all(processes.splice(0).map(({ stop }) => stop()));
      if (crashes.length > 0) throw new Error(crashes.splice(0).join('\n'));
    },
    stopAll() {
      stopping = true;
      return stops.run();
    },
  };
}
