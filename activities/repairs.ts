/** The steps of a reconcile that go on while Recurly is down. */
import { Failure, toFailure } from '../src/runtime/failure.js';
import { foldedProviders } from '../src/providers/index.js';
import { withCurrentLabel } from '../src/runtime/seal.js';
import { accountsWithEndWithin } from '../src/store/accounts.js';
import { obstacleTo } from '../src/store/account-rows.js';
import { unfinishedErasures, type Erasure } from '../src/store/erasures.js';
import { accountsBehindFeatures } from '../src/store/features.js';
import { markFailed, strandedNotifications } from '../src/store/notifications.js';
import { settleEnds } from '../src/store/overrides.js';
import { pruneOldRows } from '../src/store/prune.js';
import { overdueSubscriptions } from '../src/store/subscriptions.js';
import { sendWithheldDenials } from '../src/delivery/announce.js';
import { resumable } from '../src/temporal/long-activity.js';
import { trackRepairs } from './track-repairs.js';
import { startApplyingFeatures } from '../src/jobs/apply-features.js';
import { erase } from '../src/jobs/erase.js';
import { startedByOldApi, takeOver } from '../src/jobs/upgrade/workflows.js';
import { startJob } from '../src/temporal/jobs.js';
import { recheckOverride, signalSubscription, startRouting } from '../src/temporal/start.js';
import type { ActivityDeps } from './deps.js';
import { workflowIds, type Notification } from '../workflows/messages.js';

/** A multiple of BILLHOOK_TIMER_MARGIN, so an hour by default. A backlog can keep a notification pending for a while. */
const STRANDED_AFTER = 30;

/** Restarts work whose workflow was terminated, or was lost with Temporal's database. */
export function restartOverdue(deps: ActivityDeps): Promise<void> {
  const { db, client } = deps;
  const { marginMs } = deps.policy;
  return resumable(null, async () => {
    const { repairEach, throwIfAnyFailed } = trackRepairs();
    await repairEach('overdue subscription', overdueSubscriptions(db, marginMs), (ref) =>
      signalSubscription(client, ref, 'refresh', { finding: 'overdue' }),
    );
    await repairEach('stranded notification', strandedNotifications(db, STRANDED_AFTER * marginMs), (each) =>
      restartRouting(deps, each),
    );
    await repairEach('lapsed override', accountsWithEndWithin(db, 0), (key) => settleEnds(deps, key));
    // A timer may be missing, or set for a later end. Each end gets its timer from one of the two reconciles before it.
    await repairEach('timer', accountsWithEndWithin(db, 2 * deps.settings.BILLHOOK_RECONCILE_EVERY), (key) =>
      recheckOverride(client, deps.sealer.toAccountRef(key.provider, key.code)),
    );
    await repairEach('features announcement', accountsBehindFeatures(db, 1), () => startApplyingFeatures(db, client));
    await repairEach('batch of withheld denials', Promise.resolve([deps]), sendWithheldDenials);
    await repairEach('erasure', unfinishedErasures(db), (erasure) => resumeErasure(deps, erasure));
    await repairEach('workflow of an older release', startedByOldApi(deps), (run) => takeOver(deps, run));
    await repairEach('delivery queue', Promise.resolve([deps]), deps.wakeEndpoints);
    throwIfAnyFailed();
  });
}

async function restartRouting({ db, client, sealer, policy }: ActivityDeps, stored: Notification): Promise<void> {
  let notification: Notification;
  try {
    notification = withCurrentLabel(sealer, stored);
    if ('sealedBody' in stored) sealer.open(String(stored.sealedBody));
  } catch (error) {
    const { code, message } = toFailure(error);
    await markFailed(db, [workflowIds.notification(stored)], message);
    // A retry would no longer find the notification pending, and would report that all is well.
    throw new Failure(code, message, { permanent: true });
  }
  // Start another run each time the notification's age doubles. A long outage then causes few runs, and a restart that
  // is itself lost is still made up for.
  const age = (Date.now() - Date.parse(stored.receivedAt)) / (STRANDED_AFTER * policy.marginMs);
  await startRouting(client, notification, `stranded-${Math.floor(Math.log2(Math.max(1, age)))}`);
}

/** Resumes an erasure whose workflow has stopped or was lost, or that no longer has to wait. */
async function resumeErasure({ db, client, sealer }: ActivityDeps, erasure: Erasure): Promise<void> {
  const { id, provider, state, sealedCode } = erasure;
  const mustWait = state === 'waiting' && (await obstacleTo(db, { provider, code: sealer.open(sealedCode ?? '') }));
  if (!mustWait) await startJob(client, erase, id);
}

export function prune({ db }: ActivityDeps): Promise<void> {
  return resumable(null, () => pruneOldRows(db, foldedProviders));
}
