/** Nothing says that Recurly's lists are complete, or as new as its GETs. So only a GET can take access away. */
import { evaluate } from '../../billing/evaluate.js';
import { precedesPaidPeriod } from '../../billing/invoices.js';
import type { AccountSnapshot } from '../../billing/model.js';
import { Failure } from '../../runtime/failure.js';
import type { StoreDeps } from '../../store/account-transaction.js';
import type { Reader } from './api/reader.js';
import { buildSnapshot } from './snapshot.js';

/** Reads a listed subscription and its invoices again, each by a GET. `undefined` if Recurly does not have it. */
async function confirm(
  deps: StoreDeps,
  reader: Reader,
  { snapshot }: AccountSnapshot,
): Promise<AccountSnapshot | undefined> {
  const direct = reader.direct();
  const read = await direct.reread(snapshot);
  // The first read may have found an old manual invoice that the stored snapshot lacks.
  const afterDrift = snapshot.invoices.some((invoice) => precedesPaidPeriod(invoice, snapshot.invoices));
  return read ? buildSnapshot(deps, direct, { ...read, afterDrift }) : undefined;
}

/** Reads directly each snapshot that gives no access and that `matters` selects. The others are returned unchanged. */
export async function confirmDenials(
  deps: StoreDeps,
  reader: Reader,
  listed: AccountSnapshot[],
  matters: (denial: AccountSnapshot) => boolean,
): Promise<AccountSnapshot[]> {
  const confirmed = await Promise.all(
    listed.map(async (each) => (!givesAccess(deps, each) && matters(each) ? confirm(deps, reader, each) : each)),
  );
  return confirmed.filter((each) => each !== undefined);
}

export function givesAccess({ policy }: StoreDeps, { snapshot }: AccountSnapshot): boolean {
  return evaluate(snapshot, policy).access;
}

/** Whether a subscription in this state has not ended. On the web, it then counts towards `has_live_subscription`. */
export function isLive(state: string | null | undefined): boolean {
  return !['expired', 'failed', 'voided', 'revoked'].includes(String(state));
}

/** Whether a listed subscription may have come to give access since. In an app store, even an ended one can. */
export function mayGiveAccessAgain({ snapshot: { terms } }: AccountSnapshot): boolean {
  return isLive(terms.state) || terms.inApp !== undefined;
}

/** A temporary failure: the work is tried again, and the last answer stays in place meanwhile. */
export function incompleteList(of: string): Failure {
  return new Failure(
    'incomplete_list',
    `Recurly's list of ${of} is incomplete or out of date: a direct read shows what it lacks. Try again later.`,
  );
}
