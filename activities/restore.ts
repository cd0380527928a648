/** After a restore or a change of site, the receivers may be ahead of the store, and are told of every account again. */
import { foldedProviders } from '../src/providers/index.js';
import { accountsAfter } from '../src/store/accounts.js';
import { readInstallation, updateInstallation } from '../src/store/installation.js';
import { findNotification } from '../src/store/notifications.js';
import { hasSucceeded, openRun } from '../src/store/reconciles.js';
import { recomputeAndDeliver } from '../src/sync/commit.js';
import { inBackground, resumable } from '../src/sync/resumable.js';
import { notificationsInTemporal } from '../src/temporal/notifications.js';
import { workflowIds, type Cause, type Provider, type ReconcileRequest } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';
import { route } from './notifications.js';
import { commit, fetchSnapshot } from './subscriptions.js';

/** `previousRun` is the last run that Temporal saw succeed. A store that has not heard of it was restored. */
export async function beginRun(
  { db }: ActivityDeps,
  run: string,
  request: ReconcileRequest,
  previousRun: string | null,
): Promise<void> {
  // Once for each previous run, since that stays the same for as long as later runs fail.
  if (
    previousRun &&
    !(await hasSucceeded(db, previousRun)) &&
    (await readInstallation(db)).restoredBefore !== previousRun
  ) {
    await updateInstallation(db, { announceDue: 'all', restoredBefore: previousRun });
  }
  if (request.announce && !request.dryRun) await updateInstallation(db, { announceDue: 'all' });
  await openRun(db, run, request.dryRun ?? false);
}

export async function announceAccounts(deps: ActivityDeps, sweptAll: boolean): Promise<void> {
  const { announceDue } = await readInstallation(deps.db);
  // An answer from an old backup could lock a payer out, so each is brought up to date first.
  if (!announceDue || (announceDue === 'all' && !sweptAll)) return;

  await resumable(0, async (start, saveCheckpoint) => {
    if (announceDue === 'all' && start === 0) for (const provider of foldedProviders) await recover(deps, provider);
    for (let position = start; ; saveCheckpoint(position)) {
      const accounts = await accountsAfter(deps.db, position);
      const last = accounts.at(-1);
      if (!last) break;
      await inBackground(accounts, (key) =>
        recomputeAndDeliver(deps, key, announceDue === 'all' ? 'always' : 'if_known'),
      );
      position = last.position;
    }
  });
  await updateInstallation(deps.db, { announceDue: null });
}

/** A folded provider cannot be asked for what the backup lacks, so its notifications are read back from Temporal. */
async function recover(deps: ActivityDeps, provider: Provider): Promise<void> {
  const causes = new Map<string, Cause[]>();
  const isLost = async (id: string): Promise<boolean> =>
    ((await findNotification(deps.db, id))?.state ?? 'pending') === 'pending';
  for await (const notification of notificationsInTemporal(deps.client, provider, isLost)) {
    const key = workflowIds.notification(notification);
    const cause: Cause = { key, from: 'notification', signal: 'refresh', title: notification.type };
    for (const { id } of (await route(deps, notification)).subscriptions)
      causes.set(id, [...(causes.get(id) ?? []), cause]);
  }

  // Only once all are recorded, so that no state in between is reported.
  await inBackground([...causes], async ([id, answered]) => {
    await commit(deps, { provider, id }, await fetchSnapshot(deps, { provider, id }, answered), answered);
  });
}
