import type { ReconcileRequest } from '../../../workflows/messages.js';
import type { Deps } from '../../sync/deps.js';
import type { FetchingConnection } from '../contract.js';
import { fetchAccount, fetchSubscription } from './fetch.js';
import { useKey } from './key.js';
import { lookUp } from './look-up.js';
import type { RecurlyNotification } from './notification.js';
import type { RecurlySettings } from './settings.js';
import { sweepInvoices } from './sweep/invoices.js';
import { finishSweep, planSweep, type Plan } from './sweep/plan.js';
import { importSubscriptions } from './sweep/import.js';
import { compareSubscriptions } from './sweep/subscriptions.js';

export interface RecurlyConnection extends FetchingConnection {
  /** An import can take hours, so each step is an activity that `reconcile` calls by itself, in place of `catchUp`. */
  sweep: Record<'sweepInvoices' | 'sweepSubscriptions' | 'finishSweep', (plan: Plan) => Promise<void>> & {
    planSweep: (run: string, request: ReconcileRequest) => Promise<Plan | null>;
  };
}

export async function connect(settings: RecurlySettings, shared: Deps): Promise<RecurlyConnection> {
  const { api, assertNotNeeded, check, close } = await useKey(settings, shared.db);
  const deps = { ...shared, recurly: api };
  return {
    lookUp: (notification: RecurlyNotification) => assertNotNeeded().then(() => lookUp(deps, notification)),
    snapshots: fetchSubscription.bind(null, deps),
    snapshotsOfAccount: fetchAccount.bind(null, deps),
    catchUp: () => Promise.resolve(),
    check,
    close,
    sweep: {
      planSweep: (run, request) => assertNotNeeded().then(() => planSweep(deps, run, request)),
      sweepInvoices: sweepInvoices.bind(null, deps),
      sweepSubscriptions: (plan) =>
        (plan.scope === 'import' && !plan.dryRun ? importSubscriptions : compareSubscriptions)(deps, plan),
      finishSweep: finishSweep.bind(null, deps),
    },
  };
}
