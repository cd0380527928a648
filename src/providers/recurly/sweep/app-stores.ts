import { readInstallation, updateInstallation } from '../../../store/installation.js';
import { IS_IN_APP } from '../../../store/subscriptions.js';
import { readerFor, type RecurlyDeps } from '../api/index.js';
import { findsOurSubscriptions } from '../api/site.js';
import { hasAccount } from '../app-stores/reduce.js';
import { incompleteList } from '../confirm.js';
import type { SweepRange } from './range.js';
import { comparePage } from './subscriptions.js';

/** Compares the app-store subscriptions with the store. After an upgrade, the first run imports them all. */
export async function sweepAppStores(
  deps: RecurlyDeps,
  given: SweepRange,
  resumeAt: string | undefined,
  saveCheckpoint: (next?: string) => void,
): Promise<void> {
  const { db } = deps;
  const reader = await readerFor(deps, 'reconcile');
  const { appStoresDue, sellsInApps } = await readInstallation(db);
  const isFirstRead = appStoresDue && !given.dryRun;
  const range: SweepRange = isFirstRead ? { ...given, scope: 'import', subscriptionsSince: undefined } : given;
  const since = range.subscriptionsSince;

  let [isListed, isEmpty] = [false, resumeAt === undefined];
  for await (const { reads, next } of reader.appStores.sweep(since, resumeAt)) {
    isListed = true;
    isEmpty &&= reads.length === 0;
    const page = reads.filter(({ value }) => hasAccount(value));
    if (page.length > 0) await comparePage(deps, range, reader, page);
    saveCheckpoint(next);
  }

  if (isEmpty && since === undefined) {
    // As on the web, a list that is wrongly empty must not end the comparison after a restore.
    if (sellsInApps && range.commitAll && (await findsOurSubscriptions(db, reader, IS_IN_APP)))
      throw incompleteList('app-store subscriptions');
    // Products come before purchases, so even the first customer who moves to an app is looked for there.
    if (!sellsInApps && isListed && (await reader.appStores.products()).length > 0)
      await updateInstallation(db, { sellsInApps: true });
  }
  if (isFirstRead) await updateInstallation(db, { appStoresDue: false });
}
