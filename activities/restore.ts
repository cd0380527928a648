/** After a restore or a change of site, the receivers may be ahead of the store, and are told of every account again. */
import { providers } from '../src/billing/model.js';
import { Failure } from '../src/failure.js';
import { foldedProviders } from '../src/providers/index.js';
import { readInstallation } from '../src/store/installation.js';
import { findNotification, markFailed } from '../src/store/notifications.js';
import { openRun } from '../src/store/reconciles.js';
import { declareRestore, finishAnnouncing, finishComparing, finishRecovery } from '../src/store/restore.js';
import { isoOrNull } from '../src/store/rows.js';
import { announceSome, sendWithheldDenials } from '../src/sync/announce.js';
import { restoreErasures } from '../src/sync/restore-erasures.js';
import { restoreFeatures } from '../src/sync/restore-features.js';
import { startDeliveries } from '../src/delivery/start.js';
import { inBackground, resumable } from '../src/sync/resumable.js';
import { notificationsInTemporal } from '../src/temporal/inputs.js';
import { startRecovery } from '../src/temporal/jobs.js';
import { workflowIds, type Cause, type Provider, type ReconcileRequest } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';
import { route } from './notifications.js';
import { commit, fetchSnapshot, type Fetched } from './subscriptions.js';

export async function beginRun({ db, client }: ActivityDeps, run: string, request: ReconcileRequest): Promise<void> {
  if (request.announce && !request.dryRun) {
    await declareRestore(db);
    await startRecovery(client);
  }
  await openRun(db, run, request.dryRun ?? false);
}

export function recoverNotifications(deps: ActivityDeps): Promise<void> {
  return resumable(null, async () => {
    await recoverFromTemporal(deps);
    await sendWithheldDenials(deps);
  });
}

/** `sweptAfter` is the latest restore that the sweep knew of. */
export async function announceAccounts(
  deps: ActivityDeps,
  sweptAll: boolean,
  sweptAfter?: string | null,
): Promise<void> {
  const { announceDue, ...installation } = await readInstallation(deps.db);
  const restoredAt = isoOrNull(installation.restoredAt);
  const isUpToDate = sweptAll && (sweptAfter === undefined || sweptAfter === restoredAt);
  // An answer from an old backup could lock a payer out, so each is brought up to date first.
  if (!announceDue || (announceDue === 'all' && !isUpToDate)) return;

  await resumable(0, async (start, saveCheckpoint) => {
    if (announceDue === 'all') {
      await recoverFromTemporal(deps);
      for (const name of providers) if (!foldedProviders.includes(name)) await deps.providers[name].catchUp(null);
      await finishComparing(deps.db, restoredAt);
    }
    const announce = announceDue === 'changed' ? 'if_known' : 'always';
    for (let at: number | null = start; (at = await announceSome(deps, at, { announce })) !== null;) saveCheckpoint(at);
  });
  await finishAnnouncing(deps.db, restoredAt);
}

/** Erasures go before notifications, so that none brings an erased account back. */
async function recoverFromTemporal(deps: ActivityDeps): Promise<void> {
  const { recoveringSince } = await readInstallation(deps.db);
  await restoreFeatures(deps.db, deps.client);
  await restoreErasures(deps);
  for (const provider of foldedProviders) await recover(deps, provider);
  if (recoveringSince) await finishRecovery(deps.db, recoveringSince);
}

/** A folded provider cannot be asked for what the backup lacks, so its notifications are read back from Temporal. */
async function recover(deps: ActivityDeps, provider: Provider): Promise<void> {
  const causes = new Map<string, Cause[]>();
  const isLost = async (id: string): Promise<boolean> =>
    ((await findNotification(deps.db, id))?.state ?? 'pending') === 'pending';
  for await (const notification of notificationsInTemporal(deps.client, provider, isLost)) {
    const key = workflowIds.notification(notification);
    // A further run of a notification has another id than its row.
    if (!(await isLost(key))) continue;
    const cause: Cause = { key, from: 'notification', signal: 'refresh', title: notification.type };
    const { subscriptions, pendingDeliveries } = await route(deps, notification).catch(async (error: unknown) => {
      // Sealed by an earlier installation in this namespace. Retrying it would keep every account at 503.
      if (!(error instanceof Failure && error.code === 'wrong_key')) throw error;
      await markFailed(deps.db, [key], error.message);
      return { subscriptions: [], pendingDeliveries: [] };
    });
    await startDeliveries(deps, pendingDeliveries);
    for (const { id } of subscriptions) causes.set(id, [...(causes.get(id) ?? []), cause]);
  }

  // Only once all are recorded, so that no state in between is reported.
  await inBackground([...causes], async ([id, answered]) => {
    const fetched = await fetchSnapshot(deps, { provider, id }, answered).catch(failIfMissing);
    await startDeliveries(deps, (await commit(deps, { provider, id }, fetched, answered)).pendingDeliveries);
  });
}

/** What is missing now will not come, and waiting for it would keep every account at 503. */
function failIfMissing(error: unknown): Fetched {
  if (error instanceof Failure && error.code === 'missing') return { failure: error.message };
  throw error;
}
