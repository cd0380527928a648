/** Commits accounts again, a page at a time. The resulting events are delivered after all other events. */
import { providers } from '../billing/model.js';
import { changeAccounts, type AccountChange } from '../store/account-transaction.js';
import { accountsAfter, accountsWithDenialWithheld, lastAccountPosition, type AccountKey } from '../store/accounts.js';
import { readInstallation } from '../store/installation.js';
import type { JobProgress } from '../../workflows/messages.js';
import type { Deps } from './deps.js';

export async function commitInBackground(deps: Deps, page: AccountKey[], change: AccountChange): Promise<void> {
  const began = Date.now();
  for (const provider of providers) {
    const codes = page.filter((account) => account.provider === provider).map(({ code }) => code);
    if (codes.length === 0) continue;
    const changes = new Map(codes.map((code) => [code, change]));
    await changeAccounts(deps, provider, codes, () => ({ changes, background: true }));
  }
  await deps.backlog.restAfter(Date.now() - began);
}

/** One step of a job that goes through all accounts. The cursor is the position of the last account that it committed. */
export async function commitNextAccounts(
  deps: Deps,
  after: number,
  change: AccountChange,
): Promise<{ next?: number; progress: JobProgress }> {
  const page = await accountsAfter(deps.db, after);
  await commitInBackground(deps, page, change);
  const next = page.at(-1)?.position;
  const share = next === undefined ? 1 : next / (await lastAccountPosition(deps.db));
  return { next, progress: { text: "Queuing every account's access.changed", share } };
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

/** True during the import and after a restore. A pass over the accounts would then miss some and find others incomplete. */
export async function isCatchingUp({ db }: Deps): Promise<boolean> {
  const { announceDue, importStartedAt, importedAt, appStoresDue, keyHealth } = await readInstallation(db);
  const isImporting = (importStartedAt !== null && !importedAt) || appStoresDue;
  return announceDue !== null || (isImporting && keyHealth !== 'missing');
}
