import { STATUS_CODES } from 'node:http';
import { gzipSync } from 'node:zlib';
import type { Context } from 'koa';
import { ApiError } from './api-error.js';

type ErrorFault = { status: 429; resetInSeconds: number } | { status: 401 | 403 | 404 | 500 | 502 | 503 };

interface ProxyPage {
  status: 200 | 302;
  page: string;
}

export type Fault =
  | ErrorFault
  /** Something in front of the API answers in its place, as a proxy does with its sign-in page. */
  | ProxyPage
  /** The answer is computed at once and sent when the promise settles: a slow, old answer. */
  | { hold: Promise<void> }
  /** The connection drops halfway through a gzip body. */
  | { cutOff: true };

export function answerWithFault(ctx: Context, fault: ErrorFault | ProxyPage): void {
  ctx.status = fault.status;
  if ('page' in fault) {
    ctx.body = fault.page;
    return;
  }
  if (fault.status === 429) {
    const resetAt = Math.ceil(Date.now() / 1000 + fault.resetInSeconds);
    ctx.set({ 'X-RateLimit-Remaining': '0', 'X-RateLimit-Reset': String(resetAt) });
  }
  const words = STATUS_CODES[fault.status] ?? 'Error';
  // These two come from a proxy in front of the API, so they are not JSON.
  if (fault.status === 502 || fault.status === 503) ctx.body = `<html><body><h1>${words}</h1></body></html>`;
  else ctx.body = new ApiError(fault.status, words).body;
}

export function cutOff(ctx: Context): void {
  const whole = gzipSync(JSON.stringify(ctx.body));
  ctx.respond = false;
  ctx.set({ 'Content-Encoding': 'gzip', 'Content-Length': String(whole.length) });
  ctx.res.write(whole.subarray(0, whole.length >> 1), () => ctx.res.destroy());
}
