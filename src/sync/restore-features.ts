import type { Client } from '@temporalio/client';
import { readFeaturesFile, restoreFeaturesFile } from '../store/features.js';
import type { Db } from '../store/open.js';
import { readKept } from '../temporal/kept-for-restore.js';

/** Puts back the newest features file that Temporal has a copy of, if the store's is older. */
export async function restoreFeatures(db: Db, client: Client): Promise<void> {
  let { version: newest } = await readFeaturesFile(db);
  // Temporal lists the newest first, so this usually reads only one file.
  function isNewest(version: string): boolean {
    if (Number(version) <= newest) return false;
    newest = Number(version);
    return true;
  }
  for await (const kept of readKept(client, 'features', isNewest)) await restoreFeaturesFile(db, kept);
}
