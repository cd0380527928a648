/** Commits accounts again, a page at a time, for events that wait behind all others. */
import { setTimeout as sleep } from 'node:timers/promises';
import { providers } from '../billing/model.js';
import { SECOND } from '../billing/time.js';
import { startDeliveries } from '../delivery/start.js';
import { Failure } from '../failure.js';
import { changeAccounts, type AccountChange } from '../store/account-transaction.js';
import { accountsAfter, accountsWithDenialWithheld, type AccountKey } from '../store/accounts.js';
import { findStoredEndpoint } from '../store/endpoints.js';
import { accountsBehindFeatures } from '../store/features.js';
import { readInstallation } from '../store/installation.js';
import type { Deps } from './deps.js';
import { giveWayToNotifications } from './give-way.js';

const PAGE = 200;

/** Returns whether to go on. The reconcile that brings a store up to date resumes this. */
export async function announceSomeFeatures(deps: Deps): Promise<boolean> {
  if (await isBehind(deps)) return false;
  const page = await accountsBehindFeatures(deps.db, PAGE);
  await commitInBackground(deps, page, {});
  return page.length > 0;
}

/** Returns the position to go on from, or null at the end. */
export async function backfillSome(deps: Deps, endpoint: string, after: number): Promise<number | null> {
  if (!(await findStoredEndpoint(deps.db, endpoint))) return null;
  if (await isBehind(deps))
    throw new Failure('incomplete', 'Waiting for the import, or for the recovery from a restore.');
  return announceSome(deps, after, { backfill: endpoint });
}

/** Commits the next page of all accounts. Returns the position to go on from, or null at the end. */
export async function announceSome(deps: Deps, after: number, change: AccountChange): Promise<number | null> {
  const page = await accountsAfter(deps.db, after);
  await commitInBackground(deps, page, change);
  return page.at(-1)?.position ?? null;
}

/** Commits again the accounts whose denial had to wait for the store to be complete. */
export async function sendWithheldDenials(deps: Deps): Promise<void> {
  for (const provider of providers) {
    while (deps.isComplete(provider, await readInstallation(deps.db))) {
      const page = await accountsWithDenialWithheld(deps.db, provider);
      if (page.length === 0) break;
      await commitInBackground(deps, page, {});
    }
  }
}

/** While the store is behind, going through its accounts would miss some, and tell too little of others. */
async function isBehind({ db }: Deps): Promise<boolean> {
  const { announceDue, importStartedAt, importedAt, keyHealth } = await readInstallation(db);
  return announceDue !== null || (importStartedAt !== null && !importedAt && keyHealth !== 'missing');
}

async function commitInBackground(deps: Deps, page: AccountKey[], change: AccountChange): Promise<void> {
  const began = Date.now();
  for (const provider of providers) {
    const codes = page.filter((account) => account.provider === provider).map(({ code }) => code);
    if (codes.length === 0) continue;
    const changes = new Map(codes.map((code) => [code, change]));
    const committed = await changeAccounts(deps, provider, codes, () => ({ changes, background: true }));
    await startDeliveries(deps, committed.pendingDeliveries);
  }
  // It takes at most half of the worker's time, and still queues events far faster than they are delivered.
  await sleep(Math.min(Date.now() - began, SECOND));
  await giveWayToNotifications(deps.db);
}
