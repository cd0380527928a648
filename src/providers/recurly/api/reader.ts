/** Every read of Recurly, each paid for from the budget. The results still hold names and emails: see reduce.ts. */
import { addAbortListener, setMaxListeners } from 'node:events';
import type recurly from 'recurly';
import type { RecurlyObject } from '../notification.js';
import { Failure } from '../../../runtime/failure.js';
import type { Snapshot } from '../../../billing/model.js';
import { MINUTE, toSecond } from '../../../billing/time.js';
import type { Priority } from './token-bucket.js';
import { createAppStoreReader, type AnySubscription, type AppStoreReader } from './app-stores.js';
import { createBatches, get, list, PAGE, type Kind, type Read, type Resources } from './batches.js';
import type { Budget, Permit } from './budget.js';
import { createClient, type Call } from './client.js';
import type { RecurlyAccess } from '../settings.js';
import { createBacklogRead, type Changed, type Need } from './backlog.js';

type Ids = Omit<RecurlyObject, 'kind'>;
type Open<Value> = (client: recurly.Client) => recurly.Pager<Value>;
type Filter = Partial<Record<'since' | 'state', string>>;

export interface Site {
  /** `null` unless Recurly lists exactly one site for the key, because nothing says which of several the key belongs to. */
  id: string | null;
  /** The site's id and mode. Going live changes the mode and wipes the data, so the result counts as another site. */
  name: string;
}

export const UNIDENTIFIED = '(unidentified)';

/** Whether the site with this name is a sandbox. `undefined` if Recurly has not said. */
export function isSandbox(name: string | null): boolean | undefined {
  return name === null || name === UNIDENTIFIED ? undefined : name.endsWith('(sandbox)');
}

export interface Reader {
  /** `now` is Recurly's clock. */
  site: () => Promise<Site & { now: number }>;
  /** The start time of the oldest backlog page that this reader has used. */
  oldestReadAt: () => number;
  /** A reader that takes no subscription, invoice or account from a list, and so costs a request for each. */
  direct: () => Reader;
  /** If the listed row was last changed before `changedAt`, the subscription is read by a GET instead. */
  subscription: (ids: Ids, changedAt?: string) => Promise<Read<recurly.Subscription> | null>;
  /** Reads a snapshot's subscription again, whether it was bought on the web or in an app. */
  reread: (snapshot: Snapshot) => Promise<Read<AnySubscription> | null>;
  appStores: AppStoreReader;
  invoice: (ids: Ids) => Promise<recurly.Invoice | null>;
  transaction: (ids: Ids) => Promise<recurly.Transaction | null>;
  account: (id: string) => Promise<recurly.Account | null>;
  /** Line items and campaigns are cached. An invoice's lines never change, and many subscriptions can share them. */
  lineItemsOf: (invoiceId: string) => Promise<recurly.LineItem[]>;
  dunningCampaign: (id: string) => Promise<recurly.DunningCampaign | null>;
  /** The latest page. */
  invoicesOf: (subscriptionShortId: string) => Promise<recurly.Invoice[]>;
  /** `null` if there is no such account. */
  subscriptionsOf: (accountCode: string) => Promise<Read<recurly.Subscription>[] | null>;
  /** By a GET of the account. `undefined` if Recurly does not say. */
  hasLiveSubscription: (accountCode: string) => Promise<boolean | undefined>;
  /** Lists objects in the order of their last change, so an object that changes during the sweep comes up again later. */
  sweep: <K extends Kind>(kind: K, filter: Filter) => AsyncIterable<Read<Resources[K]>[]>;
}

/**
 * Readers of one priority share their batches. `closed` ends the batches that still wait, and `signal` ends one
 * reader's work. With a `need`, a reader first tries the pages that are read for a backlog.
 */
