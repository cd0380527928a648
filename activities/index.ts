import { commit } from './commit.js';
import { createDeliverer } from '../src/delivery/attempt.js';
import type { Deps } from '../src/sync/deps.js';
import { fetchSnapshot } from './fetch.js';
import { settleOverride } from '../src/store/overrides.js';
import { sweepAccount } from './reconcile/account.js';
import { announceAccounts } from './reconcile/announce.js';
import { sweepInvoices } from '../src/providers/recurly/sweep/invoices.js';
import { beginRun, finishSweep, planSweep } from '../src/providers/recurly/sweep/plan.js';
import { prune, redeliverRebatePay, restartOverdue } from './reconcile/repairs.js';
import { sweepSubscriptions } from '../src/providers/recurly/sweep/subscriptions.js';
import { route, signalSubscriptions } from './route.js';
import { startDeliveryWorkflows } from '../src/temporal/start.js';
import { findDeliveries } from '../src/store/deliveries.js';
import { closeRun } from '../src/store/reconciles.js';

export type Activities = ReturnType<typeof createActivities>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the workflows take their types from this
export function createActivities(deps: Deps) {
  return {
    route: route.bind(null, deps),
    signalSubscriptions: signalSubscriptions.bind(null, deps),
    fetchSnapshot: fetchSnapshot.bind(null, deps),
    commit: commit.bind(null, deps),
    settleOverride: settleOverride.bind(null, deps),
    startDeliveries: async (ids: string[]): Promise<void> =>
      startDeliveryWorkflows(deps.client, deps.sealer, await findDeliveries(deps.db, ids)),
    attemptDelivery: createDeliverer(deps),

    beginRun: beginRun.bind(null, deps),
    planSweep: planSweep.bind(null, deps),
    sweepInvoices: sweepInvoices.bind(null, deps),
    sweepSubscriptions: sweepSubscriptions.bind(null, deps),
    finishSweep: finishSweep.bind(null, deps),
    announceAccounts: announceAccounts.bind(null, deps),
    restartOverdue: restartOverdue.bind(null, deps),
    redeliverRebatePay: redeliverRebatePay.bind(null, deps),
    prune: prune.bind(null, deps),
    closeRun: closeRun.bind(null, deps.db),
    sweepAccount: sweepAccount.bind(null, deps),
  };
}
