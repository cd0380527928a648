/**
 * Recurly's SDK with billhook's own HTTP adapter. The default adapter has no deadline, never settles on a gzip body
 * that is cut short, and hides the headers that the budget needs.
 */
import recurly from 'recurly';
import type * as Adapters from 'recurly/lib/recurly/HttpAdapter.js';
import { Failure, toFailure } from '../../../runtime/failure.js';
import { storableJson } from '../../../runtime/text.js';
import { WINDOW } from './token-bucket.js';
import { SECOND } from '../../../billing/time.js';
import type { ResponseHeaders } from './budget.js';
import type { RecurlyAccess } from '../settings.js';

// The package exports these, but its typings leave them out.
const { HttpAdapter, HttpResponse } = recurly as unknown as typeof Adapters;

const DEADLINE = 25 * SECOND;
const TEMPORARY_FAILURES = ['recurly_error', 'recurly_unreachable', 'rate_limited'];

export interface Hooks {
  signal: AbortSignal;
  /** Repeats a failed request once. A sweep's page takes many requests, and failing the page would repeat them all. */
  triesTwice?: boolean;
  before?: () => Promise<void>;
  /** `date` is Recurly's clock. */
  after?: (limits: ResponseHeaders, date: number) => Promise<void>;
  unreachable?: (failure: Failure) => Promise<void>;
}

/** A client, and two times of its last request: `at` is its start by the store's clock, and `date` is Recurly's reply. */
export interface Call {
  client: recurly.Client;
  last: { at: number; date: number };
}

export function createClient(access: RecurlyAccess, hooks: Hooks): recurly.Client {
  return new recurly.Client(access.apiKey, { region: access.region, httpAdapter: new FetchAdapter(access.url, hooks) });
}

class FetchAdapter extends HttpAdapter {
  constructor(
    private readonly baseUrl: string | undefined,
    private readonly hooks: Hooks,
  ) {
    super();
  }

  override execute(method: string, url: string, headers: Record<string, string>): Promise<Adapters.HttpResponse> {
    return this.attempt(method, url, headers).catch((error: unknown) => {
      if (!(this.hooks.triesTwice && error instanceof Failure && TEMPORARY_FAILURES.includes(error.code))) throw error;
      return this.attempt(method, url, headers);
    });
  }

  private async attempt(method: string, url: string, headers: Record<string, string>): Promise<Adapters.HttpResponse> {
    await this.hooks.before?.();
    const { origin, pathname, search } = new URL(url);
    const { response, body } = await this.send((this.baseUrl ?? origin) + pathname + search, { method, headers });

    const date = Date.parse(response.headers.get('date') ?? '') || Date.now();
    const refusal = appManagementRefusal(pathname, response.status);
    const foreign = foreignAnswer(response, body);
    const limits = {
      ...readHeaders(response, date),
      ...((refusal ?? foreign) && { key: undefined, failure: foreign }),
    };
    await this.hooks.after?.(limits, date);
    if (foreign) throw foreign;
    if (!response.ok) throw refusal ?? failureOf(response.status, limits);
    return new HttpResponse(response.status, Object.fromEntries(response.headers), storableJson(body));
  }

  private async send(url: string, init: RequestInit): Promise<{ response: Response; body: string }> {
    // A timer of our own: Node 20 can collect an AbortSignal.timeout() that only AbortSignal.any() refers to.
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), DEADLINE);
    try {
      const response = await fetch(url, {
        ...init,
        redirect: 'manual',
        signal: AbortSignal.any([deadline.signal, this.hooks.signal]),
      });
      return { response, body: await response.text() };
    } catch (error) {
      const cause = deadline.signal.aborted ? `no answer in ${DEADLINE / SECOND} s` : toFailure(error).message;
      const failure = new Failure('recurly_unreachable', `Recurly could not be reached (${cause}).`);
      if (!this.hooks.signal.aborted) await this.hooks.unreachable?.(failure);
      throw failure;
    } finally {
      clearTimeout(timer);
    }
  }
}

function readHeaders({ status, ok, headers }: Response, date: number): ResponseHeaders {
  const count = (name: string): number | undefined =>
    /^\d{1,10}$/.test(headers.get(name) ?? '') ? Number(headers.get(name)) : undefined;
  const remaining = count('x-ratelimit-remaining');
  // The reset is in Recurly's time, so it is measured against Recurly's own date.
  const untilReset = Math.max((count('x-ratelimit-reset') ?? 0) * SECOND - date, (count('retry-after') ?? 0) * SECOND);
  return {
    limit: count('x-ratelimit-limit'),
    remaining,
    pauseMs: status === 429 || remaining === 0 ? Math.min(Math.max(untilReset, SECOND), WINDOW) : undefined,
    key: isRefusal(status) ? 'refused' : ok ? 'ok' : undefined,
    failure: status >= 500 || isRefusal(status) ? failureOf(status, {}) : undefined,
  };
}

/** Recurly does not say how a site without App Management answers. Such an answer says nothing against the key. */
function appManagementRefusal(path: string, status: number): Failure | undefined {
  if (!/^(\/accounts\/[^/]+)?\/external_/.test(path) || ![400, 402, 403, 422].includes(status)) return undefined;
  return new Failure(status === 403 ? 'forbidden' : 'request_refused', `Recurly's App Management answered ${status}.`);
}

/** Recurly's API never redirects, and always answers with an object or a list. The SDK's own error would quote the body. */
function foreignAnswer({ status, ok }: Response, body: string): Failure | undefined {
  if (status >= 400 || (ok && isResource(body))) return undefined;
  const why = 'A proxy may have answered with its own page, or RECURLY_API_URL may be wrong.';
  return new Failure('recurly_error', `The response (${status}) is not JSON from Recurly's API. ${why}`);
}

/** The SDK takes only text and parses it again. But it does so too late for the budget to learn of a failure. */
function isResource(body: string): boolean {
  try {
    return typeof (JSON.parse(body) as { object?: unknown }).object === 'string';
  } catch {
    return false;
  }
}

function isRefusal(status: number): boolean {
  return status === 401 || status === 403;
}

/** Classifies by status, because the SDK treats a 429 as the client's fault and an odd 5xx body as a `TypeError`. */
function failureOf(status: number, { pauseMs }: ResponseHeaders): Failure {
  if (status === 429)
    return new Failure('rate_limited', "The site's Recurly allowance is used up.", { retryInMs: pauseMs });
  if (isRefusal(status))
    return new Failure('key_refused', `Recurly refused the key (${status}). Check RECURLY_API_KEY and RECURLY_REGION.`);
  if (status === 404) return new Failure('not_found', 'Recurly answered 404.');
  return new Failure('recurly_error', `Recurly answered ${status}.`);
}
