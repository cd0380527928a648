import DataLoader from 'dataloader';
import type recurly from 'recurly';
import type { Permit } from './budget.js';

export interface Resources {
  subscriptions: recurly.Subscription;
  invoices: recurly.Invoice;
  transactions: recurly.Transaction;
  accounts: recurly.Account;
}
export type Kind = keyof Resources;

/** A value from Recurly, and the time at which its request began, by the store's clock. */
export interface Read<Value> {
  value: Value;
  at: number;
}

/** The most objects that one request can ask for, or that one page can hold. */
export const PAGE = 200;

export function list<K extends Kind>(client: recurly.Client, kind: K, params: object): recurly.Pager<Resources[K]> {
  const lists: { [Each in Kind]: (options: object) => recurly.Pager<Resources[Each]> } = {
    subscriptions: (options) => client.listSubscriptions(options),
    invoices: (options) => client.listInvoices(options),
    transactions: (options) => client.listTransactions(options),
    accounts: (options) => client.listAccounts(options),
  };
  return lists[kind]({ params });
}

export function get<K extends Kind>(client: recurly.Client, kind: K, id: string): Promise<Resources[K]> {
  const gets: { [Each in Kind]: () => Promise<Resources[Each]> } = {
    subscriptions: () => client.getSubscription(id),
    invoices: () => client.getInvoice(id),
    transactions: () => client.getTransaction(id),
    accounts: () => client.getAccount(id),
  };
  return gets[kind]();
}

/**
 * Reads objects by short id, many to a request. A batch takes new ids only while it waits for its permit. So a quiet
 * site does not wait, and no caller joins a request that has begun. The result is `null` if the list left the id out.
 */
export function createBatches<K extends Kind>(
  kind: K,
  takePermit: () => Promise<Permit>,
  clientFor: (takePermit: () => Promise<Permit>) => recurly.Client,
): (id: string) => Promise<Read<Resources[K]> | null> {
  // Batches are dispatched in the order of their permits, so each batch finds its own permit first in this queue.
  const permits: Promise<Permit>[] = [];

  const loader = new DataLoader<string, Read<Resources[K]> | null>(
    async (ids) => {
      const permit = await (permits.shift() ?? takePermit());
      // Recurly answers `ids` in one page. Were there a second, it would need a permit of its own.
      const held = [permit];
      const client = clientFor(async () => held.pop() ?? takePermit());
      const found = new Map<unknown, Read<Resources[K]>>();
      for await (const page of list(client, kind, { ids: [...new Set(ids)] }).eachPage()) {
        for (const value of page) found.set(value.id, { value, at: permit.at });
      }
      return ids.map((id) => found.get(id) ?? null);
    },
    {
      cache: false,
      maxBatchSize: PAGE,
      batchScheduleFn: (dispatch) => {
        const permit = takePermit();
        permits.push(permit);
        permit.then(dispatch, dispatch);
      },
    },
  );
  return (id) => loader.load(id);
}
