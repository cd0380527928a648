import type recurly from 'recurly';
import type { AccountSnapshot } from '../../../billing/model.js';
import { findErased, readmitSubscription } from '../../../store/erased.js';
import { readInstallation, updateInstallation } from '../../../store/installation.js';
import type { DbWithSealer } from '../../../store/open.js';
import { findSubscriptions } from '../../../store/subscriptions.js';
import type { Read } from '../api/batches.js';
import { isSandbox, type Reader } from '../api/reader.js';
import { isRunning, planOf, reducePurchase } from './reduce.js';

/** With `keepsPlan`, a subscription whose product has not changed keeps its stored plan, which saves a request. */
export type ReadPurchase = Read<recurly.ExternalSubscription> & { keepsPlan?: boolean };

/** Reads what the store knows of these app-store subscriptions, and returns the function that builds each snapshot. */
export async function preparePurchases(
  store: DbWithSealer,
  { appStores }: Reader,
  reads: ReadPurchase[],
): Promise<(read: ReadPurchase) => Promise<AccountSnapshot>> {
  const { db } = store;
  const ids = reads.map(({ value }) => String(value.uuid));
  const known = new Map((await findSubscriptions(db, 'recurly', 'id', ids)).map((row) => [row.id, row]));
  const erased = await findErased(store, 'recurly', { subscriptions: ids });
  const { site, sellsInApps } = await readInstallation(db);
  if (!sellsInApps) await updateInstallation(db, { sellsInApps: true });

  return async (given) => {
    const id = String(given.value.uuid);
    const stored = known.get(id);
    // Only a GET may take a subscription from its account, or bring an erased subscription back.
    const hasMoved = stored !== undefined && stored.account !== given.value.account?.code;
    const hasReturned = erased.hasSubscription(id) && isRunning(given.value);
    const direct = hasMoved || hasReturned ? await appStores.subscription(id) : null;
    if (hasMoved && !direct) return { account: stored.account, snapshot: stored.snapshot };
    if (hasReturned && direct && isRunning(direct.value))
      await readmitSubscription(store, { provider: 'recurly', id }, direct.at);

    const { value, at } = direct ?? given;
    const before = stored?.snapshot.terms;
    const { shortId, account, terms, updatedAt } = reducePurchase(value, isSandbox(site), before);
    const lastPlan = before?.inApp?.product === terms.inApp?.product ? before?.plan : null;
    // The list of products may be incomplete, so a subscription keeps its plan if the list gives it none.
    const plan = (given.keepsPlan ? lastPlan : null) ?? planOf(value, await appStores.products()) ?? lastPlan ?? null;
    return {
      account,
      snapshot: {
        provider: 'recurly',
        id,
        shortId,
        terms: { ...terms, plan },
        invoices: [],
        cycle: terms.periodStartedAt,
        basis: 'fetched',
        updatedAt,
        fetchedAt: new Date(at).toISOString(),
      },
    };
  };
}