export function createReaders(
  access: RecurlyAccess,
  budget: Budget,
  priority: Priority,
  closed: AbortSignal,
): (signal: AbortSignal, maxWaitMs?: number, need?: Need) => Reader {
  // Two queues, so that a batch of 200 never waits behind 200 single reads.
  const [takeForOne, takeForBatch] = [budget.queue(priority), budget.queue(priority)];

  /** A client for one call. Each of its requests takes a permit first. */
  function connect(signal: AbortSignal, take: () => Promise<Permit>): Call {
    const last = { at: 0, date: 0 };
    const client = createClient(access, {
      signal,
      triesTwice: priority === 'reconcile',
      before: async () => {
        last.at = (await take()).at;
      },
      after: (limits, date) => {
        last.date = date;
        return budget.recordResponse(limits);
      },
      unreachable: (failure) => budget.recordResponse({ failure }),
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

  const backlogRead = createBacklogRead((kind, since) =>
    pagesOf(
      connect(closed, () => takeForBatch(closed)),
      (client) => byLastChange(client, kind, { since }),
    ),
  );

  function createReader(signal: AbortSignal, maxWaitMs?: number, need?: Need, isDirect = false): Reader {
    const connectAlone = (): Call => connect(signal, () => takeForOne(signal, maxWaitMs));
    const pages = <Value>(open: Open<Value>): AsyncGenerator<Read<Value>[]> => pagesOf(connectAlone(), open);
    const appStores = createAppStoreReader(connectAlone, () => readSite(connectAlone().client));
    let oldestReadAt = Infinity;
    setMaxListeners(0, signal);

    /** Stops waiting for a request that other readers share, without ending it. */
    async function untilAborted<Value>(read: () => Promise<Value>): Promise<Value> {
      signal.throwIfAborted();
      // A listener for each call: a race with one lasting promise would keep every result for as long as the reader.
      let listener: Disposable | undefined;
      const aborted = new Promise<never>(
        (_, reject) => (listener = addAbortListener(signal, () => reject(signal.reason as Error))),
      );
      return Promise.race([read(), aborted]).finally(() => listener?.[Symbol.dispose]());
    }

    /**
     * Tries a backlog's page, then a batch, then a GET, because an object that a list lacks may still exist. The GET
     * prefers `alias`, because Recurly does not document that a notification's `id` is a short id.
     */
    async function find<K extends Kind>(
      kind: K,
      id: string | undefined,
      alias: string | undefined,
      changedAt = '',
    ): Promise<Read<Resources[K]> | null> {
      const [key, name] = [id ?? alias, alias ?? id];
      if (!key || !name) return null;
      const isCurrent = ({ value }: Read<Resources[Kind]>): boolean => toSecond(value.updatedAt ?? 0) >= changedAt;

      const paged =
        need && kind !== 'accounts' && (await untilAborted(() => backlogRead(kind as K & Changed, key, need)));
      if (paged && isCurrent(paged)) {
        oldestReadAt = Math.min(oldestReadAt, paged.at);
        return paged;
      }
      const batched = id && !isDirect && (await untilAborted(() => batches[kind](id)));
      if (batched && isCurrent(batched)) return batched;
      const { client, last } = connectAlone();
      return get(client, kind, name).then((value) => ({ value, at: last.at }), ifNotFound(null));
    }

    const invoice: Reader['invoice'] = async ({ id, number }) =>
      (await find('invoices', id, number && `number-${number}`))?.value ?? null;

    /** An invoice that a list shows as unpaid may have been paid since. */
    async function confirmUnpaid(listed: recurly.Invoice): Promise<recurly.Invoice> {
      if (listed.state === 'paid' || listed.state === 'closed') return listed;
      return (await invoice({ id: listed.id ?? undefined })) ?? listed;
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
        return { ...(await readSite(client)), now: last.date };
      },
      oldestReadAt: () => oldestReadAt,
      direct: () => ({ ...createReader(signal, maxWaitMs, undefined, true), appStores }),
      subscription: ({ id, uuid }, changedAt) => find('subscriptions', id, uuid && `uuid-${uuid}`, changedAt),
      reread: ({ id, shortId, terms }) =>
        terms.inApp ? appStores.subscription(shortId ?? id) : find('subscriptions', shortId ?? undefined, `uuid-${id}`),
      appStores,
      invoice,
      transaction: async ({ id, uuid }) => (await find('transactions', id, uuid && `uuid-${uuid}`))?.value ?? null,
      account: async (id) => (await find('accounts', id, undefined))?.value ?? null,
      async hasLiveSubscription(code) {
        const account = await find('accounts', undefined, `code-${code}`);
        return account ? (account.value.hasLiveSubscription ?? undefined) : false;
      },
      lineItemsOf: (id) => untilAborted(() => lineItemsOf(id)),
      dunningCampaign: (id) => untilAborted(() => dunningCampaign(id)),
      async invoicesOf(id) {
        const params = { limit: PAGE, sort: 'created_at', order: 'desc' };
        for await (const page of pages((client) => client.listSubscriptionInvoices(id, { params })))
          return Promise.all(page.map(async ({ value }) => (isDirect ? confirmUnpaid(value) : value)));
        return [];
      },
      subscriptionsOf: (code) => allSubscriptionsOf(code).catch(ifNotFound(null)),
      sweep: (kind, filter) => pages((client) => byLastChange(client, kind, filter)),
    };
  }
  return createReader;
}

const CACHED_FOR = 10 * MINUTE;

/** Callers that ask for one id share one request. A failure is not kept. */
function cached<Value>(read: (id: string) => Promise<Value>): (id: string) => Promise<Value> {
  const reads = new Map<string, Promise<Value>>();
  return (id) => {
    const known = reads.get(id);
    if (known) return known;
    const reading = read(id);
    const forget = (): boolean => reads.delete(id);
    reads.set(id, reading);
    reading.then(() => setTimeout(forget, CACHED_FOR).unref(), forget);
    return reading;
  };
}

async function* pagesOf<Value>({ client, last }: Call, open: Open<Value>): AsyncGenerator<Read<Value>[]> {
  for await (const page of open(client).eachPage()) yield page.map((value) => ({ value, at: last.at }));
}

function byLastChange<K extends Kind>(
  client: recurly.Client,
  kind: K,
  { since, state }: Filter,
): recurly.Pager<Resources[K]> {
  const filter = { ...(since && { beginTime: since }), ...(state && { state }) };
  return list(client, kind, { sort: 'updated_at', order: 'asc', limit: PAGE, ...filter });
}

export async function readSite(client: recurly.Client): Promise<Site> {
  for await (const [site, another] of client.listSites({ params: { limit: 2 } }).eachPage()) {
    if (site?.id && !another) return { id: site.id, name: `${site.id} (${String(site.mode)})` };
    break;
  }
  return { id: null, name: UNIDENTIFIED };
}

function ifNotFound<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof Failure && error.code === 'not_found') return value;
    throw error;
  };
}
