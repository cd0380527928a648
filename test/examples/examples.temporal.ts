import assert from 'node:assert/strict';
import { Webhook } from 'standardwebhooks';
import { freePort } from '../../src/embedded/free-port.js';
import { spawnScript } from '../support/cli.js';
import { until, useSystem } from '../support/system.js';

describe('the examples', () => {
  const system = useSystem();

  describe('signal-subscription.ts', () => {
    function signal(...args) {
      const { TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE } = system.env;
      return spawnScript('examples/signal-subscription.ts', args, { env: { TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE } })
        .ended;
    }

    it('reaches a subscription that has no workflow, and prints what Recurly says of it', async () => {
      const { uuid } = system.site.subscribe({ account: 'scripted' });
      system.site.cancel(uuid);
      system.site.takeNotifications();
      const { code, stdout, stderr } = await signal(uuid, 'cancel', 'Ticket 4812');
      assert.equal(code, 0, stderr);
      assert.equal(JSON.parse(stdout).subscription.status, 'canceled');
      assert.equal(
        (await system.timeline('scripted')).find(({ type }) => type === 'signal.cancel').reason,
        'Ticket 4812',
      );
    });

    it('refuses what is not a uuid', async () => {
      const { code, stderr } = await signal('scripted', 'cancel');
      assert.equal(code, 1);
      assert.match(stderr, /^Usage/);
    });
  });

  describe('application.ts', () => {
    let application, url, secret;
    const visit = (page, account) => fetch(`${url}/${page}?account=${encodeURIComponent(account)}`);

    function post(data, key = secret) {
      const [body, now] = [JSON.stringify({ type: 'access.changed', data }), new Date()];
      const headers = {
        'webhook-id': 'evt_1',
        'webhook-timestamp': String(Math.floor(now / 1000)),
        'webhook-signature': new Webhook(key).sign('evt_1', now, body),
      };
      return fetch(`${url}/billhook`, { method: 'POST', headers, body });
    }

    before(async () => {
      const APP_PORT = await freePort();
      url = `http://127.0.0.1:${APP_PORT}`;
      ({ secret } = await system.api.call('POST', '/endpoints', { body: { url: `${url}/billhook` } }));
      const { BILLHOOK_READ_TOKEN } = system.env;
      const env = {
        APP_PORT,
        BILLHOOK_API_URL: system.service.apiUrl,
        BILLHOOK_READ_TOKEN,
        BILLHOOK_ENDPOINT_SECRET: secret,
      };
      application = spawnScript('examples/application.ts', [], { env });
      await until('the application listens', () => application.output.stdout.includes('Listening'));
    });
    after(async () => {
      application.child.kill();
      await application.ended;
    });

    it('lets a customer in straight after checkout, before any webhook, and out at expiry', async () => {
      const account = 'ann+1@example.com';
      const { uuid } = system.site.subscribe({ account });
      assert.equal((await visit('reports', account)).status, 402);
      assert.match(await (await visit('welcome', account)).text(), /You are in/);
      assert.equal(await (await visit('reports', account)).text(), 'Your reports, on pro.');
      system.site.expire(uuid);
      await system.notify();
      assert.equal((await visit('reports', account)).status, 402);
    });

    it('keeps a payer in while billhook is down, whatever stale or forged event comes', async () => {
      await system.subscribe({ account: 'payer' });
      await until('the events are delivered', async () => (await system.status()).pending.deliveries === 0);
      const revoked = { ...(await system.access('payer')), access: false };
      await system.restart({ BILLHOOK_API_PORT: String(await freePort()) });
      assert.equal((await visit('reports', 'stranger')).status, 503);

      assert.equal((await post({ ...revoked, sequence: 1 })).status, 204);
      assert.equal((await post({ ...revoked, sequence: revoked.sequence + 1 }, btoa('another key'))).status, 401);
      assert.equal((await visit('reports', 'payer')).status, 200);
      await post({ ...revoked, sequence: revoked.sequence + 1 });
      assert.equal((await visit('reports', 'payer')).status, 402);
    });
  });
});
