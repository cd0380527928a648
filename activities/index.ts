import { createDeliverer } from '../src/delivery/attempt.js';
import { closeRun } from '../src/store/reconciles.js';
import { startDeliveries } from '../src/delivery/start.js';
import { settleOverride, sweepAccount } from './accounts.js';
import type { ActivityDeps } from './deps.js';
import { announceFeatures, backfill, erase, resealAll } from './maintenance.js';
import { route, signalSubscriptions } from './notifications.js';
import { catchUp, compareWithTemporal, prune, restartOverdue } from './repairs.js';
import { announceAccounts, beginRun, recoverNotifications } from './restore.js';
import { commit, fetchSnapshot } from './subscriptions.js';

export type Activities = ReturnType<typeof createActivities>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the workflows take their types from this
export function createActivities(deps: ActivityDeps) {
  return {
    route: route.bind(null, deps),
    signalSubscriptions: signalSubscriptions.bind(null, deps),
    fetchSnapshot: fetchSnapshot.bind(null, deps),
    commit: commit.bind(null, deps),
    settleOverride: settleOverride.bind(null, deps),
    sweepAccount: sweepAccount.bind(null, deps),
    startDeliveries: startDeliveries.bind(null, deps),
    attemptDelivery: createDeliverer(deps),

    recoverNotifications: recoverNotifications.bind(null, deps),
    beginRun: beginRun.bind(null, deps),
    ...deps.providers.recurly.sweep,
    announceAccounts: announceAccounts.bind(null, deps),
    compareWithTemporal: compareWithTemporal.bind(null, deps),
    restartOverdue: restartOverdue.bind(null, deps),
    redeliverRebatePay: catchUp.bind(null, deps),
    prune: prune.bind(null, deps),
    closeRun: closeRun.bind(null, deps.db),

    announceFeatures: announceFeatures.bind(null, deps),
    backfill: backfill.bind(null, deps),
    erase: erase.bind(null, deps),
    resealAll: resealAll.bind(null, deps),
  };
}
