/** Copying an empty store is much quicker than making one, so a run makes only one. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { openEmbedded } from '../../src/store/open.js';
import { scratchFolder } from './scratch.js';

let making;

/** Mocha's workers copy the store of the process that started them. */
export async function emptyStore() {
  if (process.env.TEST_EMPTY_STORE) return process.env.TEST_EMPTY_STORE;
  return (making ??= (async () => {
    const folder = join(scratchFolder(), 'store');
    await (await openEmbedded(folder, { throwaway: true })).close();
    return folder;
  })());
}

/** A BILLHOOK_DATA_DIR whose store is migrated and empty. */
export async function newDataFolder() {
  const folder = scratchFolder();
  cpSync(await emptyStore(), join(folder, 'store'), { recursive: true });
  return folder;
}
