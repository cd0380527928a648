import { randomBytes } from 'node:crypto';
import Koa, { type Context, type Next } from 'koa';
import type { Clock } from '../../../billing/time.js';
import { Books } from './books.js';
import { toJson, type Distortion } from './distortions.js';
import { answerWithFault, cutOff, type Fault } from './faults.js';
import { createListIndex, type ListControls } from './list-index.js';
import type { Listening } from '../../../runtime/listen.js';
import { serveSimulator } from '../serve.js';
import { ApiError } from './api-error.js';
import { createRoutes } from './routes.js';
import { createSite, type Site } from './site.js';

export type { Fault } from './faults.js';
export type { RecurlyNotification } from './records.js';
export { PERSONAL_DATA } from './resources.js';

interface RecurlyRequest {
  /** The path as it was sent, so still percent-encoded. */
  path: string;
  query: Record<string, string>;
  /** Epoch milliseconds. */
  at: number;
}

type Interceptor = (request: RecurlyRequest) => Fault | undefined;

export interface RecurlySimulator extends Listening {
  apiKey: string;
  site: Site;
  lists: ListControls;
  /** Every request so far. A held request is listed as soon as its response is computed. */
  requests: (RecurlyRequest & { status: number })[];
  /** Lets `interceptor` choose a fault for each request from now on; undefined ends that. */
  intercept: (interceptor: Interceptor | undefined) => void;
  /** Changes the API's answers, and the webhooks that are made from now on; undefined ends that. */
  distort: (distortion: Distortion | undefined) => void;
}

export interface RecurlySimulatorOptions {
  /** How many requests are allowed in a sliding five minutes. */
  allowance?: number;
  /** By default, the site's id is random. */
  siteId?: string;
  clock?: Clock;
}

export async function startRecurlySimulator(options: RecurlySimulatorOptions = {}): Promise<RecurlySimulator> {
  const { allowance = 5000 } = options;
  const apiKey = randomBytes(16).toString('hex');
  const books = new Books();
  books.clock = options.clock;
  books.site.id = options.siteId ?? books.site.id;
  const lists = createListIndex(books);
  const spend = createAllowance(allowance);
  const requests: RecurlySimulator['requests'] = [];
  let interceptor: Interceptor | undefined;

  async function recordAndDisturb(ctx: Context, next: Next): Promise<void> {
    const request = { path: ctx.path, query: Object.fromEntries(ctx.URL.searchParams), at: Date.now() };
    const fault = interceptor?.(request);
    ctx.set('X-RateLimit-Limit', String(allowance));
    if (fault && 'status' in fault) answerWithFault(ctx, fault);
    else await next();
    requests.push({ ...request, status: ctx.status });
    if (fault && 'hold' in fault) await Promise.allSettled([fault.hold]);
    if (fault && 'cutOff' in fault) cutOff(ctx);
  }

  async function admit(ctx: Context, next: Next): Promise<void> {
    if (ctx.get('Authorization') !== `Basic ${Buffer.from(`${apiKey}:`).toString('base64')}`) {
      throw new ApiError(401, "Send the simulator's API key as the Basic auth user, with no password.");
    }
    const { allowed, remaining, resetAt } = spend(Date.now());
    ctx.set({ 'X-RateLimit-Remaining': String(remaining), 'X-RateLimit-Reset': String(resetAt) });
    if (!allowed)
      throw new ApiError(429, `More than ${allowance} requests in five minutes. Wait for X-RateLimit-Reset.`);
    await next();
  }

  async function distort(ctx: Context, next: Next): Promise<void> {
    await next();
    if (books.distortion) ctx.body = JSON.parse(toJson(ctx.body, books.distortion, ctx.path)) as unknown;
  }

  const app = new Koa()
    .use(recordAndDisturb)
    .use(answerErrors)
    .use(admit)
    .use(distort)
    .use(createRoutes(books, lists).routes())
    .use((ctx) => {
      throw new ApiError(404, `The simulator has no route for ${ctx.method} ${ctx.path}.`);
    });

  return {
    ...(await serveSimulator(app)),
    apiKey,
    site: createSite(books),
    lists,
    requests,
    intercept(next) {
      interceptor = next;
    },
    distort(distortion) {
      books.distortion = distortion;
    },
  };
}

const WINDOW_MS = 5 * 60_000;

interface Usage {
  allowed: boolean;
  remaining: number;
  /** When the whole allowance will be back if no more requests are made, in epoch seconds. */
  resetAt: number;
}

/** Counts requests over a sliding five minutes. A refused request is not counted. */
export function createAllowance(limit: number): (atMs: number) => Usage {
  const counted: number[] = [];
  return (atMs) => {
    while ((counted[0] ?? Infinity) <= atMs - WINDOW_MS) counted.shift();
    const allowed = counted.length < limit;
    if (allowed) counted.push(atMs);
    const resetAt = Math.ceil(((counted.at(-1) ?? atMs) + WINDOW_MS) / 1000);
    return { allowed, remaining: limit - counted.length, resetAt };
  };
}

async function answerErrors(ctx: Context, next: Next): Promise<void> {
  try {
    await next();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    ctx.status = error.status;
    ctx.body = error.body;
  }
}
