/** Runs one of the benchmark's own servers as a process, as billhook's are. */
import type { Server } from 'node:http';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { spawnGuarded } from '../src/temporal/embedded/guarded-process.js';
import { lastLines } from '../src/temporal/embedded/programs.js';
import { listen } from '../src/runtime/listen.js';
import type { Process } from './supervisor.js';

export const READY = 'ready ';

/** Resolves when the script prints `READY`, followed by its URL if it has one. */
export async function startScript(file: string, env: NodeJS.ProcessEnv): Promise<Process & { url: string }> {
  const path = fileURLToPath(new URL(file, import.meta.url));
  const { pid, stdout, stderr, ended } = await spawnGuarded([process.execPath, '--import', 'tsx', path], env);
  let running = true;
  void ended.then(() => (running = false));

  const output: string[] = [];
  const url = await new Promise<string>((resolve, reject) => {
    for (const input of [stdout, stderr]) {
      createInterface({ input }).on('line', (line) => {
        output.push(line);
        if (line.startsWith(READY)) resolve(line.slice(READY.length));
      });
    }
    void ended.then((how) => reject(new Error(`${file} ended (${how}). It said:\n${lastLines(output.join('\n'))}`)));
  });

  async function stop(): Promise<void> {
    if (running) process.kill(pid, 'SIGTERM');
    await ended;
  }
  return { pid, url, output, ended, stop };
}

/** The script calls this to listen and report that it is ready. */
export async function serveOnLoopback(server: Server): Promise<void> {
  // As billhook's ports do: with Node's 5 s, a connection could close just as the next round reuses it.
  server.keepAliveTimeout = 65_000;
  console.log(READY + (await listen(server, 'PORT', 0, '127.0.0.1')).url);
}
