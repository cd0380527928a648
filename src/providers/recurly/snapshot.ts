import type { AccountSnapshot } from '../../billing/model.js';
import { Failure } from '../../runtime/failure.js';
import type { DbWithSealer } from '../../store/open.js';
import { saveInvoices } from '../../store/invoices.js';
import type { Db } from '../../store/open.js';
import { only } from '../../store/rows.js';
import type { NewEntry } from '../../store/timeline.js';
import { isExternal, type AnySubscription } from './api/app-stores.js';
import type { Read } from './api/batches.js';
import type { Reader } from './api/reader.js';
import { preparePurchases } from './app-stores/snapshot.js';
import { readInvoices, type Doubts } from './read-invoices.js';
import type { ReducedInvoice } from './reduce-invoice.js';
import { reduceSubscription } from './reduce.js';
import { invoicesFor } from './subscription-invoices.js';

type Listed = Read<AnySubscription> & Doubts & { keepsPlan?: boolean };

/**
 * Completes subscriptions with their invoices, because Recurly records "past due" only on invoices. The subscriptions
 * are read concurrently, so that they share batches. With `onUnreadable`, a subscription that can never be read is left
 * out and does not fail the rest.
 */
export async function buildSnapshots(
  store: DbWithSealer,
  reader: Reader,
  listed: Listed[],
  onUnreadable?: (read: Listed, failure: Failure) => unknown,
): Promise<AccountSnapshot[]> {
  const purchases = listed.filter(({ value }) => isExternal(value));
  const buildPurchase = purchases.length > 0 && (await preparePurchases(store, reader, purchases));

  async function tryBuilding(read: Listed): Promise<Built[]> {
    try {
      if (buildPurchase && isExternal(read.value)) return [{ ...(await buildPurchase(read)), read: [] }];
      return [await build(store.db, reader, read)];
    } catch (error) {
      if (!(onUnreadable && error instanceof Failure && error.permanent)) throw error;
      await onUnreadable(read, error);
      return [];
    }
  }
  const built = (await Promise.all(listed.map(tryBuilding))).flat();
  await rememberInvoices(
    store,
    built.flatMap(({ read, snapshot }) => read.map((invoice) => ({ ...invoice, subscription: snapshot.id }))),
  );
  return built.map(({ account, snapshot }) => ({ account, snapshot }));
}

export async function buildSnapshot(store: DbWithSealer, reader: Reader, read: Listed): Promise<AccountSnapshot> {
  return only(await buildSnapshots(store, reader, [read]));
}

type Built = AccountSnapshot & { read: ReducedInvoice[] };

async function build(db: Db, reader: Reader, { value, at, ...doubts }: Listed): Promise<Built> {
  const subscription = reduceSubscription(value);
  const { id, shortId, account, terms, updatedAt } = subscription;
  const read = await readInvoices(db, reader, subscription, doubts);
  const invoices = invoicesFor(subscription, read);
  const cycle = invoices.findLast(({ purpose }) => purpose === 'cycle')?.id ?? null;
  const fetchedAt = new Date(Math.min(at, reader.oldestReadAt())).toISOString();
  return {
    account,
    read,
    snapshot: { provider: 'recurly', id, shortId, terms, invoices, cycle, basis: 'fetched', updatedAt, fetchedAt },
  };
}

export function rememberInvoices(
  store: DbWithSealer,
  invoices: (ReducedInvoice & { subscription?: string })[],
  payments?: NewEntry[],
): Promise<void> {
  return saveInvoices(
    store,
    'recurly',
    invoices.map(({ id, number, createdAt, account, subscriptionShortIds, subscription }) => ({
      id,
      number,
      account,
      subscriptionShortIds,
      subscription,
      createdAt: new Date(createdAt),
    })),
    payments,
  );
}
