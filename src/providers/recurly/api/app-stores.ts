/**
 * Reads of Recurly's App Management, which has the subscriptions that were bought in an app. Its lists document only
 * `sort`, so there are no batches, and nothing here depends on another parameter.
 */
import type recurly from 'recurly';
import { Failure } from '../../../runtime/failure.js';
import { PAGE, type Read } from './batches.js';
import type { Call } from './client.js';

export type AnySubscription = recurly.Subscription | recurly.ExternalSubscription;

export function isExternal({ object }: Pick<AnySubscription, 'object'>): boolean {
  return object === 'external_subscription';
}

interface Page<Value> {
  reads: Read<Value>[];
  /** The path of the next page, from which a later attempt can resume. */
  next: string | undefined;
}

/** A site without App Management reads as one that has no purchases and no products. */
export interface AppStoreReader {
  /** By a GET. `id` is a short id or a uuid. */
  subscription: (id: string) => Promise<Read<recurly.ExternalSubscription> | null>;
  /** `null` if Recurly has no such list. */
  subscriptionsOf: (accountCode: string) => Promise<Read<recurly.ExternalSubscription>[] | null>;
  /** The products are listed once for each reader. */
  products: () => Promise<recurly.ExternalProduct[]>;
  /** Whether Recurly has refused one of this reader's requests. Unlike a 404, a refusal does not say that a thing is gone. */
  wasRefused: () => boolean;
  /** Lists every subscription, or those that have changed since a time. */
  sweep: (since?: string, resumeAt?: string) => AsyncIterable<Page<recurly.ExternalSubscription>>;
}

type Open<Value> = (client: recurly.Client, options: object) => recurly.Pager<Value>;

/** A list's parameters, or the path of a later page. */
interface Attempt {
  params?: object;
  path?: string;
}

const LONGEST_SHORT_ID = 13;
const withAndWithoutLimit = (params: object): Attempt[] => [{ params: { ...params, limit: PAGE } }, { params }];

/** `checkKey` makes a request that every site answers. */
export function createAppStoreReader(connect: () => Call, checkKey: () => Promise<unknown>): AppStoreReader {
  let wasRefused = false;

  /** Rethrows an error unless it means that the site does not have the thing. */
  async function assertAbsent(error: unknown): Promise<void> {
    if (hasCode(error, 'forbidden')) await checkKey();
    else if (!hasCode(error, 'not_found') && !hasCode(error, 'request_refused')) throw error;
    wasRefused ||= !hasCode(error, 'not_found');
  }

  /** Makes each attempt in turn, until Recurly accepts one. Yields no page if the site does not have the list. */
  async function* pages<Value>(open: Open<Value>, attempts: Attempt[]): AsyncGenerator<Page<Value>> {
    for (const { params, path } of attempts) {
      const { client, last } = connect();
      // The SDK's pager keeps the next page's path in a property that its typings leave out.
      const pager: recurly.Pager<Value> & { path?: string | null } = open(client, { params });
      if (path) pager.path = path;
      let hasBegun = false;
      try {
        for await (const page of pager.eachPage()) {
          hasBegun = true;
          yield { reads: page.map((value) => ({ value, at: last.at })), next: pager.path ?? undefined };
        }
        return;
      } catch (error) {
        if (hasBegun) throw error;
        await assertAbsent(error);
        if (!path && !hasCode(error, 'request_refused')) return;
      }
    }
  }

  async function all<Value>(open: Open<Value>, attempts: Attempt[]): Promise<Read<Value>[] | null> {
    let found: Read<Value>[] | null = null;
    for await (const { reads } of pages(open, attempts)) (found ??= []).push(...reads);
    return found;
  }

  async function listProducts(): Promise<recurly.ExternalProduct[]> {
    const reads = await all((client, options) => client.listExternalProducts(options), withAndWithoutLimit({}));
    return (reads ?? []).map(({ value }) => value);
  }
  let products: ReturnType<typeof listProducts> | undefined;

  return {
    async subscription(id) {
      const { client, last } = connect();
      try {
        const value = await client.getExternalSubscription(id.length > LONGEST_SHORT_ID ? `uuid-${id}` : id);
        return { value, at: last.at };
      } catch (error) {
        await assertAbsent(error);
        return null;
      }
    },
    subscriptionsOf: (code) =>
      all((client, options) => client.listAccountExternalSubscriptions(`code-${code}`, options), [{}]),
    products: () => (products ??= listProducts()),
    wasRefused: () => wasRefused,
    sweep(since, resumeAt) {
      // A subscription that changes moves in a list by `updated_at`, so a list of them all could miss it.
      const attempts = withAndWithoutLimit({ sort: since ? 'updated_at' : 'created_at' });
      const listed = pages(
        (client, options) => client.listExternalSubscriptions(options),
        resumeAt ? [{ path: resumeAt }, ...attempts] : attempts,
      );
      return since ? changedSince(Date.parse(since), listed) : listed;
    },
  };
}

/**
 * Yields the rows that have changed since a time. Recurly documents no order for this list, so the reading stops early
 * only if the rows so far run from newest to oldest.
 */
async function* changedSince(
  since: number,
  pages: AsyncIterable<Page<recurly.ExternalSubscription>>,
): AsyncGenerator<Page<recurly.ExternalSubscription>> {
  const timeOf = ({ value }: Read<recurly.ExternalSubscription>): number => value.updatedAt?.getTime() ?? Infinity;
  let previous: number | undefined;
  let [hasFallen, hasRisen] = [false, false];
  for await (const { reads, next } of pages) {
    for (const time of reads.map(timeOf)) {
      hasFallen ||= time < (previous ?? time);
      hasRisen ||= time > (previous ?? time);
      previous = time;
    }
    yield { reads: reads.filter((read) => timeOf(read) >= since), next };
    if (hasFallen && !hasRisen && (previous ?? since) < since) return;
  }
}

function hasCode(error: unknown, code: string): boolean {
  return error instanceof Failure && error.code === code;
}
