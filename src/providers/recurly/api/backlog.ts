/**
 * Reads for a backlog of notifications. Batches by id fill only as fast as Temporal hands work out. A page of a list
 * sorted by `updated_at` brings 200 changed objects at once, and the backlog is about to ask for most of them.
 */
import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import { MINUTE, SECOND } from '../../../billing/time.js';
import type { Read, Resources } from './batches.js';

type Listed = 'subscriptions' | 'invoices';
export type Changed = Listed | 'transactions';

/** How recent a read must be for a notification, and where in the list to look. */
export interface Need {
  /** Only a read that began after this, by the store's clock, has seen the change. */
  notBefore: number;
  /** Roughly when the object changed, by Recurly's clock. This time only chooses the page, so an error does no harm. */
  changedAt: number;
}

export type BacklogRead = <K extends Changed>(
  kind: K,
  key: string,
  need: Need,
) => Promise<Read<Resources[K]> | undefined>;

type Wanted = Need & { key: string };
type Pages = <K extends Listed>(kind: K, since: string) => AsyncIterable<Read<Resources[K]>[]>;

/** Reads that the kept pages cannot answer wait up to this long, and then share one list. */
const LIST_EVERY = 2 * SECOND;
/** How far an object's `updated_at` may be from its notification's time. */
const SLACK = 10 * SECOND;
const MOST_PAGES = 4;

/**
 * A key is a short id, or an alias such as `uuid-…`. The result is `undefined` if no page had the object, and the
 * caller must then ask for it by id.
 */
export function createBacklogRead(pages: Pages): BacklogRead {
  const seen = new LRUCache<string, Read<unknown>>({ max: 12_000, ttl: 10 * MINUTE });
  const lookUp = ({ key, notBefore }: Wanted): Read<unknown> | undefined => {
    const read = seen.get(key);
    return read && read.at > notBefore ? read : undefined;
  };

  function keep(kind: Changed, { value, at }: Read<Resources[Changed]>): void {
    const alias = 'number' in value ? `number-${String(value.number)}` : `uuid-${String(value.uuid)}`;
    for (const key of [value.id, alias]) seen.set(`${kind}/${String(key)}`, { value, at });
    const payments = 'transactions' in value ? value.transactions : [];
    for (const payment of payments ?? []) keep('transactions', { value: payment, at });
  }

  function loaderOf(kind: Listed): DataLoader<Wanted, Read<unknown> | undefined> {
    let listedAt = 0;
    let uselessUntil = 0;

    async function readPages(wanted: Wanted[]): Promise<void> {
      // Start from the first quartile, because the earliest time may be that of a provider's retry from hours ago.
      const times = wanted.map(({ changedAt }) => changedAt).sort((a, b) => a - b);
      const since = (times[Math.floor(times.length / 4)] ?? 0) - SLACK;
      let count = 0;
      for await (const page of pages(kind, new Date(since).toISOString())) {
        for (const read of page) keep(kind, read);
        const reached = page.at(-1)?.value.updatedAt?.getTime() ?? Infinity;
        if (!wanted.some((each) => !lookUp(each) && Math.abs(each.changedAt - reached) <= SLACK)) return;
        if (++count < MOST_PAGES) continue;
        // Too much changed at once for a list to find these, so for a while batches by id cost less.
        uselessUntil = Date.now() + MINUTE;
        return;
      }
    }

    let last = Promise.resolve();
    return new DataLoader(
      async (wanted) => {
        // Read one list at a time, because the list under way may bring these objects too.
        const reading = last.then(async () => {
          const missing = wanted.filter((each) => !lookUp(each));
          if (missing.length > 0 && Date.now() > uselessUntil) await readPages(missing);
        });
        last = reading.catch(() => undefined);
        await reading;
        return wanted.map(lookUp);
      },
      {
        cache: false,
        batchScheduleFn(dispatch) {
          listedAt = Math.max(Date.now(), listedAt + LIST_EVERY);
          setTimeout(dispatch, listedAt - Date.now());
        },
      },
    );
  }

  const loaders = { subscriptions: loaderOf('subscriptions'), invoices: loaderOf('invoices') };
  return async <K extends Changed>(kind: K, key: string, need: Need) => {
    const wanted = { ...need, key: `${kind}/${key}` };
    // An invoice embeds its payments.
    const loader = kind === 'subscriptions' ? loaders.subscriptions : loaders.invoices;
    return (lookUp(wanted) ?? (await loader.load(wanted))) as Read<Resources[K]> | undefined;
  };
}
