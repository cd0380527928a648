import { commitNextAccounts } from '../delivery/announce.js';
import { readInstallation } from '../store/installation.js';
import { finishAnnouncing } from '../store/restore.js';
import { isoOrNull } from '../store/rows.js';
import { runToEnd, type Job } from './job.js';
import { recover } from './recover.js';

/** After a restore or a change of site, the receivers may be ahead of the store, so they are told of every account again. */
export const announce: Job<{ after: number; restoredAt: string | null }> = {
  name: 'announce',
  summary: 'Tell the endpoints of every account again',
  async step(deps, cursor) {
    const { announceDue, ...installation } = await readInstallation(deps.db);
    const { after, restoredAt } = cursor ?? { after: 0, restoredAt: isoOrNull(installation.restoredAt) };
    // `all` means that there has been another restore, whose reconcile starts this job again.
    if (announceDue === null || announceDue === 'all') return {};
    if (installation.recoveringSince) await runToEnd(deps, recover);

    const change = { announce: announceDue === 'changed' ? 'if_known' : 'always' } as const;
    const { next, progress } = await commitNextAccounts(deps, after, change);
    if (next === undefined) await finishAnnouncing(deps.db, restoredAt);
    return { next: next === undefined ? undefined : { after: next, restoredAt }, progress };
  },
};
