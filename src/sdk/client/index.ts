/** An application's side of billhook, published as `billhook/client`. Importing it loads none of the service. */
import type { BillingEvent } from '../../billing/events.js';
import type { AccessDocument, Provider } from '../../billing/model.js';
import { BillhookError } from './errors.js';
import { LastAnswers, type CachedAnswer, type AnswerStore } from './last-answers.js';
import { requestDocument } from './request.js';
import { createVerifier, type RequestHeaders } from './verify.js';

export type { CustomFeature, Override, Subscription } from '../../billing/model.js';
export { BillhookError, type AccessDocument, type AnswerStore, type BillingEvent };

export interface ClientOptions {
  /** The API's address, without /v1. */
  url: string | undefined;
  token: string | undefined;
  /** The endpoint's secret. Only `receive` needs it. */
  secret?: string;
  provider?: Provider;
  /** How long an answer is cached before billhook is asked again. */
  maxAgeMs?: number;
  /** How long `access` waits for billhook. */
  timeoutMs?: number;
  /** How many accounts' answers are kept in memory. */
  maxAccounts?: number;
  store?: AnswerStore;
}

export interface Account extends AccessDocument {
  /** True for the last known answer during an outage, and for an answer given before the import has finished. */
  stale: boolean;
  /** Whether the feature is on, or has a limit above 0. */
  can: (feature: string) => boolean;
  /** `Infinity` for a feature that is on with no limit, and 0 for one that the account lacks. */
  limit: (feature: string) => number;
}

export interface Client {
  /** Throws only if there is no answer at all, new or cached, or if the token or the account code is wrong. */
  access: (account: string) => Promise<Account>;
  /** Like `access`, but billhook asks the provider first. Use it for the page after checkout. */
  refresh: (account: string) => Promise<Account>;
  /** Verifies an event, and applies it if it is a newer `access.changed`. If it throws, answer with an error. */
  receive: (rawBody: string | Uint8Array, headers: RequestHeaders) => Promise<BillingEvent>;
}

/** billhook itself gives up after 15 s. */
const REFRESH_TIMEOUT_MS = 20_000;

export function createClient(options: ClientOptions): Client {
  const { url = '', secret, provider = 'recurly', maxAgeMs = 5000, timeoutMs = 3000, maxAccounts = 10_000 } = options;
  const token = options.token?.trim() ?? '';
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new BillhookError(
      'misconfigured',
      "`url` must be the address of billhook's API, such as http://127.0.0.1:3001.",
    );
  if (!/^[!-~]+$/.test(token)) throw new BillhookError('misconfigured', '`token` must be BILLHOOK_APP_TOKEN.');

  for (const [name, value] of Object.entries({ maxAgeMs, timeoutMs, maxAccounts })) {
    if (!(Number.isInteger(value) && value >= 0 && value < 2 ** 31))
      throw new BillhookError('misconfigured', `\`${name}\` must be a whole number, from 0 to ${2 ** 31 - 1}.`);
  }

  const answers = new LastAnswers(maxAccounts, options.store, timeoutMs);
  const verify = createVerifier(secret);
  const reads = new Map<string, Promise<CachedAnswer>>();

  function keyOf(account: unknown): string {
    // An empty code, "." and ".." would change the URL's path.
    if (typeof account === 'string' && !/^\.{0,2}$|\p{Cs}/u.test(account)) return `${provider}:${account}`;
    throw new BillhookError('invalid_account', 'An account code is text, and neither empty nor only dots.');
  }

  async function ask(account: string, what: 'access' | 'refresh'): Promise<CachedAnswer> {
    const key = keyOf(account);
    const route = new URL(`${url.replace(/\/+$/, '')}/v1/accounts/${provider}/${encodeURIComponent(account)}/${what}`);
    const before = answers.inMemory(key);
    try {
      const read = await (what === 'access'
        ? requestDocument('GET', route, token, timeoutMs)
        : requestDocument('POST', route, token, REFRESH_TIMEOUT_MS));
      // Only a document that arrived during the request can be newer than the response. A higher sequence that was
      // cached before the request dates from before a restore.
      const meanwhile = answers.inMemory(key)?.document;
      const isOvertaken = meanwhile && meanwhile !== before?.document && meanwhile.sequence > read.sequence;
      return keepFresh(key, isOvertaken ? meanwhile : read, before);
    } catch (error) {
      if (!(error instanceof BillhookError && error.code === 'unavailable')) throw error;
      // Perhaps only the provider is down. billhook may still have had the webhook, so ask for its stored answer.
      if (what === 'refresh') return { ...(await ask(account, 'access')), stale: true };
      const document = await answers.newest(key);
      if (!document) throw error;
      // Cache the stale answer as long as a fresh one, so that a hanging billhook does not slow every request.
      return answers.keep(key, { document, stale: true, until: performance.now() + maxAgeMs });
    }
  }

  function keepFresh(key: string, document: AccessDocument, before: CachedAnswer | undefined): CachedAnswer {
    const saved = before?.saved && JSON.stringify(before.document) === JSON.stringify(document);
    const answer = answers.keep(key, {
      document,
      stale: !document.complete,
      until: performance.now() + maxAgeMs,
      saved,
    });
    // The read does not wait for the application's store. If the save fails, the next read tries again.
    if (!saved && options.store)
      answers.save(key, document, { ifEqual: true }).then(
        () => (answer.saved = true),
        () => undefined,
      );
    return answer;
  }

  return {
    async access(account) {
      const key = keyOf(account);
      const kept = answers.inMemory(key);
      if (kept && performance.now() < kept.until) return toAccount(answers.keep(key, kept));
      const reading = reads.get(key) ?? ask(account, 'access').finally(() => reads.delete(key));
      reads.set(key, reading);
      return toAccount(await reading);
    },

    refresh: async (account) => toAccount(await ask(account, 'refresh')),

    async receive(rawBody, headers) {
      const event = verify(rawBody, headers);
      // An event that was queued before the upgrade from 0.1.0 has no seats or features, so applying it would deny
      // them.
      if (event.type !== 'access.changed' || event.data.provider !== provider || !Object.hasOwn(event.data, 'features'))
        return event;
      const [key, document] = [`${provider}:${event.data.account}`, structuredClone(event.data)];
      // The event may have been on its way for days, so the next read still asks billhook.
      if (document.sequence > (answers.inMemory(key)?.document.sequence ?? -1))
        answers.keep(key, { document, stale: true, until: 0 });
      await answers.save(key, document, { ifEqual: false });
      return event;
    },
  };
}

/** Copies the document, so that a caller who changes it does not change the cache. */
function toAccount({ document, stale }: { document: AccessDocument; stale: boolean }): Account {
  const copy = structuredClone(document);
  const features = new Map(Object.entries(copy.features));
  const limit = (feature: string): number => {
    const value = features.get(feature) ?? 0;
    return value === true ? Infinity : value;
  };
  return { ...copy, stale, limit, can: (feature) => limit(feature) > 0 };
}
