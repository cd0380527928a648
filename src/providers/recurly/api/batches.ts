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

/** Something that Recurly said, and when the request for it began, by the store's clock. */
export interface Read<Value> {
  value: Value;
  at: number;
}

/** The most that one request can ask for, or one page hold. */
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
 * Reads objects by short id, many to a request. A batch stays open exactly as long as it waits for its permit, so a
 * quiet site waits for nothing, and nobody joins a request that has begun. `null` is an id that the list left out.
 */
export function createBatches<K extends Kind>(
  kind: K,
  takePermit: () => Promise<Permit>,
  clientFor: (takePermit: () => Promise<Permit>) => recurly.Client,
): (id: string) => Promise<Read<Resources[K]> | null> {
  // Batches are dispatched in the order of their permits, so each finds its own at the head.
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
