import { setTimeout as sleep } from 'node:timers/promises';
import { cancellationSignal } from '@temporalio/activity';
import { SECOND } from '../billing/time.js';
import { commitNextAccounts, isCatchingUp } from '../delivery/announce.js';
import { findStoredEndpoint } from '../store/endpoints.js';
import type { Job } from './job.js';

/** The subject is the endpoint's id. */
export const backfill: Job<number> = {
  name: 'backfill',
  summary: 'Tell one endpoint of every account',
  command: (endpoint) => `billhook endpoints backfill ${endpoint}`,
  async step(deps, after = 0, { subject: endpoint }) {
    if (!(await findStoredEndpoint(deps.db, endpoint))) return {};
    if (!(await isCatchingUp(deps))) return commitNextAccounts(deps, after, { backfill: endpoint });
    await sleep(15 * SECOND, undefined, { signal: cancellationSignal() });
    return { next: after, progress: { text: 'Waiting for the import, or for the recovery from a restore' } };
  },
};
