/**
 * Standard Webhooks on node:crypto, for the receiver and for the senders that billhook is compared with. The standard's
 * own library hashes in JavaScript, and would slow them.
 */
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';

export interface Target {
  url: string;
  secret: string;
}

export function sign(secret: string, id: string, timestamp: string, body: string): string {
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
}

const agent = new Agent({ keepAlive: true });

/** Throws unless the receiver accepts the event. */
export async function postSigned({ url, secret }: Target, id: string, body: string): Promise<void> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': sign(secret, id, timestamp, body),
  };
  const outgoing = request(url, { method: 'POST', headers, agent }).end(body);
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  response.resume();
  assert.equal(response.statusCode, 204);
}
