import { and, ne } from 'drizzle-orm';
import { readInstallation, updateInstallation } from '../../../store/installation.js';
import type { Db } from '../../../store/open.js';
import { subscriptions } from '../../../store/schema.js';
import { IS_IN_APP, pagesOfSubscriptions } from '../../../store/subscriptions.js';
import { readerFor, type RecurlyDeps } from '../api/index.js';
import { findsOurSubscriptions } from '../api/site.js';
import { hasAccount } from '../app-stores/reduce.js';
import { incompleteList } from '../confirm.js';
import { recordUnreadable } from '../unreadable.js';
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
    const page = reads.filter(({ value }) => hasAccount(value));
    isEmpty &&= page.length === 0;
    if (page.length > 0) await comparePage(deps, range, reader, page);
    saveCheckpoint(next);
  }

  if (sellsInApps && !isListed && !range.dryRun) await reportRefusal(db);
  if (isEmpty && since === undefined) {
    // As on the web, a list that is wrongly empty must not end the comparison after a restore.
    if (sellsInApps && range.commitAll && (await findsOurSubscriptions(db, reader, IS_IN_APP)))
      throw incompleteList('app-store subscriptions');
    // A site has products before it has purchases. Noticing them covers the first customer who moves to an app.
    if (!sellsInApps && isListed && (await reader.appStores.products()).length > 0)
      await updateInstallation(db, { sellsInApps: true });
  }
  if (isFirstRead) await updateInstallation(db, { appStoresDue: false });
}

const REFUSED =
  'Recurly refuses to list app-store subscriptions, so they keep their last answer. Check that the site still has App Management.';

/** Marks the oldest live app-store subscription as unreadable, so that `status` shows the refusal once. */
async function reportRefusal(db: Db): Promise<void> {
  for await (const [oldest] of pagesOfSubscriptions(db, and(IS_IN_APP, ne(subscriptions.status, 'expired')))) {
    const value = { object: 'external_subscription', id: oldest?.shortId };
    return recordUnreadable(db, { value, at: Date.now() }, REFUSED);
  }
}
