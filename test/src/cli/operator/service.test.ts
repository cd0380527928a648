import assert from 'node:assert/strict';
import { needsAttention } from '../../../../src/server/api/attention.js';
import { useApi } from '../../../support/api.js';
import { operatorOf } from '../in-process.js';

describe("the operator's commands on the service", () => {
  const system = useApi();
  const { succeeds, fails, json } = operatorOf(system);

  it('calls for a person when work has waited, but not for running without a key', async () => {
    const status = await system.api.call('GET', '/status');
    const keyless = { ...status.recurly, key: 'missing', problem: 'No key.' };
    assert.deepEqual(needsAttention({ ...status, recurly: keyless }), []);
    const [old, now] = ['2027-01-01T00:00:00Z', '2027-01-04T00:00:00Z'];
    const stalled = { now, pending: { oldestAt: old }, reconcile: { lastGoodAt: old, lastFailures: [] } };
    assert.match(needsAttention({ ...status, ...stalled }).join(), /No reconcile.*3 days.*has waited 3 days/);
  });

  it('adds an endpoint, shows its secret only then, and deletes it', async () => {
    const url = 'http://app.example/billhook';
    const { id, secret, events } = await json(`endpoints add ${url} --events access.changed,Subscription.*`);
    assert.deepEqual(events, ['access.changed', 'subscription.*']);
    const { stdout } = await succeeds('endpoints');
    assert.ok(stdout.includes(url) && !stdout.includes(secret));
    await fails(`endpoints add ${url} --events acess.changed`, /matches no event/);
    await succeeds(`endpoints delete ${id}`);
    await fails(`endpoints delete ${id}`, /no such endpoint/);
    assert.deepEqual(await json('endpoints'), []);
  });

  it('refuses to retry or replay without being told exactly what', async () => {
    await fails('retry', /Give one of/);
    await fails('retry dlv_1 --all', /Give one of/);
    await fails('retry --endpoint ep_0', /no such endpoint/);
    await fails('deliveries --endpoint ep_0', /no such endpoint/);
    await fails('replay', /either ids or --failed/);
    await fails('replay .', /An id is/);
  });
});
