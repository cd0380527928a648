import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInstaller } from '../src/temporal/embedded/programs.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const MIGRATIONS = 'src/store/migrations';

let built: Promise<string> | undefined;

/**
 * What `npm run build` makes, once for this process and removed when it exits, so that an edit cannot change a run
 * under way. Returns the path of the `billhook` command.
 */
export function buildBillhook(): Promise<string> {
  return (built ??= build());
}

async function build(): Promise<string> {
  // Under node_modules, so that the dependencies are found.
  const cache = join(ROOT, 'node_modules', '.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'billhook-build-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

  const dist = join(folder, 'dist');
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--project', join(ROOT, 'tsconfig.build.json')];
  await runInstaller([process.execPath, ...tsc, '--outDir', dist, '--noCheck', '--declaration', 'false'], {});
  cpSync(join(ROOT, MIGRATIONS), join(dist, MIGRATIONS), { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
  return join(dist, 'src/cli/main.js');
}
