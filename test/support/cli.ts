/** The `billhook` command as its own process, in an empty folder and with only the settings given. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { until } from '../../src/dev/fake-providers/until.js';
import { scratchFolder } from './scratch.js';
import { GO_RUNTIME } from './temporal.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function spawnScript(script, args, { env = {}, cwd = scratchFolder(), input = '' } = {}) {
  const { PATH, HOME, XDG_CACHE_HOME, TEMPORAL_CLI } = process.env;
  // Optimising PGlite's WebAssembly would take longer than it saves in so short a run.
  const node = ['--liftoff-only', '--import', import.meta.resolve('tsx')];
  const child = spawn(process.execPath, [...node, fromRoot(script), ...args], {
    cwd,
    env: {
      PATH,
      HOME,
      XDG_CACHE_HOME,
      TEMPORAL_CLI,
      ...GO_RUNTIME,
      TSX_TSCONFIG_PATH: fromRoot('tsconfig.json'),
      ...env,
    },
  });
  child.stdin.end(input);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'])
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

/** Resolves to `{ code, stdout, stderr }`. */
export function billhook(args, options = {}) {
  return spawnScript('src/cli/main.ts', args, options).ended;
}

/** Resolves once `billhook serve` is ready, with the addresses that it logged. */
export async function spawnServe(args, { script = 'src/cli/main.ts', ...options }) {
  const running = spawnScript(script, ['serve', ...args], options);
  const ready = () => running.output.stdout.split('\n').find((line) => line.includes('billhook is ready'));
  await until('billhook is ready', () => ready() ?? running.child.exitCode !== null);
  if (!ready()) throw new Error(`billhook did not start: ${running.output.stderr}`);
  return { ...running, ...JSON.parse(ready()) };
}
