import { providers } from '../billing/model.js';
import { startDeliveries } from '../delivery/start.js';
import { changeAccounts } from '../store/account-transaction.js';
import { accountsBehindFeatures } from '../store/features.js';
import { readInstallation } from '../store/installation.js';
import type { Deps } from './deps.js';
import { giveWayToNotifications } from './give-way.js';

const PAGE = 200;

/** Commits one page of the accounts that are behind the features file. Returns whether to go on. */
export async function announceSomeFeatures(deps: Deps): Promise<boolean> {
  await giveWayToNotifications(deps.db);
  // An event from a store that is behind could lock a payer out. The reconcile that brings it up to date resumes this.
  const { announceDue, importStartedAt, importedAt, keyHealth } = await readInstallation(deps.db);
  if (announceDue || (importStartedAt && !importedAt && keyHealth !== 'missing')) return false;

  const page = await accountsBehindFeatures(deps.db, PAGE);
  for (const provider of providers) {
    const codes = page.filter((account) => account.provider === provider).map(({ code }) => code);
    if (codes.length === 0) continue;
    const committed = await changeAccounts(deps, provider, codes, () => ({ changes: new Map(), background: true }));
    await startDeliveries(deps, committed.pendingDeliveries);
  }
  return page.length > 0;
}
