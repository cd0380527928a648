/** A sandbox and its live site often share an endpoint, account codes and invoice numbers. */
import { Failure } from '../../runtime/failure.js';
import { readInstallation, updateInstallation } from '../../store/installation.js';
import type { RecurlyDeps } from './api/index.js';
import type { RecurlyNotification } from './notification.js';

export const WRONG_SITE = 'wrong_site';

/** Throws if the body names another site. Returns whether it is known to name this one. */
export async function checkSite(deps: RecurlyDeps, { siteId }: RecurlyNotification): Promise<boolean> {
  if (!siteId || !deps.recurly) return false;
  if ((await readInstallation(deps.db)).siteId === siteId) return true;
  // This identifies the key's site. Where that is a new one, its notifications wait for the reimport.
  await deps.recurly.checkSite();
  const ours = (await readInstallation(deps.db)).siteId;
  if (!ours || ours === siteId) return ours === siteId;
  throw new Failure(
    WRONG_SITE,
    `It is from Recurly site ${siteId}, and this store follows ${ours}. Give each site its own endpoint.`,
    { permanent: true },
  );
}

/** For a notification whose object the key has found. That settles the site, where Recurly's list of sites did not. */
export async function learnSite({ db }: RecurlyDeps, { siteId }: RecurlyNotification): Promise<void> {
  if (siteId) await updateInstallation(db, { siteId });
}

/** An invoice is found by its number, which every site has. `owners` are its account and those of its subscriptions. */
export function checkInvoiceAccount(
  { sealer }: RecurlyDeps,
  { account }: RecurlyNotification,
  number: string,
  owners: string[],
): void {
  const named = account && sealer.accountCode(account).toLowerCase();
  if (!named || owners.some((owner) => owner.toLowerCase() === named)) return;
  throw new Failure(
    WRONG_SITE,
    `Invoice ${number} of this site belongs to another account than the body names, so it is from another Recurly site. Give each site its own endpoint.`,
    { permanent: true },
  );
}
