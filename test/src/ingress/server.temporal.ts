import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { MAX_BODY_BYTES } from '../../../src/webhook/limits.js';
import { freshNamespace } from '../../support/temporal.js';
import { inputOf, startIngress } from './ingress.js';
import {
  BASIC,
  basic,
  flat,
  rebate,
  rebateSigned,
  recurlySigned,
  sealer,
  SECRET,
  UUID,
  WHSEC,
  xml,
} from '../webhook/samples.js';

const environment = {
  ...BASIC,
  RECURLY_WEBHOOK_SECRET: SECRET,
  RECURLY_ALLOW_XML: 'true',
  REBATEPAY_WEBHOOK_SECRET: WHSEC,
};

describe('the webhook port', () => {
  let client, ingress;
  before(async () => ({ client } = await freshNamespace()));
  beforeEach(async () => (ingress = await startIngress(client, environment)));
  afterEach(() => ingress.close());

  const postRecurly = (body, eventId, at = Date.now()) =>
    ingress.post('recurly', body, { ...basic(), ...recurlySigned(body, at), 'recurly-notification-id': eventId });
  const postRebatePay = (body) => ingress.post('rebatepay', body, rebateSigned(body, Date.now()));

  /** Writes the start of a request, and leaves the connection open. */
  function begin(rest: string) {
    const socket = connect(ingress.port, '127.0.0.1');
    socket.write(`POST /webhooks/rebatepay HTTP/1.1\r\nHost: billhook\r\n${rest}`);
    return socket;
  }

  it('answers 200 once Temporal holds the reduced notification', async () => {
    const { status, body } = await postRecurly(flat(), 'held');
    assert.deepEqual([status, body.status], [200, 'accepted']);
    const { id, receivedAt, ...input } = await inputOf(client, body.workflowId);
    assert.equal(body.workflowId, `recurly:notification:${id}`);
    assert.equal(new Date(receivedAt).toISOString(), receivedAt);
    assert.deepEqual(input, {
      provider: 'recurly',
      type: 'subscription.renewed',
      occurredAt: '2027-03-04T05:06:00Z',
      object: { kind: 'subscription', id: 'tq4m8x2k9w1z', uuid: UUID },
      subscriptions: [UUID],
    });
  });

  it('starts one workflow for ten copies at once', async () => {
    const answers = await Promise.all(Array.from({ length: 10 }, () => postRecurly(flat(), 'tenfold')));
    assert.deepEqual(answers.map(({ body }) => body.status).sort(), ['accepted', ...Array(9).fill('duplicate')]);
    assert.equal(new Set(answers.map(({ body }) => body.workflowId)).size, 1);
  });

  it('counts two notifications about one object as two', async () => {
    const created = await postRecurly(flat({ event_type: 'created' }), 'first');
    const canceled = await postRecurly(flat({ event_type: 'canceled' }), 'second');
    assert.deepEqual([created.body.status, canceled.body.status], ['accepted', 'accepted']);
  });

  it('routes a duplicate again only if it had no event id', async () => {
    await postRecurly(flat(), 'identified');
    await postRecurly(flat(), 'identified');
    const { workflowId } = (await ingress.post('recurly', xml(), basic())).body;
    assert.deepEqual((await ingress.post('recurly', xml(), basic())).body, { status: 'duplicate', workflowId });

    // Listing lags behind starting.
    const repeats: string[] = [];
    while (!repeats.some((id) => id.startsWith(`${workflowId}:repeat-`))) {
      repeats.length = 0;
      for await (const run of client.workflow.list())
        if (run.workflowId.includes(':repeat-')) repeats.push(run.workflowId);
    }
    assert.equal(repeats.length, 1);
    assert.deepEqual((await inputOf(client, repeats[0])).subscriptions, [UUID]);
  });

  it('dedupes ReBate Pay on the signed id, and holds its largest body sealed', async () => {
    const body = rebate({ pad: 'x'.repeat(MAX_BODY_BYTES - rebate({ pad: '' }).length) });
    const workflowId = 'rebatepay:notification:evt_1';
    assert.deepEqual((await postRebatePay(body)).body, { status: 'accepted', workflowId });
    assert.deepEqual((await postRebatePay(rebate())).body, { status: 'duplicate', workflowId });
    assert.equal(sealer.open((await inputOf(client, workflowId)).sealedBody), body);
  });

  it('refuses with a problem document, and counts stale signatures apart from wrong ones', async () => {
    const { status, headers, body } = await postRecurly(flat(), 'stale', Date.now() - 13.5 * 60_000);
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

  it('logs one line for each notification, and shows nothing personal or secret anywhere', async () => {
    const account = '<account><account_code>payer@example.com</account_code><first_name>Payer</first_name></account>';
    const answers = [
      await ingress.post('recurly', xml('new_account', account), basic()),
      await ingress.post('recurly', xml('new_account', `${account}<payer>`), basic()),
      await ingress.post('recurly', flat(), basic('payer:sesame')),
      await postRecurly('{"payer@example.com', 'payer@example.com'),
    ];
    assert.deepEqual(
      ingress.lines.map((line) => line.error?.code ?? line.outcome),
      ['accepted', 'malformed', 'credentials', 'malformed'],
    );
    assert.match(answers[2].headers.get('www-authenticate'), /^Basic /);
    const shown = [ingress.lines, answers, await inputOf(client, answers[0].body.workflowId)];
    assert.doesNotMatch(JSON.stringify(shown), new RegExp(`payer|sesame|${SECRET}`, 'i'));
  });

  it('answers 403 to an address that is not listed, and 503 for a provider with no credentials', async () => {
    await ingress.close();
    ingress = await startIngress(client, { ...BASIC, RECURLY_ALLOWED_IPS: 'us' });
    assert.equal(
      (await ingress.post('recurly', flat(), { ...basic(), 'x-forwarded-for': '35.233.168.62' })).status,
      403,
    );
    assert.equal((await postRebatePay(rebate())).status, 503);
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

  it('has its two probes, and no other route', async () => {
    const paths = ['/healthz', '/readyz', '/metrics', '/v1/status', '/webhooks/stripe', '/%zz', '/webhooks/recurly'];
    const answers = await Promise.all(paths.map((path) => ingress.request(path)));
    assert.deepEqual(
      answers.map(({ status }) => status),
      [200, 200, 404, 404, 404, 404, 405],
    );
    assert.equal(answers[6].headers.get('allow'), 'POST');
  });
});
