/** An erasure outlives a restore, for as long as Temporal keeps its copy. */
import { pagesOfCodes } from '../store/account-rows.js';
import { continueRestoredErasure, findErasure, restoreErasure, unfinishedErasures } from '../store/erasures.js';
import { startErasure } from '../temporal/jobs.js';
import { readKept } from '../temporal/kept-for-restore.js';
import type { Deps } from './deps.js';
import { eraseAndDeliver } from './erase.js';

export async function restoreErasures(deps: Deps): Promise<void> {
  const { db, client, sealer } = deps;
  async function isLost(version: string): Promise<boolean> {
    const [id = '', sequence] = version.split(':');
    return ((await findErasure(db, id))?.sequence ?? 0) < Number(sequence);
  }
  // The digests go back first, so that nothing writes the accounts again once they have been searched for.
  for await (const record of readKept(client, 'erasure', isLost)) await restoreErasure(db, record);

  const restored = (await unfinishedErasures(db)).filter(
    ({ cause, state }) => cause === 'late' && state === 'requested',
  );
  if (restored.length === 0) return;
  // Temporal has only a digest of each code, so every code in the store is tried.
  const codes = new Map<string, string | undefined>(restored.map(({ digest }) => [digest, undefined]));
  for await (const page of pagesOfCodes(db)) {
    for (const code of page) if (codes.has(sealer.digest(code))) codes.set(sealer.digest(code), code);
  }

  for (const { id, digest } of restored) {
    await continueRestoredErasure(deps, id, codes.get(digest));
    await eraseAndDeliver(deps, id);
    await startErasure(client, id);
  }
}
