import { z } from 'zod';
import type { Db } from '../../store/open.js';
import type { Page } from '../../store/rows.js';
import { maybeText } from '../../store/shapes.js';
import type { ProcessDeps } from '../config/process.js';
import type { Answers } from './answers.js';
import type { Simulation } from './simulation.js';
import type { TokenRole } from './tokens.js';

// The console imports nothing from the store, and gets its sessions through this interface.
export type { SessionStore } from '../../store/console-sessions.js';

export interface ApiDependencies extends ProcessDeps {
  db: Db;
  uiUrl: string | undefined;
  /** Only in `serve --simulate` and the demo. */
  simulation?: Simulation;
}

/** What each group of routes is given. */
export interface RouteDeps extends ApiDependencies {
  answers: Answers;
  /** Every call to Temporal goes through this, which makes a failure or a delay a 503. */
  throughTemporal: <Result>(call: () => Promise<Result>) => Promise<Result>;
}

export interface Input<Params = unknown, Query = unknown, Body = unknown, Headers = unknown> {
  params: Params;
  query: Query;
  body: Body;
  headers: Headers;
}

type Schema = z.ZodType;

/** A route's description, from which come the routing, the validation, the OpenAPI document and the client's types. */
export interface Route<Params = Schema, Query = Schema, Body = Schema, Headers = Schema, Reply = Schema> {
  name: string;
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** Under /v1, with parameters in braces. */
  path: string;
  summary: string;
  /** The lowest role that may call the route. The default is admin. */
  least?: TokenRole;
  /**
   * Whether the route is served before the process has checked for a restore. By default it answers 503 until then,
   * because the store may be an old backup.
   */
  beforeRestoreCheck?: true;
  params?: Params;
  query?: Query;
  body?: Body;
  headers?: Headers;
  status?: 201 | 202 | 204;
  reply?: Reply;
  handle(
    input: Input<z.output<Params>, z.output<Query>, z.output<Body>, z.output<Headers>>,
    role: TokenRole,
  ): Promise<z.output<Reply>>;
}

/** Checks a handler against its own schemas, and keeps the method and the path as literal types. */
export function route<
  Method extends Route['method'],
  Path extends string,
  Params extends Schema = z.ZodUndefined,
  Query extends Schema = z.ZodUndefined,
  Body extends Schema = z.ZodUndefined,
  Headers extends Schema = z.ZodUndefined,
  Reply extends Schema = Schema,
>(description: Route<Params, Query, Body, Headers, Reply> & { method: Method; path: Path }): typeof description {
  return description;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ data: z.array(item), next: maybeText.describe('The `cursor` of the next page') });
}

/** The reply of a route that starts background work. */
export const started = z.object({ id: z.string() });
