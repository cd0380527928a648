/** Every read of Recurly, paid for from the budget. What it returns still holds names and emails: see reduce.ts. */
import { once } from 'node:events';
import type recurly from 'recurly';
import type { RecurlyObject } from '../notification.js';
import { Failure } from '../../../failure.js';
import type { Priority } from './token-bucket.js';
import { createBatches, list, PAGE, type Kind, type Read, type Resources } from './batches.js';
import type { Budget, Permit } from './budget.js';
import { cached } from './cached.js';
import { createClient } from './client.js';
import type { RecurlyAccess } from '../settings.js';

type Ids = Omit<RecurlyObject, 'kind'>;

export interface Site {
  /** Its id and mode. Going live changes the mode and wipes the data, which makes it another site. */
  name: string;
  /** Recurly's clock. */
  now: number;
}

export interface Reader {
  site: () => Promise<Site>;
  subscription: (ids: Ids) => Promise<Read<recurly.Subscription> | null>;
  invoice: (ids: Ids) => Promise<recurly.Invoice | null>;
  transaction: (ids: Ids) => Promise<recurly.Transaction | null>;
  account: (id: string) => Promise<recurly.Account | null>;
  /** Kept for a while, as are campaigns: an invoice's lines never change, and many subscriptions can share them. */
  lineItemsOf: (invoiceId: string) => Promise<recurly.LineItem[]>;
  dunningCampaign: (id: string) => Promise<recurly.DunningCampaign | null>;
  /** The latest page. */
  invoicesOf: (subscriptionShortId: string) => Promise<recurly.Invoice[]>;
  subscriptionsOf: (accountCode: string) => Promise<Read<recurly.Subscription>[]>;
  /** In the order of their last change, so that a change during the sweep moves an object ahead of it. */
  sweep: <K extends Kind>(kind: K, filter: { since?: string; state?: string }) => AsyncIterable<Read<Resources[K]>[]>;
}

/** Readers of one lane share its batches. `closed` ends the batches that still wait; `signal` ends one reader's work. */
export function createReaders(
  access: RecurlyAccess,
  budget: Budget,
  priority: Priority,
  closed: AbortSignal,
): (signal: AbortSignal, maxWaitMs?: number) => Reader {
  // Apart, so that a batch of 200 never waits behind 200 single reads.
  const [takeForOne, takeForBatch] = [budget.queue(priority), budget.queue(priority)];

  /** A client for one call. Each of its requests takes a permit first. */
  function connect(
    signal: AbortSignal,
    take: () => Promise<Permit>,
  ): { client: recurly.Client; last: { at: number; date: number } } {
    const last = { at: 0, date: 0 };
    const client = createClient(access, {
      signal,
      before: async () => {
        last.at = (await take()).at;
      },
      after: (limits, date) => {
        last.date = date;
        return budget.recordResponse(limits);
      },
    });
    return { client, last };
  }

  const batched = <K extends Kind>(kind: K): ((id: string) => Promise<Read<Resources[K]> | null>) =>
    createBatches(
      kind,
      () => takeForBatch(closed),
      (takePermit) => connect(closed, takePermit).client,
    );
  const batches: { [K in Kind]: (id: string) => Promise<Read<Resources[K]> | null> } = {
    subscriptions: batched('subscriptions'),
    invoices: batched('invoices'),
    transactions: batched('transactions'),
    accounts: batched('accounts'),
  };

  const sharedClient = (): recurly.Client => connect(closed, () => takeForBatch(closed)).client;
  const lineItemsOf = cached(async (id) => {
    const lines: recurly.LineItem[] = [];
    for await (const line of sharedClient()
      .listInvoiceLineItems(id, { params: { limit: PAGE } })
      .each())
      lines.push(line);
    return lines;
  });
  const dunningCampaign = cached((id) => sharedClient().getDunningCampaign(id).catch(ifNotFound(null)));

  return (signal, maxWaitMs) => {
    const connectAlone = (): ReturnType<typeof connect> => connect(signal, () => takeForOne(signal, maxWaitMs));
    const aborted = once(signal, 'abort');

    /** Stops waiting for a request that other readers share, without ending it. */
    async function untilAborted<Value>(read: () => Promise<Value>): Promise<Value> {
      signal.throwIfAborted();
      const value = await Promise.race([read(), aborted]);
      signal.throwIfAborted();
      return value as Value;
    }

    /** From a batch where there is a short id. That a notification's `id` is one is not documented, hence `alias`. */
    async function find<K extends Kind>(
      kind: K,
      id: string | undefined,
      alias?: (client: recurly.Client) => Promise<Resources[K]>,
    ): Promise<Read<Resources[K]> | null> {
      const found = await untilAborted(async () => (id ? batches[kind](id) : null));
      if (found || !alias) return found;
      const { client, last } = connectAlone();
      return alias(client).then((value) => ({ value, at: last.at }), ifNotFound(null));
    }

    async function* pages<Value>(
      open: (client: recurly.Client) => recurly.Pager<Value>,
    ): AsyncGenerator<Read<Value>[]> {
      const { client, last } = connectAlone();
      for await (const page of open(client).eachPage()) yield page.map((value) => ({ value, at: last.at }));
    }

    async function allSubscriptionsOf(code: string): Promise<Read<recurly.Subscription>[]> {
      const all: Read<recurly.Subscription>[] = [];
      for await (const page of pages((client) =>
        client.listAccountSubscriptions(`code-${code}`, { params: { limit: PAGE } }),
      ))
        all.push(...page);
      return all;
    }

    return {
      async site() {
        const { client, last } = connectAlone();
        return { name: await readSiteName(client), now: last.date };
      },
      subscription: ({ id, uuid }) =>
        find('subscriptions', id, uuid ? (client) => client.getSubscription(`uuid-${uuid}`) : undefined),
      invoice: async ({ id, number }) =>
        (await find('invoices', id, number ? (client) => client.getInvoice(`number-${number}`) : undefined))?.value ??
        null,
      transaction: async ({ id, uuid }) =>
        (await find('transactions', id, uuid ? (client) => client.getTransaction(`uuid-${uuid}`) : undefined))?.value ??
        null,
      account: async (id) => (await find('accounts', id))?.value ?? null,
      lineItemsOf: (id) => untilAborted(() => lineItemsOf(id)),
      dunningCampaign: (id) => untilAborted(() => dunningCampaign(id)),
      async invoicesOf(id) {
        const params = { limit: PAGE, sort: 'created_at', order: 'desc' };
        for await (const page of pages((client) => client.listSubscriptionInvoices(id, { params })))
          return page.map(({ value }) => value);
        return [];
      },
      subscriptionsOf: (code) => allSubscriptionsOf(code).catch(ifNotFound([])),
      sweep: (kind, { since, state }) =>
        pages((client) =>
          list(client, kind, {
            sort: 'updated_at',
            order: 'asc',
            limit: PAGE,
            ...(since && { beginTime: since }),
            ...(state && { state }),
          }),
        ),
    };
  };
}

export async function readSiteName(client: recurly.Client): Promise<string> {
  const site = await client.listSites({ params: {} }).first();
  return `${String(site.id)} (${String(site.mode)})`;
}

function ifNotFound<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof Failure && error.code === 'not_found') return value;
    throw error;
  };
}
