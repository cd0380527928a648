import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { createSealer } from '../../../../src/runtime/seal.js';
import { MAX_BODY_BYTES } from '../../../../src/providers/verify/limits.js';
import { freshNamespace } from '../../../support/temporal.js';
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
} from '../../providers/verify/samples.js';

const environment = {
  ...BASIC,
  RECURLY_WEBHOOK_SECRET: SECRET,
  RECURLY_ALLOW_XML: 'true',
  REBATEPAY_WEBHOOK_SECRET: WHSEC,
};

describe('the webhook port, with Temporal behind it', () => {
  let client, ingress;
  before(async () => ({ client } = await freshNamespace()));
  beforeEach(async () => (ingress = await startIngress(client, environment)));
  afterEach(() => ingress.close());

  const postRecurly = (body, eventId) =>
    ingress.post('recurly', body, {
      ...basic(),
      ...recurlySigned(body, Date.now()),
      'recurly-notification-id': eventId,
    });
  const postRebatePay = (body) => ingress.post('rebatepay', body, rebateSigned(body, Date.now()));

  it('answers 200 once Temporal holds the reduced notification', async () => {
    const { status, body } = await postRecurly(flat(), 'held');
    assert.deepEqual([status, body.status], [200, 'accepted']);
    const { id, receivedAt, signed, ...input } = await inputOf(client, body.workflowId);
    assert.equal(body.workflowId, `recurly:notification:${id}`);
    assert.equal(new Date(receivedAt).toISOString(), receivedAt);
    assert.deepEqual(input, {
      provider: 'recurly',
      type: 'subscription.renewed',
      occurredAt: '2027-03-04T05:06:00Z',
      siteId: 'p7n3v5c8d2f6',
      object: { kind: 'subscription', id: 'tq4m8x2k9w1z', uuid: UUID },
      subscriptions: [UUID],
    });
    assert.deepEqual(Object.keys(signed), ['at', 'body']);
  });

  it('answers 503 while its key cannot be confirmed, and 200 as soon as it can', async () => {
    const unconfirmed = createSealer(Buffer.alloc(32, 7));
    unconfirmed.sealUntil(0);
    let confirm = () => Promise.reject(new Error('The Schedule cannot be read.'));
    await ingress.close();
    ingress = await startIngress(client, environment, { sealer: unconfirmed, confirmKey: () => confirm() });
    const body = rebate({ id: 'evt_unconfirmed' });
    assert.equal((await postRebatePay(body)).status, 503);
    confirm = async () => unconfirmed.sealUntil(Infinity);
    assert.equal((await postRebatePay(body)).body.status, 'accepted');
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

  it('routes each duplicate that had no event id again', async () => {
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

  it('takes signed notifications while 200 strangers send a made-up signature and no whole body', async () => {
    const forged = `X-RebatePay-Signature: t=${Math.floor(Date.now() / 1000)},v1=${'0'.repeat(64)}`;
    let begun = 0;
    const allBegun = new Promise((resolve) => ingress.server.on('request', () => ++begun === 200 && resolve(0)));
    const strangers = Array.from({ length: 200 }, () => connect(ingress.port, '127.0.0.1'));
    for (const [index, socket] of strangers.entries())
      socket.write(
        `POST /webhooks/rebatepay HTTP/1.1\r\nHost: billhook\r\n${forged}\r\nContent-Length: 100\r\n\r\n${' '.repeat(index % 100)}`,
      );
    await allBegun;
    const answers = await Promise.all([postRecurly(flat(), 'crowded'), postRebatePay(rebate({ id: 'crowded' }))]);
    strangers.forEach((socket) => socket.destroy());
    assert.deepEqual(
      answers.map(({ body }) => body.code ?? body.status),
      ['accepted', 'accepted'],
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
