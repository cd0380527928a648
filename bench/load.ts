/** Making load, and timing it. */
import assert from 'node:assert/strict';
import { Agent, request, type IncomingHttpHeaders, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import type { WebhookResponse } from '../src/dev/fake-providers/post.js';
import { recurlyHeaders } from '../src/dev/fake-providers/recurly/sender.js';
import type { RecurlyNotification } from '../src/dev/fake-providers/recurly/simulator.js';

/** Far longer than any target, so that a late response is timed rather than cut off. */
const GIVE_UP_MS = 60_000;

/** The longest wait for any progress, sized for an emulated server. */
export const STALLED_MS = 240_000;

export const SENDERS = 8;
const MOST_SENDS = 30;
const POLL_MS = 100;

export interface TimedResponse extends WebhookResponse {
  headers: IncomingHttpHeaders;
  seconds: number;
}

const agent = new Agent({ keepAlive: true, maxFreeSockets: Infinity });

/** Uses node:http, because `fetch` would take more of the shared cores than the servers being measured. */
export function call(url: string, options: RequestOptions, body?: string): Promise<TimedResponse> {
  const began = performance.now();
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { ...options, agent, timeout: GIVE_UP_MS }, (response) => {
      const { statusCode: status = 0, headers } = response;
      text(response).then(
        (body) => resolve({ status, headers, body, seconds: (performance.now() - began) / 1000 }),
        reject,
      );
    });
    outgoing.on('timeout', () => outgoing.destroy(new Error(`No answer in ${GIVE_UP_MS / 1000} s`)));
    outgoing.on('error', reject).end(body);
  });
}

export function post(url: string, secret: string, notification: RecurlyNotification): Promise<WebhookResponse> {
  const headers = recurlyHeaders(secret, notification);
  return call(`${url}/webhooks/recurly`, { method: 'POST', headers }, notification.body);
}

/** Posts each notification until it gets a 200, as Recurly would. Returns how many posts had to be sent again. */
export async function postAll(url: string, secret: string, notifications: RecurlyNotification[]): Promise<number> {
  let resent = 0;
  async function deliver(notification: RecurlyNotification): Promise<void> {
    for (let sends = 0; sends < MOST_SENDS; sends++, resent++) {
      const { status, body } = await post(url, secret, notification);
      if (status === 200) return;
      assert.equal(status, 503, `The ingress answered ${status}: ${body}`);
      await sleep(1000);
    }
    throw new Error(`The ingress answered 503 to one notification ${MOST_SENDS} times.`);
  }
  await pMap(notifications, deliver, { concurrency: SENDERS });
  return resent;
}

/** Polls at a steady pace, since a back-off would be added to the time measured. Gives up once the count stands still. */
export async function untilCount(what: string, total: number, count: () => number | Promise<number>): Promise<void> {
  let [reached, reachedAt] = [0, Date.now()];
  for (;;) {
    const now = await count();
    if (now >= total) return;
    if (now > reached) [reached, reachedAt] = [now, Date.now()];
    assert.ok(Date.now() < reachedAt + STALLED_MS, `Stuck at ${now} of ${total} ${what}.`);
    await sleep(POLL_MS);
  }
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** Seconds on a clock that every process on this machine shares, and that is never set back. */
export function clock(): number {
  return Number(process.hrtime.bigint()) / 1e9;
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export const ROUNDS = 4;

/** The seconds that each side took over its rounds. After a warm-up they take turns to go first, which cancels drift. */
export async function alternate(
  sides: Record<'billhook' | 'bare', () => Promise<unknown>>,
): Promise<Record<'billhook' | 'bare', number>> {
  await sides.billhook();
  await sides.bare();
  const seconds = { billhook: 0, bare: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const order = round % 2 === 0 ? (['billhook', 'bare'] as const) : (['bare', 'billhook'] as const);
    for (const side of order) seconds[side] += await secondsOf(sides[side]);
  }
  return seconds;
}
