import assert from 'node:assert/strict';
import { createApiClient } from '../../src/server/api/client.js';
import { parseSettings } from '../../src/server/config/index.js';
import { createRecurlySender } from '../../src/dev/fake-providers/recurly/sender.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { serve } from '../../src/server/serve.js';
import { createLogger } from '../../src/runtime/telemetry.js';
import { startProxy } from '../support/network.js';
import { testEnvironment, until, WEBHOOK_SECRET } from '../support/system.js';

describe('promise 1: a 2xx means durable', () => {
  let simulator, env, proxy, ingress, sender;
  const start = (roles, changes = {}) =>
    serve({
      settings: parseSettings({ ...env, ...changes }),
      roles,
      log: createLogger('silent'),
      webhookHost: '127.0.0.1',
    });

  before(async () => {
    simulator = await startRecurlySimulator();
    env = await testEnvironment(simulator);
    proxy = await startProxy(env.TEMPORAL_ADDRESS);
    ingress = await start(['ingress'], { TEMPORAL_ADDRESS: proxy.address });
    sender = createRecurlySender({ url: `${ingress.webhookUrl}/webhooks/recurly`, secret: WEBHOOK_SECRET });
  });
  after(async () => {
    await ingress.stop();
    await Promise.all([proxy.close(), simulator.close()]);
  });

  it('answers 503 while Temporal is away, and accepts the resend once it is back', async () => {
    simulator.site.subscribe({ account: 'resent' });
    const [notification] = simulator.site.takeNotifications();
    proxy.cut();
    assert.equal((await sender.send(notification)).status, 503);
    assert.equal((await fetch(`${ingress.webhookUrl}/readyz`)).status, 503);
    proxy.restore();
    const { body } = await until('it is accepted', () =>
      sender.send(notification).then((answer) => answer.status === 200 && answer),
    );
    assert.equal(JSON.parse(body).status, 'accepted');
  });

  it('acts on what it acknowledged with no worker and no store, after that ingress has gone', async () => {
    simulator.site.subscribe({ account: 'patient' });
    const { sent } = await sender.sendAll(simulator.site.takeNotifications());
    assert.deepEqual(new Set(sent.map(({ status }) => status)), new Set([200]));
    await ingress.stop();

    const rest = await start(['worker', 'api']);
    try {
      const api = createApiClient(rest.apiUrl, env.BILLHOOK_API_TOKEN);
      await until('each is recorded and done', async () => {
        const done = (await api.call('GET', '/notifications', { query: { state: 'done' } })).data.map(({ id }) => id);
        return sent.every(({ body }) => done.includes(JSON.parse(body).workflowId));
      });
      assert.equal((await api.call('GET', '/accounts/recurly/patient/access')).access, true);
    } finally {
      await rest.stop();
    }
  });

  it('refuses to start a process whose key or store differs from the others', async () => {
    const elsewhere = await testEnvironment(simulator);
    const startAndStop = (...args) => start(...args).then((service) => service.stop());
    await assert.rejects(
      startAndStop(['ingress'], { BILLHOOK_ENCRYPTION_KEY: elsewhere.BILLHOOK_ENCRYPTION_KEY }),
      /used with another BILLHOOK_ENCRYPTION_KEY/,
    );
    await assert.rejects(
      startAndStop(['api'], { BILLHOOK_DATA_DIR: elsewhere.BILLHOOK_DATA_DIR }),
      /used with another store/,
    );
    await assert.rejects(
      startAndStop(['api'], { ...elsewhere, BILLHOOK_DATA_DIR: env.BILLHOOK_DATA_DIR }),
      /sealed with another key/,
    );
  });
});
