import { sendQueue } from '../src/delivery/send-queue.js';
import { closeRun } from '../src/store/reconciles.js';
import { refreshFromProvider } from '../src/providers/resolve.js';
import { settleEnds } from '../src/store/overrides.js';
import type { AccountRef } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';
import { runJobSteps } from './jobs.js';
import { route, signalSubscriptions } from './notifications.js';
import { beginRun, catchUp, finishCatchingUp } from './reconcile.js';
import { prune, restartOverdue } from './repairs.js';
import { commit, fetchSnapshot } from './subscriptions.js';

export type Activities = ReturnType<typeof createActivities>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the workflows take their types from this
export function createActivities(deps: ActivityDeps) {
  return {
    route: route.bind(null, deps),
    signalSubscriptions: signalSubscriptions.bind(null, deps),
    fetchSnapshot: fetchSnapshot.bind(null, deps),
    commit: commit.bind(null, deps),
    settleOverride: (account: AccountRef) =>
      settleEnds(deps, { provider: account.provider, code: deps.sealer.accountCode(account) }),
    sweepAccount: (account: AccountRef) =>
      refreshFromProvider(deps, account.provider, deps.sealer.accountCode(account)),
    startDeliveries: () => deps.wakeEndpoints(),
    sendQueue: sendQueue.bind(null, deps),

    beginRun: beginRun.bind(null, deps),
    catchUp: catchUp.bind(null, deps),
    finishCatchingUp: finishCatchingUp.bind(null, deps),
    restartOverdue: restartOverdue.bind(null, deps),
    prune: prune.bind(null, deps),
    closeRun: closeRun.bind(null, deps.db),

    runJobSteps: runJobSteps.bind(null, deps),
  };
}
