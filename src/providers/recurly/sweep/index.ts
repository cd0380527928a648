import type { ReconcileRequest } from '../../../../workflows/messages.js';
import { resumable } from '../../../temporal/long-activity.js';
import type { Covered } from '../../contract.js';
import type { RecurlyDeps } from '../api/index.js';
import { sweepAppStores } from './app-stores.js';
import { importSubscriptions } from './import.js';
import { invoiceListsOf, sweepInvoices, type InvoiceList } from './invoices.js';
import { chooseRange, finishSweep, type SweepRange } from './range.js';
import { compareSubscriptions } from './subscriptions.js';

interface Checkpoint {
  range: SweepRange;
  /** Absent once the app stores have been compared. */
  appStores?: { resumeAt?: string; hasFailed?: boolean };
  isWebCompared?: boolean;
  invoiceLists: InvoiceList[];
  subscriptionsSince?: string;
}

/** Compares Recurly's lists with the store. An import can take hours, so a retry resumes at the last page. */
export function sweep(deps: RecurlyDeps, run: string, request: ReconcileRequest): Promise<Covered> {
  return resumable<Checkpoint | null, Covered>(null, async (saved, saveCheckpoint) => {
    const range = saved?.range ?? (await chooseRange(deps, run, request));
    if (!range) return undefined;
    let reached: Checkpoint = saved ?? {
      range,
      appStores: {},
      invoiceLists: invoiceListsOf(range),
      subscriptionsSince: range.subscriptionsSince,
    };
    const save = (progress: Partial<Checkpoint>): void => saveCheckpoint((reached = { ...reached, ...progress }));
    save({});

    const compareAppStores = async (): Promise<void> => {
      const { appStores } = reached;
      if (!appStores) return;
      await sweepAppStores(deps, range, appStores.resumeAt, (resumeAt) =>
        save({ appStores: { ...appStores, resumeAt } }),
      );
      save({ appStores: undefined });
    };

    // App stores come first, because after an upgrade their customers have no access until they are read. If they fail,
    // they are tried again after the web, so that the web does not wait for them.
    if (!reached.appStores?.hasFailed)
      await compareAppStores().catch(() => save({ appStores: { ...reached.appStores, hasFailed: true } }));

    if (!reached.isWebCompared) {
      // Invoices come before subscriptions, because a subscription's snapshot is completed from the invoices that the store knows of.
      await sweepInvoices(deps, range, reached.invoiceLists, (invoiceLists) => save({ invoiceLists }));
      save({ invoiceLists: [] });
      await sweepSubscriptions(deps, range, reached.subscriptionsSince, (subscriptionsSince) =>
        save({ subscriptionsSince }),
      );
      save({ isWebCompared: true });
    }
    await compareAppStores();
    return finishSweep(deps, range);
  });
}

/** The import keeps its own progress in the store, so that any later run can go on with it. */
export const sweepSubscriptions: typeof compareSubscriptions = (deps, range, ...rest) =>
  range.scope === 'import' && !range.dryRun
    ? importSubscriptions(deps, range)
    : compareSubscriptions(deps, range, ...rest);
