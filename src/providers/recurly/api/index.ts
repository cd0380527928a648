import { setMaxListeners } from 'node:events';
import { activityInfo, cancellationSignal } from '@temporalio/activity';
import { Failure } from '../../../runtime/failure.js';
import type { Priority } from './token-bucket.js';
import { MINUTE, SECOND } from '../../../billing/time.js';
import { readInstallation } from '../../../store/installation.js';
import type { WorkerKey } from '../../../store/key-health.js';
import type { Db } from '../../../store/open.js';
import { createBudget } from './budget.js';
import type { Deps } from '../../../delivery/deps.js';
import type { RecurlyAccess } from '../settings.js';
import { missingKey, syncProblem } from '../sync-problem.js';
import type { Need } from './backlog.js';
import { createReaders, type Reader } from './reader.js';
import { identifySite, type KeySite } from './site.js';

export interface RecurlyApi {
  /** A reader that lasts as long as the calling activity. Throws while the key belongs to another site. */
  reader: (priority: Priority, need?: Need) => Promise<Reader>;
  /** Throws while the key belongs to a different site from the store's. Recurly's answer is cached. */
  checkSite: () => Promise<void>;
  identify: () => Promise<KeySite>;
  close: () => void;
}

export interface RecurlyDeps extends Deps {
  /** Absent without an API key. */
  recurly?: RecurlyApi;
}

/** How long the result of `identify` is cached. Every reconcile asks again, but only in the worker that runs it. */
const SITE_TRUSTED_FOR = 15 * MINUTE;

export function readerFor({ recurly }: RecurlyDeps, priority: Priority, need?: Need): Promise<Reader> {
  return recurly ? recurly.reader(priority, need) : Promise.reject(missingKey());
}

export function connectApi(access: RecurlyAccess, db: Db, share: number, key?: WorkerKey): RecurlyApi {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const budget = createBudget(db, share, key);
  const readers = {
    refresh: createReaders(access, budget, 'refresh', closing.signal),
    notification: createReaders(access, budget, 'notification', closing.signal),
    reconcile: createReaders(access, budget, 'reconcile', closing.signal),
  };
  let identified: { site: Promise<KeySite>; until: number } | undefined;

  function identify(): Promise<KeySite> {
    const asking = { site: identifySite(db, readers.refresh(closing.signal)), until: Date.now() + SITE_TRUSTED_FOR };
    identified = asking;
    asking.site.catch(() => (asking.until = 0));
    return asking.site;
  }

  async function checkSite(): Promise<void> {
    const believed = await (identified && identified.until > Date.now() ? identified.site : identify());
    let installation = await readInstallation(db);
    // Another worker, with another key, may have recorded its own site since.
    if (!installation.otherSite && (!believed.isOurs || installation.site !== believed.name)) {
      const { name, isOurs } = await identify();
      installation = { ...installation, otherSite: isOurs ? null : name };
    }
    const problem = syncProblem(installation);
    if (problem) throw problem;
  }

  return {
    checkSite,
    async reader(priority, need) {
      // Someone is waiting for a refresh, and the shared budget spaces its requests anyway.
      if (priority !== 'refresh') budget.admit();
      // An activity may need several permits. A longer wait is better spent in Temporal, where it holds no slot.
      const maxWaitMs = activityInfo().startToCloseTimeoutMs / 3;
      const retryInMs = budget.pausedForMs();
      if (retryInMs > maxWaitMs) {
        throw new Failure(
          'rate_limited',
          `The site's Recurly allowance is used up for another ${Math.ceil(retryInMs / SECOND)} s.`,
          { retryInMs },
        );
      }

      await checkSite();
      return readers[priority](cancellationSignal(), maxWaitMs, need);
    },
    identify,
    close: () => closing.abort(),
  };
}
