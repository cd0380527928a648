import type { z } from 'zod';
import { Failure, toFailure } from '../../runtime/failure.js';
import type { Input, Route } from './route.js';
import type { AnyRoute } from './routes/index.js';

type Method = Uppercase<Route['method']>;
/** The route table, by method and then by path. */
type Routes = { [M in Method]: { [R in AnyRoute as R['method'] extends Lowercase<M> ? R['path'] : never]: R } };
type Schema<R, Part> = Part extends keyof R ? NonNullable<R[Part]> : never;

export type Path<M extends Method> = keyof Routes[M];
export type Request<M extends Method, P extends Path<M>> = {
  [Part in keyof Input]?: z.input<Schema<Routes[M][P], Part>>;
};
export type Reply<M extends Method, P extends Path<M>> = z.output<Schema<Routes[M][P], 'reply'>>;
/** An item of the list at this path. */
export type Item<P extends Path<'GET'>> = ItemOf<Reply<'GET', P>>;
type ItemOf<List> = List extends { data: (infer Each)[] } ? Each : never;

/** Paths are under /v1, as the route table writes them. */
export interface ApiClient {
  /** A problem document is thrown as a `Failure` with its code and detail. */
  call: <M extends Method, P extends Path<M>>(method: M, path: P, request?: Request<M, P>) => Promise<Reply<M, P>>;
  /** Follows `next` through a list. */
  each: <M extends Method, P extends Path<M>>(
    method: M,
    path: P,
    request?: Request<M, P>,
  ) => AsyncGenerator<ItemOf<Reply<M, P>>>;
}

interface AnyRequest {
  params?: Record<string, string>;
  query?: Record<string, string | number | undefined>;
  body?: object;
  headers?: Record<string, string>;
}

function toSegment(value = ''): string {
  // A URL treats these values as path navigation, however they are encoded.
  if (/^\.{0,2}$/.test(value)) throw new Failure('invalid_request', 'An id cannot be empty, "." or "..".');
  return encodeURIComponent(value);
}

export function createApiClient(baseUrl: string, token: string, timeoutMs = 60_000): ApiClient {
  async function call(method: Method, path: string, request: AnyRequest = {}): Promise<unknown> {
    const { params = {}, query = {}, body, headers } = request;
    const url = new URL(`${baseUrl}/v1${path.replace(/\{(\w+)\}/g, (_, name: string) => toSegment(params[name]))}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));

    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
      body: body && JSON.stringify(body),
      redirect: 'error',
      signal: AbortSignal.timeout(timeoutMs),
    }).catch((error: unknown) => {
      const cure = 'Is `billhook serve` running? If it runs elsewhere, set BILLHOOK_API_URL.';
      throw new Failure(
        'unreachable',
        `billhook's API does not answer at ${baseUrl} (${toFailure(error).message}). ${cure}`,
      );
    });
    if (response.status === 204) return undefined;

    const reply: unknown = await response.json().catch(() => {
      throw new Failure(
        'not_billhook',
        `${baseUrl} answered ${response.status}, but not as billhook's API does. Check BILLHOOK_API_URL.`,
      );
    });
    if (response.ok) return reply;
    const { code = 'refused', detail = `The API answered ${response.status}.` } = Object(reply) as {
      code?: string;
      detail?: string;
    };
    if (code !== 'unauthorized') throw new Failure(code, detail);
    // The API's own message is for a programmer who is writing the header.
    const cure = 'Set BILLHOOK_API_TOKEN to the one that the service has.';
    throw new Failure(code, `The API at ${baseUrl} refuses the token. ${cure}`);
  }

  async function* each(method: Method, path: string, request: AnyRequest = {}): AsyncGenerator {
    let cursor: string | undefined;
    do {
      const query = { ...request.query, cursor };
      const page = (await call(method, path, { ...request, query })) as { data: unknown[]; next: string | null };
      yield* page.data;
      cursor = page.next ?? undefined;
    } while (cursor);
  }

  return { call, each } as ApiClient;
}
