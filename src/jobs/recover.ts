/** After a restore, reads back from Temporal what the backup lacks and no provider can be asked for. */
import { WorkflowNotFoundError, type Client } from '@temporalio/client';
import { workflowIds, type Cause, type Provider } from '../../workflows/messages.js';
import { sendWithheldDenials } from '../delivery/announce.js';
import { ignore, toFailure } from '../runtime/failure.js';
import { foldedProviders } from '../providers/index.js';
import { resolveNotification } from '../providers/resolve.js';
import { pagesOfCodes, pagesOfNamedSubscriptions } from '../store/account-rows.js';
import { commitSnapshots } from '../store/commit-snapshots.js';
import { eraseUnattributed } from '../store/erase.js';
import {
  addWorkflowToErasure,
  continueRestoredErasure,
  findErasure,
  restoreErasure,
  unfinishedErasures,
} from '../store/erasures.js';
import { readFeaturesFile, restoreFeaturesFile } from '../store/features.js';
import { readInstallation } from '../store/installation.js';
import { findNotification, markCommitted, markFailed } from '../store/notifications.js';
import type { Db } from '../store/open.js';
import { finishRecovery } from '../store/restore.js';
import { notificationsInTemporal } from '../temporal/inputs.js';
import { startJob } from '../temporal/jobs.js';
import { readKept } from '../temporal/kept-for-restore.js';
import { forEachConcurrently } from '../temporal/long-activity.js';
import { erase, eraseRows, workflowsOf } from './erase.js';
import type { Job, JobDeps } from './job.js';

/** The recovery is no part of `reconcile`, whose Schedule may be paused, or whose run may be waiting for Recurly. */
export const recover: Job<{ since: number }> = {
  name: 'recover',
  summary: 'Recover what the restored store lacks',
  answersWait: true,
  neverRepeats: true,
  async step(deps, cursor) {
    const since = (await readInstallation(deps.db)).recoveringSince;
    if (!since) return {};
    // Erasures go first, so that no notification brings an erased account back. Another restore starts over.
    if (cursor?.since !== since.getTime()) {
      await recoverFeatures(deps.db, deps.client);
      await recoverErasures(deps);
      await recoverLateNotifications(deps);
      return { next: { since: since.getTime() }, progress: { text: 'Reading the lost notifications', share: 0.5 } };
    }
    for (const provider of foldedProviders) await recoverNotifications(deps, provider);
    await finishRecovery(deps.db, since);
    await sendWithheldDenials(deps);
    return { progress: { text: 'Recovered', share: 1 } };
  },
};

/** Puts back the newest features file that Temporal has a copy of, if the store's is older. */
export async function recoverFeatures(db: Db, client: Client): Promise<void> {
  const stored = await readFeaturesFile(db);
  for await (const kept of readKept(client, 'features', (version) => Number(version) > stored.version))
    await restoreFeaturesFile(db, kept);
}

async function recoverErasures(deps: JobDeps): Promise<void> {
  const { db, client } = deps;
  async function isLost(version: string): Promise<boolean> {
    const [id = '', sequence] = version.split(':');
    return ((await findErasure(db, id))?.sequence ?? 0) < Number(sequence);
  }
  // The digests go back first, so that nothing writes the accounts again once they have been searched for.
  for await (const record of readKept(client, 'erasure', isLost)) await restoreErasure(db, record);
  for (const id of await eraseRestoredRows(deps)) await startJob(client, erase, id);
}

/** The backup may be older than a late notification whose history had yet to be deleted. */
async function recoverLateNotifications({ db, client }: JobDeps): Promise<void> {
  async function hasHistory(workflowId: string): Promise<boolean> {
    return Boolean(await client.workflow.getHandle(workflowId).describe().catch(ignore(WorkflowNotFoundError)));
  }
  for await (const { erasure, workflowId } of readKept(client, 'late', hasHistory)) {
    if (!(await findErasure(db, erasure))?.erasedAt) continue;
    await addWorkflowToErasure(db, erasure, workflowId);
    await startJob(client, erase, erasure);
  }
}

/** Removes the rows of the erasures that have been put back, and returns the ids of those erasures. */
export async function eraseRestoredRows(deps: JobDeps): Promise<string[]> {
  const { db, sealer } = deps;
  const restored = (await unfinishedErasures(db)).filter(
    ({ cause, state }) => cause === 'late' && state === 'requested',
  );
  if (restored.length === 0) return [];
  // Temporal has only a digest of each code, so every code in the store is tried.
  const codes = new Map<string, string | undefined>(restored.map(({ digest }) => [digest, undefined]));
  for await (const page of pagesOfCodes(db)) {
    for (const code of page) if (codes.has(sealer.digest(code))) codes.set(sealer.digest(code), code);
  }

  // Notifications can name an erased subscription that the store lacks, so every id that they name is tried too.
  const erasedIds = new Set(restored.flatMap(({ subscriptions }) => subscriptions));
  const named = new Map<string, string>();
  for await (const page of pagesOfNamedSubscriptions(db)) {
    for (const id of page) if (erasedIds.has(sealer.digest(id))) named.set(sealer.digest(id), id);
  }

  for (const { id, provider, digest, subscriptions } of restored) {
    const ids = subscriptions.flatMap((each) => named.get(each) ?? []);
    if (ids.length > 0) await eraseUnattributed(deps, { id, provider }, ids, workflowsOf);
    await continueRestoredErasure(deps, id, codes.get(digest));
    await eraseRows(deps, id);
  }
  return restored.map(({ id }) => id);
}

/** A failure that waiting cannot cure fails only its own notifications, since retrying it would keep every account at 503. */
async function recoverNotifications(deps: JobDeps, provider: Provider): Promise<void> {
  const { db } = deps;
  const isLost = async (id: string): Promise<boolean> =>
    ((await findNotification(db, id))?.state ?? 'pending') === 'pending';
  const failOn =
    (code: string, keys: string[]) =>
    async (error: unknown): Promise<undefined> => {
      if (toFailure(error).code !== code) throw error;
      await markFailed(db, keys, toFailure(error).message);
    };

  const causes = new Map<string, Cause[]>();
  for await (const notification of notificationsInTemporal(deps.client, provider, isLost)) {
    const key = workflowIds.notification(notification);
    // A further run of a notification has another id than its row.
    if (!(await isLost(key))) continue;
    // An earlier installation in this namespace may have sealed it.
    const routed = await resolveNotification(deps, notification).catch(failOn('wrong_key', [key]));
    const cause: Cause = { key, from: 'notification', signal: 'refresh', title: notification.type };
    for (const id of routed?.toFetch ?? []) causes.set(id, [...(causes.get(id) ?? []), cause]);
  }

  // Subscriptions are committed only once every notification is recorded, so that no state in between is reported.
  await forEachConcurrently([...causes], async ([id, own]) => {
    const keys = own.map(({ key }) => key);
    const found = await deps.providers[provider].snapshots(id, own).catch(failOn('missing', keys));
    const snapshots = (found ?? []).map((each) => ({ ...each, causes: own }));
    await commitSnapshots(deps, provider, snapshots);
    await markCommitted(db, keys, id);
  });
}
