import { cancellationSignal } from '@temporalio/activity';
import { Failure, toFailure } from '../src/failure.js';
import { findErasure } from '../src/store/erasures.js';
import { announceSomeFeatures, backfillSome } from '../src/sync/announce.js';
import { clearTemporal, eraseAndDeliver } from '../src/sync/erase.js';
import { rekey, START } from '../src/sync/rekey.js';
import { resumable } from '../src/sync/resumable.js';
import type { RekeyProgress } from '../workflows/messages.js';
import { sweepAccount } from './accounts.js';
import type { ActivityDeps } from './deps.js';

/** It needs no checkpoint: each account records which file it has been told of. */
export function announceFeatures(deps: ActivityDeps): Promise<void> {
  return resumable(null, async () => {
    while (await announceSomeFeatures(deps)) cancellationSignal().throwIfAborted();
  });
}

export function backfill(deps: ActivityDeps, endpoint: string): Promise<void> {
  return resumable(0, async (start, saveCheckpoint) => {
    for (let at: number | null = start; (at = await backfillSome(deps, endpoint, at)) !== null;) {
      saveCheckpoint(at);
      cancellationSignal().throwIfAborted();
    }
  });
}

/** Its progress is in the store, where a new request can put it back to the beginning. */
export function erase(deps: ActivityDeps, id: string): Promise<void> {
  return resumable(null, async () => {
    for (let erasure; (erasure = await findErasure(deps.db, id));) {
      const { provider, state, cause, sealedCode } = erasure;
      if (state === 'clearing') {
        await clearTemporal(deps, erasure);
        continue;
      }
      if (!sealedCode) return;
      // The provider may know of a live subscription, or of an ended one that must not come back either.
      const account = deps.sealer.toAccountRef(provider, deps.sealer.open(sealedCode));
      if (cause !== 'late') await sweepAccount(deps, account).catch(unlessWithoutKey);
      if ((await eraseAndDeliver(deps, id)) !== 'clearing') return;
    }
  });
}

function unlessWithoutKey(error: unknown): void {
  if (toFailure(error).code !== 'no_api_key') throw error;
}

export function resealAll(deps: ActivityDeps, fingerprint: string): Promise<RekeyProgress> {
  if (deps.sealer.fingerprint !== fingerprint)
    throw new Failure(
      'wrong_key',
      'A worker has another key first in BILLHOOK_ENCRYPTION_KEY than the API. Restart it.',
    );
  return resumable(START, (from, saveCheckpoint) => rekey(deps, from, saveCheckpoint));
}
