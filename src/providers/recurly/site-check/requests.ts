/** Paces and counts the requests of a site check. */
import { setTimeout as sleep } from 'node:timers/promises';
import type recurly from 'recurly';
import { Failure } from '../../../runtime/failure.js';
import type { Db } from '../../../store/open.js';
import { PAGE, list, type Kind, type Resources } from '../api/batches.js';
import { createBudget, type Budget } from '../api/budget.js';
import { createClient } from '../api/client.js';
import { takeToken, type Bucket } from '../api/token-bucket.js';
import type { RecurlyAccess } from '../settings.js';
import { MAX_REQUESTS } from './report.js';

export interface Pacing {
  take: (signal: AbortSignal) => Promise<unknown>;
  record?: Budget['recordResponse'];
}

/** `date` is Recurly's clock at its last response. */
export interface Tally {
  requests: number;
  date: number;
}

/** A person is waiting, so the check goes ahead of the import. */
export function sharedPacing(db: Db, share: number): Pacing {
  // The check's key may not be the workers' key, so its health is not recorded as theirs.
  const nothing = (): Promise<void> => Promise.resolve();
  const budget = createBudget(db, share, { record: nothing, renew: nothing, forget: nothing, works: () => true });
  return { take: budget.queue('notification'), record: budget.recordResponse };
}

/** The same bucket in memory, for a site that no store follows. It starts at the smallest allowance that Recurly gives. */
export function ownPacing(share: number): Pacing {
  const bucket: Bucket = { limit: 400, tokens: 0, filledAt: 0, pausedUntil: 0, failures: 0 };
  return {
    async take(signal) {
      for (;;) {
        const now = Date.now();
        const result = takeToken(bucket, 'refresh', share, now);
        if ('tokens' in result) return Object.assign(bucket, result, { filledAt: now });
        await sleep(result.waitMs, undefined, { signal });
      }
    },
    record({ limit = bucket.limit, pauseMs = 0 }) {
      Object.assign(bucket, { limit, pausedUntil: Date.now() + pauseMs });
      return Promise.resolve();
    },
  };
}

export function pacedClient(access: RecurlyAccess, pacing: Pacing, tally: Tally, signal: AbortSignal): recurly.Client {
  return createClient(access, {
    signal,
    triesTwice: true,
    async before() {
      if (tally.requests >= MAX_REQUESTS)
        throw new Failure('too_many_requests', `So many requests failed that the check stopped at ${MAX_REQUESTS}.`);
      await pacing.take(signal);
      tally.requests++;
    },
    async after(limits, date) {
      tally.date = date;
      await pacing.record?.(limits);
    },
  });
}

export async function firstPage<Value>(pager: recurly.Pager<Value>): Promise<Value[]> {
  for await (const page of pager.eachPage()) return page;
  return [];
}

/** Leaves out the ids that do not fit in `maxRequests`, and those that Recurly would refuse as malformed. */
export async function listByIds<K extends Kind>(
  client: recurly.Client,
  kind: K,
  wanted: (string | null | undefined)[],
  maxRequests: number,
): Promise<Resources[K][]> {
  const ids = [...new Set(wanted)].filter((id) => /^[a-z0-9]{1,13}$/.test(id ?? '')).slice(0, maxRequests * PAGE);
  const found: Resources[K][] = [];
  while (ids.length > 0) found.push(...(await firstPage(list(client, kind, { ids: ids.splice(0, PAGE) }))));
  return found;
}

/** For `catch`: a 404 gives `null`. */
export function nullIfMissing(error: unknown): null {
  if (error instanceof Failure && error.code === 'not_found') return null;
  throw error;
}
