import type { ReconcileRequest } from '../../../workflows/messages.js';
import { recordKeyPresence } from '../../store/installation.js';
import type { Deps } from '../../sync/deps.js';
import type { FetchingConnection } from '../contract.js';
import { connectApi } from './api/index.js';
import { fetchAccount, fetchSubscription } from './fetch.js';
import { lookUp } from './look-up.js';
import { recurlyAccess, type RecurlySettings } from './settings.js';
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
  const access = recurlyAccess(settings);
  await recordKeyPresence(shared.db, access !== undefined);
  const deps = { ...shared, recurly: access && connectApi(access, shared.db, settings.RECURLY_API_SHARE) };
  return {
    lookUp: lookUp.bind(null, deps),
    snapshots: fetchSubscription.bind(null, deps),
    snapshotsOfAccount: fetchAccount.bind(null, deps),
    catchUp: () => Promise.resolve(),
    close: deps.recurly?.close,
    sweep: {
      planSweep: planSweep.bind(null, deps),
      sweepInvoices: sweepInvoices.bind(null, deps),
      sweepSubscriptions: (plan) =>
        (plan.scope === 'import' && !plan.dryRun ? importSubscriptions : compareSubscriptions)(deps, plan),
      finishSweep: finishSweep.bind(null, deps),
    },
  };
}
