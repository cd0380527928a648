/** Runs the simulation in its own process, so that billhook's worker shares no runtime with the application's. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { Environment } from '../../server/config/index.js';
import { spawnGuarded } from '../../temporal/embedded/guarded-process.js';

interface Ready {
  apiUrl: string;
  temporalAddress: string;
}

export async function spawnSimulation(settings: Environment): Promise<Ready & { stop: () => Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), 'billhook-testing-'));
  const main = fileURLToPath(new URL('../../cli/main.js', import.meta.url));
  // NODE_OPTIONS would load the test runner's hooks into the child process.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(BILLHOOK_|NODE_OPTIONS$)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...settings, BILLHOOK_DATA_DIR: folder, BILLHOOK_API_PORT: '0' };
  const child = await spawnGuarded([process.execPath, main, 'serve', '--simulate'], env, folder);
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (errors += text));

  // The simulation's data is thrown away, so the process is killed rather than drained.
  async function stop(): Promise<void> {
    child.kill();
    await child.ended;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  const ready = new Promise<Ready>((resolve) => {
    createInterface(child.stdout).on('line', (line) => {
      if (line.includes('billhook is ready')) resolve(JSON.parse(line) as Ready);
      else if (/^\{"level":"(warn|error)"/.test(line)) console.error(`billhook: ${line}`);
    });
  });
  const outcome = await Promise.race([ready, child.ended]);
  if (typeof outcome !== 'string') return { ...outcome, stop };
  await stop();
  throw new Error(`billhook did not start (${outcome}). ${errors}`.trim());
}
