/** Keeps track of all that a run starts, so that a failure or a Ctrl-C leaves nothing behind. */
import { lastLines } from '../src/embedded/programs.js';
import { createStops } from '../src/stops.js';
import { createLogger } from '../src/telemetry.js';

export interface Process {
  pid: number;
  output: string[];
  ended: Promise<string>;
  stop: () => Promise<void>;
}

export interface Supervisor {
  manage: <Part>(start: () => Promise<Part>, stop: (part: Part) => Promise<void>) => Promise<Part>;
  /** Manages a process, and fails the run if it ends before it is stopped. */
  run: <Started extends Process>(name: string, start: () => Promise<Started>) => Promise<Started>;
  broken: Promise<never>;
  stopAll: () => Promise<void>;
}

export function createSupervisor(): Supervisor {
  const stops = createStops(createLogger('warn', process.stderr));
  let stopping = false;
  let fail: (error: Error) => void;
  const broken = new Promise<never>((_, reject) => (fail = reject));
  broken.catch(() => undefined);

  const manage: Supervisor['manage'] = async (start, stop) => {
    if (stopping) throw new Error('The benchmark is stopping.');
    const starting = start();
    // Added before it is ready, since Ctrl-C can come at any time.
    stops.add(() => starting.then(stop, () => undefined));
    return starting;
  };

  return {
    manage,
    broken,
    async run(name, start) {
      const started = await manage(start, ({ stop }) => stop());
      let expected = false;
      void started.ended.then((how) => {
        if (!expected) fail(new Error(`${name} ended (${how}). It said:\n${lastLines(started.output.join('\n'))}`));
      });
      return {
        ...started,
        stop() {
          expected = true;
          return started.stop();
        },
      };
    },
    stopAll() {
      stopping = true;
      return stops.run();
    },
  };
}
