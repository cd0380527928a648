import assert from 'node:assert/strict';
import { signRebatePay } from '../../../../../src/dev/fake-providers/rebatepay/sender.js';
import { startRebatePaySimulator } from '../../../../../src/dev/fake-providers/rebatepay/simulator.js';
import { startReceiver } from '../receiver.js';

describe('the ReBate Pay simulator', () => {
  let simulator, receiver, payment;
  beforeEach(async () => {
    [simulator, receiver] = await Promise.all([startRebatePaySimulator(), startReceiver()]);
    payment = simulator.notification('payment.succeeded', { subscriptionId: 'sub_1' }, { id: 'evt_1' });
  });
  afterEach(() => Promise.all([simulator.close(), receiver.close()]));

  async function call(method, path, { body, headers } = {}) {
    const authorization = `Bearer ${simulator.apiKey}`;
    const response = await fetch(`${simulator.url}/api${path}`, {
      method,
      body,
      headers: { authorization, ...headers },
    });
    return { status: response.status, body: await response.json() };
  }
  const register = (endpoint) => call('POST', '/WebhookEndpoint', { body: JSON.stringify(endpoint) });
  const retry = (id, key) => call('POST', `/WebhookDelivery/${id}/Retry`, { headers: { 'Idempotency-Key': key } });
  const statuses = async () => (await call('GET', '/WebhookDelivery')).body.data.map(({ status }) => status);

  it('signs the seconds and the body with the whole secret', () => {
    // printf '1700000000.{}' | openssl dgst -sha256 -hmac whsec_abc
    assert.equal(
      signRebatePay('whsec_abc', '{}', 1700000000999),
      't=1700000000,v1=bad9ac117e973d721c232d46744158d75e3f1b44e36771e13d01b9e6a580bc72',
    );
  });

  it("shows an endpoint's secret once, and later only its prefix", async () => {
    const { signingSecret, ...endpoint } = (await register({ url: receiver.url, events: ['payment.failed'] })).body;
    assert.match(signingSecret, /^whsec_\w{24}$/);
    const listed = (await call('GET', '/WebhookEndpoint')).body.data;
    assert.deepEqual(listed, [{ ...endpoint, secretPrefix: signingSecret.slice(0, 10) }]);
  });

  it('refuses a wrong key, a bad endpoint and the replay route that does not exist', async () => {
    await call('GET', '/WebhookEvent', { headers: { authorization: 'Bearer wrong' } });
    await call('POST', '/WebhookEndpoint', { body: '{' });
    await register({ url: 'nowhere', events: ['payment.failed'] });
    await register({ url: receiver.url, events: ['payment.*'] });
    await call('POST', '/WebhookDelivery/wda_1/replay');
    assert.deepEqual(
      simulator.requests.map(({ status }) => status),
      [401, 400, 400, 400, 404],
    );
  });

  it('delivers a signed payment only to the endpoints that subscribe to it', async () => {
    const { signingSecret } = simulator.addEndpoint(receiver.url);
    simulator.addEndpoint(receiver.url, ['payment.failed']);
    const [delivery] = await simulator.emit(payment);
    const [{ headers, body }, ...others] = receiver.received;
    const signature = headers['x-rebatepay-signature'];
    assert.equal(signature, signRebatePay(signingSecret, payment.body, parseInt(signature.slice(2)) * 1000));
    assert.deepEqual(
      ['event-id', 'event-type', 'delivery-id'].map((name) => headers[`x-rebatepay-${name}`]),
      ['evt_1', 'payment.succeeded', delivery.id],
    );
    assert.deepEqual([body, others, await statuses()], [payment.body, [], ['succeeded']]);
    assert.deepEqual((await call('GET', '/WebhookEvent')).body.data, [{ id: 'evt_1', type: 'payment.succeeded' }]);
  });

  it('dead-letters a delivery that is refused or gets no answer', async () => {
    simulator.addEndpoint(receiver.url);
    receiver.status = 503;
    await simulator.emit(payment);
    await receiver.close();
    await simulator.emit(payment);
    assert.deepEqual(await statuses(), ['dead_letter', 'dead_letter']);
  });

  it('resends a dead letter once for each idempotency key', async () => {
    simulator.addEndpoint(receiver.url);
    const [{ id }] = simulator.deadLetter(payment);
    assert.deepEqual([(await retry(id, '')).status, (await retry('wda_0', 'a')).status], [400, 404]);
    assert.deepEqual([receiver.received.length, await statuses()], [0, ['dead_letter']]);
    await Promise.all([retry(id, 'a'), retry(id, 'a')]);
    assert.deepEqual([receiver.received.length, await statuses()], [1, ['succeeded']]);
    assert.equal((await retry('wda_0', 'a')).status, 409);
    await retry(id, 'b');
    assert.equal(receiver.received.length, 2);
  });

  it('cannot dead-letter what no endpoint subscribes to', () => {
    assert.throws(() => simulator.deadLetter(payment), /Call addEndpoint first/);
  });
});
