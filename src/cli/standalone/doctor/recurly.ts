import { toFailure } from '../../../runtime/failure.js';
import { createClient } from '../../../providers/recurly/api/client.js';
import { readSite } from '../../../providers/recurly/api/reader.js';
import { recurlyAccess } from '../../../providers/recurly/settings.js';
import { parseSettings, settingsMatching, type Environment } from '../../../server/config/index.js';
import { aheadOf, failed, ok, skipped, warning, type Result } from './check.js';
import type { StoreFacts } from './store.js';

/** A response that refuses the key still has a Date header, so `aheadMs` can be known without `site`. */
interface RecurlyFacts {
  site?: string;
  aheadMs?: number;
}

export async function checkRecurly(environment: Environment): Promise<Result<RecurlyFacts>> {
  const settings = parseSettings(settingsMatching(/^RECURLY_(API_KEY|API_URL|REGION)$/, environment));
  const access = recurlyAccess(settings);
  if (!access) {
    const acceptsRecurly = Object.values(settingsMatching(/^RECURLY_WEBHOOK_(SECRET|USER)$/, environment)).some(
      Boolean,
    );
    const cure = 'RECURLY_API_KEY is not set. Unless the worker has it, notifications are only recorded and forwarded.';
    return acceptsRecurly ? warning(cure) : skipped('RECURLY_API_KEY is not set.');
  }

  const facts: RecurlyFacts = {};
  const askedAt = Date.now();
  const client = createClient(access, {
    signal: new AbortController().signal,
    after(_, date) {
      facts.aheadMs = aheadOf(date, askedAt);
      return Promise.resolve();
    },
  });
  try {
    facts.site = (await readSite(client)).name;
    return { ...ok(`It reads site ${facts.site}.`), facts };
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code === 'rate_limited') return { ...warning(`${message} Try again in five minutes.`), facts };
    const cure = code === 'key_refused' ? '' : " Check RECURLY_API_URL, the network and Recurly's status page.";
    return { ...failed(message + cure), facts };
  }
}

/** The worker may have a different key from this command's, so the key's health in the store is checked too. */
export function compareWithStore(result: Result<RecurlyFacts>, store: StoreFacts | undefined): Result<unknown> {
  const { outcome, facts } = result;
  if (!store || outcome === 'failed') return result;
  if (facts?.site && store.site && facts.site !== store.site) {
    return failed(
      `The store follows site ${store.site}, but RECURLY_API_KEY belongs to ${facts.site}. Restore the old key, or restart the worker with this one and run \`billhook reimport\`.`,
    );
  }
  if (store.key === 'refused')
    return failed("Recurly refused the worker's last request. Restart it with a RECURLY_API_KEY that works.");
  if (store.key === 'missing')
    return facts?.site ? failed('The key works, but the worker was started without it. Restart the worker.') : result;
  return store.problem ? failed(store.problem) : result;
}
