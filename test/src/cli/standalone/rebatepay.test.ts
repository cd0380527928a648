import assert from 'node:assert/strict';
import { foldedTypes } from '../../../../src/providers/rebatepay/fold.js';
import { signRebatePay } from '../../../../src/dev/fake-providers/rebatepay/sender.js';
import { startRebatePaySimulator } from '../../../../src/dev/fake-providers/rebatepay/simulator.js';
import { listen } from '../../../../src/runtime/listen.js';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { run } from '../in-process.js';

describe('billhook rebatepay', () => {
  let simulator, ingress, received;
  const rebatepay = (words, env = {}) =>
    run(['rebatepay', ...words.split(' ')], {
      REBATEPAY_API_URL: simulator.url,
      REBATEPAY_API_KEY: simulator.apiKey,
      ...env,
    });

  beforeEach(async () => {
    simulator = await startRebatePaySimulator();
    received = [];
    const server = createServer(async (request, response) => {
      received.push({
        path: request.url,
        signature: request.headers['x-rebatepay-signature'],
        body: await text(request),
      });
      response.end();
    });
    ingress = await listen(server, 'a port', 0, '127.0.0.1');
  });
  afterEach(() => Promise.all([simulator.close(), ingress.close()]));

  it('registers the webhook path, and prints once the secret that ReBate Pay then signs with', async () => {
    const { code, stdout, stderr } = await rebatepay(`register ${ingress.url}`);
    const [, secret] = /^REBATEPAY_WEBHOOK_SECRET=(\S+)\n$/.exec(stdout);
    assert.equal(code, 0);
    assert.ok(!stderr.includes(secret));
    assert.match(stderr, /cannot deliver to localhost/);

    await simulator.emit(simulator.notification('subscription.created', {}));
    const [{ path, signature, body }] = received;
    assert.equal(path, '/webhooks/rebatepay');
    assert.equal(signature, signRebatePay(secret, body, 1000 * /t=(\d+)/.exec(signature)[1]));
  });

  it('always subscribes to what the fold and the timeline need, and to usage only when asked', async () => {
    const typesOf = async (more) =>
      JSON.parse((await rebatepay(`register ${ingress.url} --json${more}`)).stdout).events;
    const usual = await typesOf('');
    for (const type of [...foldedTypes, 'refund.succeeded', 'payment.unknown']) assert.ok(usual.includes(type), type);
    assert.doesNotMatch(usual.join(), /usage|credit|entitlement/);
    assert.deepEqual(await typesOf(' --events usage.*,credit.low'), [
      ...usual,
      'usage.recorded',
      'usage.reversed',
      'credit.low',
    ]);
  });

  it('redelivers each dead letter under an Idempotency-Key, and none in a dry run', async () => {
    simulator.addEndpoint(ingress.url);
    await simulator.emit(simulator.notification('payment.succeeded', {}));
    const [letter] = simulator.deadLetter(simulator.notification('subscription.ended', {}));

    assert.match(
      (await rebatepay('redeliver --dry-run')).stdout,
      new RegExp(`^${letter.id} .*subscription.ended.*\n$`),
    );
    assert.equal(received.length, 1);
    assert.equal((await rebatepay('redeliver')).code, 0);
    assert.equal(letter.status, 'succeeded');
    assert.ok(simulator.requests.at(-1).idempotencyKey);
    assert.match((await rebatepay('redeliver')).stderr, /There is nothing/);
  });

  it("leaves the dead letters of the merchant's other endpoints alone", async () => {
    const { signingSecret } = simulator.addEndpoint(`${ingress.url}/production/webhooks/rebatepay`);
    simulator.addEndpoint(`${ingress.url}/staging/webhooks/rebatepay`);
    simulator.deadLetter(simulator.notification('subscription.ended', {}));

    assert.match((await rebatepay('redeliver')).stderr, /Leaving out 2 .*--unattributed/);
    await rebatepay('redeliver', { REBATEPAY_WEBHOOK_SECRET: signingSecret });
    assert.deepEqual(
      received.map(({ path }) => path),
      ['/production/webhooks/rebatepay'],
    );
    await rebatepay('redeliver --unattributed');
    assert.equal(received.length, 2);
  });

  it('names the cause of a refusal', async () => {
    const refusals = [
      ['redeliver', /401.*webhooks:write/, { REBATEPAY_API_KEY: 'wrong' }],
      ['redeliver', /REBATEPAY_API_KEY is not set/, { REBATEPAY_API_KEY: undefined }],
      ['register hooks.example.com', /https:\/\/ URL/],
      [`register ${ingress.url} --events usgae.*`, /matches none/],
    ];
    for (const [words, why, env] of refusals) {
      const { code, stderr } = await rebatepay(words, env);
      assert.equal(code, 1);
      assert.match(stderr, why);
    }
  });
});
