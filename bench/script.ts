/** Runs one of the benchmark's own servers as a process, as billhook's are. */
import type { Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import { startProcess, type Process } from '../chaos/process.js';
import { listen } from '../src/runtime/listen.js';

export const READY = 'script is ready ';

/** Resolves when the script prints `READY`, followed by its URL if it has one. */
export async function startScript(file: string, env: NodeJS.ProcessEnv): Promise<Process & { url: string }> {
  const path = fileURLToPath(new URL(file, import.meta.url));
  const { readyLine, ...started } = await startProcess(file, [process.execPath, '--import', 'tsx', path], {
    env,
    readyText: READY,
  });
  return { ...started, url: readyLine.slice(READY.length) };
}

/** The script calls this to listen and report that it is ready. */
export async function serveOnLoopback(server: Server): Promise<void> {
  // As billhook's ports do: with Node's 5 s, a connection could close just as the next round reuses it.
  server.keepAliveTimeout = 65_000;
  console.log(READY + (await listen(server, 'PORT', 0, '127.0.0.1')).url);
}
