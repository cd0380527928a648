import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { MAX_BODY_BYTES } from '../../../../src/providers/verify/limits.js';
import { noTemporal } from '../../../support/network.js';
import { BASIC, basic, flat, rebate, recurlySigned, SECRET, WHSEC } from '../../providers/verify/samples.js';
import { startIngress } from './ingress.js';

const environment = { ...BASIC, RECURLY_WEBHOOK_SECRET: SECRET, REBATEPAY_WEBHOOK_SECRET: WHSEC };

describe('the webhook port', () => {
  let ingress;
  beforeEach(async () => (ingress = await startIngress(noTemporal, environment)));
  afterEach(() => ingress.close());

  /** Writes the start of a request, and leaves the connection open. */
  function begin(rest: string) {
    const socket = connect(ingress.port, '127.0.0.1');
    socket.write(`POST /webhooks/rebatepay HTTP/1.1\r\nHost: billhook\r\n${rest}`);
    return socket;
  }

  it('refuses with a problem document, and counts stale signatures apart from wrong ones', async () => {
    const stale = recurlySigned(flat(), Date.now() - 13.5 * 60_000);
    const { status, headers, body } = await ingress.post('recurly', flat(), { ...basic(), ...stale });
    assert.deepEqual([status, headers.get('content-type')], [401, 'application/problem+json']);
    assert.deepEqual(body, {
      type: 'about:blank',
      title: 'Unauthorized',
      status: 401,
      code: 'stale_signature',
      detail: "The signature is 14 minutes old (limit 5 minutes). Check the clock of billhook's host.",
    });
    const metrics = await ingress.metrics();
    assert.match(metrics, /^billhook_refusals_total{provider="recurly",cause="stale_signature"} 1$/m);
    assert.match(metrics, /^billhook_refusals_total{provider="recurly",cause="wrong_signature"} 0$/m);
    assert.match(metrics, /^billhook_notifications_total{provider="recurly",outcome="refused"} 1$/m);
    assert.match(metrics, /^billhook_notifications_total{provider="rebatepay",outcome="accepted"} 0$/m);
  });

  it('answers 403 to an address that is not listed, and 503 for a provider with no credentials', async () => {
    await ingress.close();
    ingress = await startIngress(noTemporal, { ...BASIC, RECURLY_ALLOWED_IPS: 'us' });
    assert.equal(
      (await ingress.post('recurly', flat(), { ...basic(), 'x-forwarded-for': '35.233.168.62' })).status,
      403,
    );
    const { status, body } = await ingress.post('rebatepay', rebate());
    assert.deepEqual([status, body.code], [503, 'not_configured']);
  });

  it('refuses a body over 1 MiB on its Content-Length, before any of it has come', async () => {
    const socket = begin(`Content-Length: ${MAX_BODY_BYTES + 1}\r\n\r\n`);
    assert.match(String(await once(socket, 'data')), /^HTTP\/1.1 413 /);
    socket.destroy();
  });

  it('gets its 413 to a sender that is still writing, with a length or without', async () => {
    const body = Buffer.alloc(8 * MAX_BODY_BYTES, ' ');
    assert.equal((await ingress.post('rebatepay', body)).body.code, 'too_large');
    assert.equal((await ingress.post('rebatepay', new Blob([body]).stream())).body.code, 'too_large');
  });

  it('hangs up on a body or headers that trickle in', async () => {
    const [body, headers] = await Promise.all([text(begin('Content-Length: 100\r\n\r\n{')), text(begin('Content-'))]);
    assert.match(body, /^HTTP\/1.1 400 .*"code":"incomplete_body"/s);
    assert.match(headers, /^HTTP\/1.1 408 /);
  });

  it('logs a sender that hangs up as one refusal, and carries on', async () => {
    const socket = begin('Content-Length: 100\r\n\r\n{');
    await once(ingress.server, 'request');
    socket.resetAndDestroy();
    while (ingress.lines.length === 0) await ingress.request('/healthz');
    assert.deepEqual(
      ingress.lines.map((line) => line.cause),
      ['incomplete_body'],
    );
  });
});
