import assert from 'node:assert/strict';
import { createAllowance, startRecurlySimulator } from '../../../../../src/dev/fake-providers/recurly/simulator.js';
import { get, request, sdkFor } from './clients.js';

describe("the Recurly simulator's limits and faults", () => {
  let simulator, uuid, path;
  beforeEach(async () => {
    simulator = await startRecurlySimulator({ allowance: 3 });
    ({ uuid } = simulator.site.subscribe({ account: 'acme' }));
    path = `/subscriptions/uuid-${uuid}`;
  });
  afterEach(() => simulator.close());

  it('counts the allowance down, answers 429 past it, and records each request', async () => {
    for (const remaining of ['2', '1', '0']) {
      const { headers } = await get(simulator, '/sites?limit=1');
      assert.deepEqual([headers.get('x-ratelimit-limit'), headers.get('x-ratelimit-remaining')], ['3', remaining]);
    }
    await assert.rejects(sdkFor(simulator).getSubscription(`uuid-${uuid}`), { type: 'rate_limited' });
    assert.deepEqual(
      simulator.requests.slice(2).map(({ path, query, status }) => [path, query, status]),
      [
        ['/sites', { limit: '1' }, 200],
        [path, {}, 429],
      ],
    );
  });

  it('gives a request back five minutes after it was made', () => {
    const spend = createAllowance(2);
    const allowed = [0, 100_000, 299_999, 300_000, 399_999, 400_000].map((at) => spend(at).allowed);
    assert.deepEqual(allowed, [true, true, false, true, false, true]);
    assert.equal(spend(400_001).resetAt, 700);
  });

  it('answers with the chosen error until the interceptor is removed', async () => {
    for (const status of [401, 403, 404, 500, 502, 503]) {
      simulator.intercept(() => ({ status }));
      const response = await request(simulator, path);
      assert.equal(response.status, status);
      assert.match(await response.text(), status > 500 ? /^<html>/ : /^{"error":/);
    }
    simulator.intercept(undefined);
    assert.equal((await get(simulator, path)).status, 200);
  });

  it('says when a forced 429 ends', async () => {
    simulator.intercept(() => ({ status: 429, resetInSeconds: 7 }));
    const { status, headers } = await get(simulator, path);
    const reset = Number(headers.get('x-ratelimit-reset'));
    assert.equal(status, 429);
    assert.ok(reset >= simulator.requests[0].at / 1000 + 7 && reset <= Date.now() / 1000 + 8);
  });

  it('sends a held answer as it was when asked', async () => {
    let release;
    simulator.intercept(() => ({ hold: new Promise((resolve) => (release = resolve)) }));
    const answer = get(simulator, path);
    while (simulator.requests.length === 0) await new Promise(setImmediate);
    simulator.site.expire(uuid);
    release();
    assert.equal((await answer).body.state, 'active');
  });

  it('closes while an answer is still held', async () => {
    simulator.intercept(() => ({ hold: new Promise(() => {}) }));
    const dropped = assert.rejects(get(simulator, path), /fetch failed/);
    while (simulator.requests.length === 0) await new Promise(setImmediate);
    await simulator.close();
    await dropped;
  });

  it('cuts a gzip body short after a 200', async () => {
    simulator.intercept(() => ({ cutOff: true }));
    const response = await request(simulator, path);
    assert.deepEqual([response.status, response.headers.get('content-encoding')], [200, 'gzip']);
    await assert.rejects(response.text(), /terminated/);
  });
});
