/** Bodies and signatures for the ingress's tests. The signing is written out here, apart from the code under test. */
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { createSealer } from '../../../../src/runtime/seal.js';
import type { Gate } from '../../../../src/providers/verify/gate.js';
import { WebhookRefusal } from '../../../../src/providers/verify/refusal.js';

export const NOW = Date.parse('2027-03-04T05:06:07Z');
export const SECRET = '0a1b2c3d'.repeat(8);
export const WHSEC = 'whsec_9f8e7d6c5b4a';
export const UUID = '70c1d2e3f4a5b6c7d8e9f0a1b2c3d4e5';
export const BASIC = { RECURLY_WEBHOOK_USER: 'hooks', RECURLY_WEBHOOK_PASSWORD: 'open:sesame:é' };
export const sealer = createSealer(Buffer.alloc(32, 7));

export type Headers = Record<string, string>;

export function flat(fields = {}) {
  return JSON.stringify({
    id: 'tq4m8x2k9w1z',
    object_type: 'subscription',
    site_id: 'p7n3v5c8d2f6',
    event_type: 'renewed',
    event_time: '2027-03-04T05:06:00Z',
    uuid: UUID,
    ...fields,
  });
}

export function xml(root = 'renewed_subscription', inner = `<subscription><uuid>${UUID}</uuid></subscription>`) {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<${root}_notification>${inner}</${root}_notification>`;
}

export function rebate(fields = {}) {
  const data = { subscriptionId: 'sub_1', customerId: 'cus_1', email: 'payer@example.com' };
  return JSON.stringify({ id: 'evt_1', type: 'subscription.created', data, ...fields });
}

export function mac(body: string | Buffer, timestamp: number | string, key: string | Buffer) {
  return createHmac('sha256', key).update(`${timestamp}.`).update(body).digest('hex');
}

export function recurlySigned(body: string | Buffer, at = NOW, key: string | Buffer = SECRET) {
  return { 'recurly-signature': `${at},${mac(body, at, key)}` };
}

export function rebateSigned(body: string | Buffer, at = NOW, key = WHSEC) {
  const seconds = Math.floor(at / 1000);
  return { 'x-rebatepay-signature': `t=${seconds},v1=${mac(body, seconds, key)}` };
}

export function basic(credentials = 'hooks:open:sesame:é') {
  return { authorization: `Basic ${Buffer.from(credentials).toString('base64')}` };
}

export function pass(gate: Gate, body: string | Buffer, headers: Headers, peer = '203.0.113.9', receivedAt = NOW) {
  return gate({ peer, header: (name) => headers[name] || undefined, receivedAt })(Buffer.from(body));
}

/** Fails unless it is refused. */
export function refusalOf(attempt: () => unknown): WebhookRefusal {
  try {
    attempt();
  } catch (error) {
    if (error instanceof WebhookRefusal) return error;
    throw error;
  }
  assert.fail('It was let in');
}
