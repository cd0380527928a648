import type { Client } from '@temporalio/client';
import { commitInBackground, isCatchingUp } from '../delivery/announce.js';
import { accountsBehindFeatures, readFeaturesFile } from '../store/features.js';
import type { Db } from '../store/open.js';
import { startJob } from '../temporal/jobs.js';
import { keepForRestore } from '../temporal/kept-for-restore.js';
import { count } from '../runtime/words.js';
import type { Job } from './job.js';

/**
 * Reads show a new features file at once, and this job tells the endpoints. Each account records the file that it was
 * last committed under, so the cursor only counts accounts.
 */
export const applyFeatures: Job<number> = {
  name: 'apply-features',
  summary: 'Tell the endpoints what the features file changes',
  async step(deps, before = 0) {
    // The reconcile that brings the store up to date starts this job again.
    if (await isCatchingUp(deps)) return {};
    const page = await accountsBehindFeatures(deps.db, 200);
    await commitInBackground(deps, page, {});
    const done = before + page.length;
    return { next: page.length > 0 ? done : undefined, progress: { text: `Applied to ${count(done, 'account')}` } };
  },
};

export async function startApplyingFeatures(db: Db, client: Client): Promise<void> {
  const applied = await readFeaturesFile(db);
  await keepForRestore(client, 'features', String(applied.version), applied);
  await startJob(client, applyFeatures);
}
