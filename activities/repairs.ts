/** The steps of a reconcile that go on while Recurly is down. */
import { providers } from '../src/billing/model.js';
import { foldedProviders } from '../src/providers/index.js';
import { withCurrentLabel } from '../src/seal.js';
import { accountsWithLapsedOverride } from '../src/store/accounts.js';
import { startDeliveries, startQueued } from '../src/delivery/start.js';
import { strandedDeliveries } from '../src/store/delivery-queue.js';
import { endpointIds } from '../src/store/endpoints.js';
import { accountsBehindFeatures, readFeaturesFile } from '../src/store/features.js';
import { readInstallation, recordCatchUp } from '../src/store/installation.js';
import { strandedNotifications } from '../src/store/notifications.js';
import { pruneSome } from '../src/store/prune.js';
import { overdueSubscriptions } from '../src/store/subscriptions.js';
import { sendWithheldDenials } from '../src/sync/announce.js';
import { recomputeAndDeliver } from '../src/sync/commit.js';
import { resumeErasures } from '../src/sync/erase.js';
import { inBackground, resumable } from '../src/sync/resumable.js';
import { startApplyingFeatures } from '../src/temporal/jobs.js';
import { signalSubscription, startRouting } from '../src/temporal/start.js';
import type { ActivityDeps } from './deps.js';
import { endStrayWorkflows, startMissingWorkflows } from '../src/sync/check-workflows.js';
import type { WorkflowCheck } from '../workflows/messages.js';

/** Times BILLHOOK_TIMER_MARGIN, so an hour by default: a backlog can keep a notification pending for a while. */
const STRANDED_AFTER = 30;

/** Work whose workflow was terminated, or lost with Temporal's database. */
export function restartOverdue(deps: ActivityDeps): Promise<void> {
  const { db, client, sealer } = deps;
  const { marginMs } = deps.policy;
  return resumable(null, async () => {
    await inBackground(await overdueSubscriptions(db, marginMs), (ref) =>
      signalSubscription(client, ref, 'refresh', { finding: 'overdue' }),
    );
    const strandedMs = STRANDED_AFTER * marginMs;
    await inBackground(await strandedNotifications(db, strandedMs), (each) => {
      // One more run each time its age has doubled: few in a long outage, yet the last restart can be lost too.
      const doublings = Math.floor(Math.log2(Math.max(1, (Date.now() - Date.parse(each.receivedAt)) / strandedMs)));
      return startRouting(client, withCurrentLabel(sealer, each), `stranded-${doublings}`);
    });
    await inBackground(await accountsWithLapsedOverride(db), (account) => recomputeAndDeliver(deps, account));
    if ((await accountsBehindFeatures(db, 1)).length > 0)
      await startApplyingFeatures(client, await readFeaturesFile(db), false);
    await sendWithheldDenials(deps);
    await resumeErasures(deps);
    for (const endpoint of await endpointIds(db)) {
      await inBackground(await strandedDeliveries(db, endpoint, marginMs), (id) => startDeliveries(deps, [id]));
      await startQueued(deps, endpoint);
    }
  });
}

export function compareWithTemporal(deps: ActivityDeps, check: WorkflowCheck): Promise<void> {
  return resumable(0, async (start, saveCheckpoint) => {
    await startMissingWorkflows(deps, check, start, saveCheckpoint);
    if (!check.dryRun) await endStrayWorkflows(deps);
  });
}

/** One provider's failure does not stop the others. */
export function catchUp(deps: ActivityDeps): Promise<void> {
  return resumable(null, async () => {
    const { caughtUpAt, now } = await readInstallation(deps.db);
    const runs = providers.map(async (name) => {
      await deps.providers[name].catchUp(caughtUpAt[name] ?? null);
      await recordCatchUp(deps.db, name, new Date(now));
    });
    await Promise.allSettled(runs);
    await Promise.all(runs);
  });
}

export function prune({ db }: ActivityDeps): Promise<void> {
  return resumable(null, async () => {
    while (await pruneSome(db, foldedProviders));
  });
}
