/** `billhook serve` as a process of its own, which cannot outlive this one. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { ProcessRole } from '../src/server/config/roles.js';
import { spawnGuarded } from '../src/temporal/embedded/guarded-process.js';
import { lastLines } from '../src/temporal/embedded/programs.js';
import { buildBillhook } from './build.js';

/** The log line "billhook is ready". Each URL is there if the process has that role. */
export interface Ready {
  roles: ProcessRole[];
  temporalAddress: string;
  webhookUrl?: string;
  apiUrl?: string;
}

export interface Billhook {
  pid: number;
  ready: Ready;
  /** The latest lines of its log and its standard error. */
  output: string[];
  /** Says how it ended: "SIGKILL", "exit code 1". */
  ended: Promise<string>;
  /** kill -9. */
  kill: () => Promise<void>;
  /** SIGTERM, and waits for it to drain. */
  stop: () => Promise<void>;
}

const START_LIMIT_MS = 180_000;
const STOP_LIMIT_MS = 30_000;
const LINES_KEPT = 10_000;

/**
 * Resolves once it logs that it is ready, which needs the level `info`. `env` is all the settings that it gets: it
 * runs in an empty folder, with no `.env`.
 */
export async function startBillhook(roles: readonly ProcessRole[], env: NodeJS.ProcessEnv): Promise<Billhook> {
  const command = [process.execPath, await buildBillhook(), 'serve', '--role', ...roles];
  const folder = mkdtempSync(join(tmpdir(), 'billhook-process-'));
  const child = await spawnGuarded(['/bin/sh', '-c', 'cd "$0" && exec "$@"', folder, ...command], env);
  const startedAt = Date.now();
  let running = true;
  const ended = child.ended.finally(() => {
    running = false;
    rmSync(folder, { recursive: true, force: true });
  });

  async function killAfter<Value>(limitMs: number, wait: Promise<Value>): Promise<Value> {
    const limit = setTimeout(child.kill, limitMs);
    return wait.finally(() => clearTimeout(limit));
  }

  const output: string[] = [];
  const ready = new Promise<Ready>((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        if (output.push(line) > 2 * LINES_KEPT) output.splice(0, LINES_KEPT);
        if (line.includes('"msg":"billhook is ready"')) resolve(JSON.parse(line) as Ready);
      });
    }
    void ended.then((how) => {
      const said = lastLines(output.join('\n')) || 'nothing';
      const late = Date.now() - startedAt >= START_LIMIT_MS;
      const fault = late ? `was not ready in ${START_LIMIT_MS / 1000} s` : `ended before it was ready (${how})`;
      reject(new Error(`billhook (${roles.join(', ')}) ${fault}. It said:\n${said}`));
    });
  });

  return {
    pid: child.pid,
    ready: await killAfter(START_LIMIT_MS, ready),
    output,
    ended,
    async kill() {
      child.kill();
      await ended;
    },
    async stop() {
      if (running) process.kill(child.pid, 'SIGTERM');
      await killAfter(STOP_LIMIT_MS, ended);
    },
  };
}
