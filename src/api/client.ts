import { Failure, toFailure } from '../failure.js';

export interface Request {
  query?: Record<string, string | number | undefined>;
  body?: object;
  headers?: Record<string, string>;
}

export interface ApiClient {
  /** `path` is under /v1. A problem document is thrown as a `Failure` with its code and detail. */
  call: <Reply>(method: string, path: string, request?: Request) => Promise<Reply>;
  /** Follows `next` through a list, or through a bulk action. */
  each: <Item>(method: string, path: string, request?: Request) => AsyncGenerator<Item>;
}

/** A template for paths: whatever is put into it stays one segment. */
export function path(parts: TemplateStringsArray, ...segments: string[]): string {
  // No encoding keeps a URL from reading these as a step along the path.
  if (segments.some((segment) => /^\.{0,2}$/.test(segment)))
    throw new Failure('invalid_request', 'An id cannot be empty, "." or "..".');
  return String.raw({ raw: parts }, ...segments.map(encodeURIComponent));
}

export function createApiClient(baseUrl: string, token: string): ApiClient {
  async function call<Reply>(
    method: string,
    route: string,
    { query = {}, body, headers }: Request = {},
  ): Promise<Reply> {
    const url = new URL(`${baseUrl}/v1${route}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));

    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
      body: body && JSON.stringify(body),
      redirect: 'error',
      signal: AbortSignal.timeout(60_000),
    }).catch((error: unknown) => {
      const cure = 'Is `billhook serve` running? If it runs elsewhere, set BILLHOOK_API_URL.';
      throw new Failure(
        'unreachable',
        `billhook's API does not answer at ${baseUrl} (${toFailure(error).message}). ${cure}`,
      );
    });
    if (response.status === 204) return undefined as Reply;

    const reply: unknown = await response.json().catch(() => {
      throw new Failure(
        'not_billhook',
        `${baseUrl} answered ${response.status}, but not as billhook's API does. Check BILLHOOK_API_URL.`,
      );
    });
    if (response.ok) return reply as Reply;
    const { code = 'refused', detail = `The API answered ${response.status}.` } = Object(reply) as {
      code?: string;
      detail?: string;
    };
    throw new Failure(code, detail);
  }

  async function* each<Item>(method: string, route: string, request: Request = {}): AsyncGenerator<Item> {
    let cursor: string | undefined;
    do {
      const page = await call<{ data: Item[]; next: string | null }>(method, route, {
        ...request,
        query: { ...request.query, cursor },
      });
      yield* page.data;
      cursor = page.next ?? undefined;
    } while (cursor);
  }

  return { call, each };
}
