/** Starts the processes of the chaos run and the benchmark. None of them can outlive this process. */
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { RecurlySimulator } from '../src/dev/fake-providers/recurly/simulator.js';
import type { ProcessRole } from '../src/server/config/roles.js';
import { randomSecrets } from '../src/server/config/secrets.js';
import { spawnGuarded } from '../src/temporal/embedded/guarded-process.js';
import { lastLines, type Command } from '../src/temporal/embedded/programs.js';
import { buildBillhook } from './build.js';
import type { Release } from './releases.js';

/** The log line "billhook is ready". Each URL is there if the process has that role. */
export interface Ready {
  roles: ProcessRole[];
  temporalAddress: string;
  webhookUrl?: string;
  apiUrl?: string;
}

export interface Process {
  pid: number;
  /** The latest lines of its log and its standard error. */
  output: string[];
  /** Says how it ended: "SIGKILL", "exit code 1". */
  ended: Promise<string>;
  /** kill -9. */
  kill: () => Promise<void>;
  /** SIGTERM, and waits for it to drain. */
  stop: () => Promise<void>;
}

export interface Billhook extends Process {
  ready: Ready;
}

export type ProcessSettings = ReturnType<typeof randomSecrets> &
  Record<'PORT' | 'BILLHOOK_API_PORT' | 'RECURLY_API_URL' | 'RECURLY_API_KEY' | 'RECURLY_WEBHOOK_SECRET', string>;

const START_LIMIT_MS = 180_000;
const STOP_LIMIT_MS = 30_000;
const LINES_KEPT = 10_000;

/** New secrets, free ports and the simulated Recurly. The caller adds the database and Temporal. */
export function settingsFor(simulator: RecurlySimulator): ProcessSettings {
  return {
    ...randomSecrets(),
    PORT: '0',
    BILLHOOK_API_PORT: '0',
    RECURLY_API_URL: simulator.url,
    RECURLY_API_KEY: simulator.apiKey,
    RECURLY_WEBHOOK_SECRET: randomBytes(16).toString('hex'),
  };
}

/**
 * Resolves once billhook logs that it is ready, which needs the level `info`. The process runs in an empty folder, with
 * no `.env`, so `env` holds all of its settings.
 */
export async function startBillhook(
  roles: readonly ProcessRole[],
  env: NodeJS.ProcessEnv,
  { release, nodeFlags = [] }: { release?: Release; nodeFlags?: string[] } = {},
): Promise<Billhook> {
  const command: Command = [process.execPath, ...nodeFlags, await buildBillhook(release), 'serve', '--role', ...roles];
  const cwd = mkdtempSync(join(tmpdir(), 'billhook-process-'));
  const readyText = '"msg":"billhook is ready"';
  const starting = startProcess(`billhook (${roles.join(', ')})`, command, { env, cwd, readyText });
  const removeFolder = (): void => rmSync(cwd, { recursive: true, force: true });
  void starting.then(({ ended }) => ended.then(removeFolder), removeFolder);
  const { readyLine, ...started } = await starting;
  return { ...started, ready: JSON.parse(readyLine) as Ready };
}

/** Resolves once the process prints a line that contains `readyText`. */
export async function startProcess(
  name: string,
  command: Command,
  { env, cwd, readyText }: { env: NodeJS.ProcessEnv; cwd?: string; readyText: string },
): Promise<Process & { readyLine: string }> {
  const child = await spawnGuarded(command, env, cwd);
  const startedAt = Date.now();
  let running = true;
  const ended = child.ended.finally(() => (running = false));

  async function killAfter<Value>(limitMs: number, wait: Promise<Value>): Promise<Value> {
    const limit = setTimeout(child.kill, limitMs);
    return wait.finally(() => clearTimeout(limit));
  }

  const output: string[] = [];
  const ready = new Promise<string>((resolve, reject) => {
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        if (output.push(line) > 2 * LINES_KEPT) output.splice(0, LINES_KEPT);
        if (line.includes(readyText)) resolve(line);
      });
    }
    void ended.then((how) => {
      const said = lastLines(output.join('\n')) || 'nothing';
      const late = Date.now() - startedAt >= START_LIMIT_MS;
      const fault = late ? `was not ready in ${START_LIMIT_MS / 1000} s` : `ended before it was ready (${how})`;
      reject(new Error(`${name} ${fault}. It said:\n${said}`));
    });
  });

  return {
    pid: child.pid,
    readyLine: await killAfter(START_LIMIT_MS, ready),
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
