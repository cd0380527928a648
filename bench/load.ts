/** Making load, and timing it. */
import { Agent, request, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { signRecurly, type Answer } from '../src/simulator/recurly/sender.js';
import type { RecurlyNotification } from '../src/simulator/recurly/simulator.js';

/** Far past any promise, so that a late answer is timed rather than cut off. */
const GIVE_UP_MS = 60_000;

const agent = new Agent({ keepAlive: true, maxFreeSockets: Infinity });

/** Not `fetch`, which would take more of the shared cores than the servers that it measures. */
export function call(url: string, options: RequestOptions, body?: string): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { ...options, agent, timeout: GIVE_UP_MS }, (response) => {
      text(response).then((answer) => resolve({ status: response.statusCode ?? 0, body: answer }), reject);
    });
    outgoing.on('timeout', () => outgoing.destroy(new Error(`No answer in ${GIVE_UP_MS / 1000} s`)));
    outgoing.on('error', reject).end(body);
  });
}

export function post(url: string, secret: string, { id, body }: RecurlyNotification): Promise<Answer> {
  const headers = {
    'content-type': 'application/json',
    'recurly-notification-id': id,
    'recurly-signature': signRecurly(secret, body, Date.now()),
  };
  return call(`${url}/webhooks/recurly`, { method: 'POST', headers }, body);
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
