import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkOutRelease } from '../../chaos/releases.js';
import { scratchFolder } from '../support/scratch.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The options with which `spawnServe` runs a release's own code. */
export function checkOut(version, env) {
  const folder = scratchFolder();
  checkOutRelease(version, folder);
  return {
    script: relative(ROOT, join(folder, 'src/cli/main.ts')),
    env: { ...env, TSX_TSCONFIG_PATH: join(folder, 'tsconfig.json') },
  };
}
