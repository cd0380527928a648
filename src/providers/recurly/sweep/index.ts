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
  appStores?: { resumeAt?: string };
  invoiceLists: InvoiceList[];
  subscriptionsSince?: string;
}

/** Compares Recurly's lists with the store. An import can take hours, so a retry resumes at the last page. */
export function sweep(deps: RecurlyDeps, run: string, request: ReconcileRequest): Promise<Covered> {
  return resumable<Checkpoint | null, Covered>(null, async (saved, saveCheckpoint) => {
    const range = saved?.range ?? (await chooseRange(deps, run, request));
    if (!range) return undefined;
    const { appStores, ...from }: Checkpoint = saved ?? {
      range,
      appStores: {},
      invoiceLists: invoiceListsOf(range),
      subscriptionsSince: range.subscriptionsSince,
    };

    // App stores come first, because after an upgrade the store is incomplete until they have been read.
    if (appStores) {
      const saveNext = (resumeAt?: string): void => saveCheckpoint({ ...from, appStores: { resumeAt } });
      saveNext(appStores.resumeAt);
      await sweepAppStores(deps, range, appStores.resumeAt, saveNext);
    }
    saveCheckpoint(from);

    // Invoices come before subscriptions, because a subscription's snapshot is completed from the invoices that the store knows of.
    await sweepInvoices(deps, range, from.invoiceLists, (invoiceLists) => saveCheckpoint({ ...from, invoiceLists }));
    const save = (subscriptionsSince?: string): void => saveCheckpoint({ range, invoiceLists: [], subscriptionsSince });
    save(from.subscriptionsSince);
    await sweepSubscriptions(deps, range, from.subscriptionsSince, save);
    return finishSweep(deps, range);
  });
}

/** The import keeps its own progress in the store, so that any later run can go on with it. */
export const sweepSubscriptions: typeof compareSubscriptions = (deps, range, ...rest) =>
  range.scope === 'import' && !range.dryRun
    ? importSubscriptions(deps, range)
    : compareSubscriptions(deps, range, ...rest);
