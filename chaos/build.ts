import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInstaller } from '../src/temporal/embedded/programs.js';
import { checkOutRelease, type Release } from './releases.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const MIGRATIONS = 'src/store/migrations';

const builds = new Map<Release | undefined, Promise<string>>();

/**
 * What `npm run build` makes, once for this process and removed when it exits, so that an edit cannot change a run
 * under way. Builds today's code unless a release is named. Returns the path of the `billhook` command.
 */
export function buildBillhook(release?: Release): Promise<string> {
  const built = builds.get(release) ?? build(release);
  builds.set(release, built);
  return built;
}

async function build(release?: Release): Promise<string> {
  // Under node_modules, so that the dependencies are found.
  const cache = join(ROOT, 'node_modules', '.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'billhook-build-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

  const source = release ? folder : ROOT;
  if (release) checkOutRelease(release, folder);
  else cpSync(join(ROOT, 'package.json'), join(folder, 'package.json'));

  const dist = join(folder, 'dist');
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--project', join(source, 'tsconfig.build.json')];
  await runInstaller([process.execPath, ...tsc, '--outDir', dist, '--noCheck', '--declaration', 'false'], {});
  cpSync(join(source, MIGRATIONS), join(dist, MIGRATIONS), { recursive: true });
  return join(dist, 'src/cli/main.js');
}
