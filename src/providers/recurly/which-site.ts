/** A sandbox and its live site often share an endpoint, account codes and invoice numbers. */
import { Failure } from '../../runtime/failure.js';
import { readInstallation, updateInstallation } from '../../store/installation.js';
import type { RecurlyDeps } from './api/index.js';
import type { RecurlyNotification } from './notification.js';

export const WRONG_SITE = 'wrong_site';

/** Throws if the body names another site. Returns whether the body is known to name the store's site. */
export async function checkSite(deps: RecurlyDeps, { siteId }: RecurlyNotification): Promise<boolean> {
  if (!siteId || !deps.recurly) return false;
  if ((await readInstallation(deps.db)).siteId === siteId) return true;
  // Identify the key's site. If the key belongs to a new site, this throws, and notifications wait for the reimport.
  await deps.recurly.checkSite();
  const ours = (await readInstallation(deps.db)).siteId;
  if (!ours || ours === siteId) return ours === siteId;
  throw new Failure(
    WRONG_SITE,
    `It is from Recurly site ${siteId}, and this store follows ${ours}. Give each site its own endpoint.`,
    { permanent: true },
  );
}

/**
 * Call this once the key has found a notification's object. That proves the site's id, even if Recurly's list of sites
 * did not.
 */
export async function learnSite({ db }: RecurlyDeps, { siteId }: RecurlyNotification): Promise<void> {
  if (siteId) await updateInstallation(db, { siteId });
}

/** Different sites use the same invoice numbers. `owners` are the accounts of the invoice and of its subscriptions. */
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
