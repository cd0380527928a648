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

/** One description serves the router, the validation and the OpenAPI document. */
export interface Route<Params = unknown, Query = unknown, Body = unknown, Headers = unknown, Reply = unknown> {
  name: string;
  method: 'get' | 'post' | 'put' | 'delete';
  /** Under /v1, with parameters in braces. */
  path: string;
  summary: string;
  /** Whether BILLHOOK_READ_TOKEN is enough. */
  forReaders?: true;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  headers?: z.ZodType<Headers>;
  status?: 201 | 202 | 204;
  reply?: z.ZodType<Reply>;
  handle(input: Input<Params, Query, Body, Headers>): Promise<NoInfer<Reply>>;
}

/** Checks a handler against its own schemas. */
export function route<Params, Query, Body, Headers, Reply>(
  description: Route<Params, Query, Body, Headers, Reply>,
): Route {
  return description;
}
