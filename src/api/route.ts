import type { Client } from '@temporalio/client';
import type { z } from 'zod';
import type { Sealer } from '../seal.js';
import type { Db } from '../store/open.js';

export interface ApiDependencies {
  db: Db;
  client: Client;
  sealer: Sealer;
  uiUrl: string | undefined;
}

export interface Input<Params = unknown, Query = unknown, Body = unknown, Headers = unknown> {
  params: Params;
  query: Query;
  body: Body;
  headers: Headers;
}

/** One description serves the router, the validation, the OpenAPI document and the client's types. */
export interface Route<
  Params extends z.ZodType = z.ZodType,
  Query extends z.ZodType = z.ZodType,
  Body extends z.ZodType = z.ZodType,
  Headers extends z.ZodType = z.ZodType,
  Reply extends z.ZodType = z.ZodType,
> {
  name: string;
  method: 'get' | 'post' | 'put' | 'delete';
  /** Under /v1, with parameters in braces. */
  path: string;
  summary: string;
  /** Whether BILLHOOK_READ_TOKEN is enough. */
  forReaders?: true;
  params?: Params;
  query?: Query;
  body?: Body;
  headers?: Headers;
  status?: 201 | 202 | 204;
  reply?: Reply;
  handle(input: Input<z.output<Params>, z.output<Query>, z.output<Body>, z.output<Headers>>): Promise<z.output<Reply>>;
}

/** Checks a handler against its own schemas, and keeps the method and the path as literal types. */
export function route<
  Method extends Route['method'],
  Path extends string,
  Params extends z.ZodType = z.ZodUndefined,
  Query extends z.ZodType = z.ZodUndefined,
  Body extends z.ZodType = z.ZodUndefined,
  Headers extends z.ZodType = z.ZodUndefined,
  Reply extends z.ZodType = z.ZodType,
>(description: Route<Params, Query, Body, Headers, Reply> & { method: Method; path: Path }): typeof description {
  return description;
}
