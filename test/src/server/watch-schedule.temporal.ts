import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { createApiClient } from '../../../src/server/api/client.js';
import { parseSettings } from '../../../src/server/config/index.js';
import { serve } from '../../../src/server/serve.js';
import { rebatePayNotification } from '../../../src/dev/fake-providers/rebatepay/sender.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { readSchedule } from '../../../src/temporal/schedule.js';
import { startProxy } from '../../support/network.js';
import { scratchFolder } from '../../support/scratch.js';
import { until, useSystem, WEBHOOK_SECRET } from '../../support/system.js';
import { sharedTemporal } from '../../support/temporal.js';
import { operatorOf } from '../cli/in-process.js';
import { rebateSigned } from '../providers/verify/samples.js';

describe('a running billhook', () => {
  let proxy;
  const system = useSystem(async () => {
    proxy = await startProxy((await sharedTemporal()).address);
    return { env: { TEMPORAL_ADDRESS: proxy.address, BILLHOOK_RECONCILE_EVERY: '3s' } };
  });
  after(() => proxy?.close());
  const schedule = () => system.client.schedule.getHandle('reconcile');
  const sawRestore = () => system.logs.some((line) => line.includes('restored from a backup'));
  const subscribeAtRebatePay = (data) => system.rebatePay.send(rebatePayNotification('subscription.created', data));

  async function withApiAlone(test) {
    const settings = parseSettings({ ...system.env, BILLHOOK_RECONCILE_EVERY: '1d' });
    const service = await serve({ settings, roles: ['api'], log: createLogger('silent') });
    await test({ service, env: system.env }).finally(service.stop);
  }

  describe("that loses Temporal's state", () => {
    /** Only a comparison of everything finds a change that is older than the cursor. */
    async function assertComparesEverythingAfter(account, loss) {
      system.site.subscribe({ account, agoSeconds: 3600 });
      const { marks } = await readSchedule(system.client);
      await loss();
      await system.untilTrue(account);
      const again = await readSchedule(system.client);
      assert.deepEqual([again.marks, again.everyMs, sawRestore()], [marks, 3000, false]);
    }

    it('creates a deleted Schedule again, and compares everything', () =>
      assertComparesEverythingAfter('unscheduled', () => schedule().delete()));

    it('creates a deleted namespace again, and its worker goes on', async () => {
      const { namespace } = system.client.options;
      await assertComparesEverythingAfter('forgotten', async () => {
        await system.client.connection.operatorService.deleteNamespace({ namespace });
        // As a server that restarts does. Polls of the old namespace would otherwise wait out their minute.
        proxy.cut();
        proxy.restore();
      });
      system.site.takeNotifications();
      await system.subscribe({ account: 'later' });
      await system.assertTrue('later');
    });

    it('leaves a paused Schedule paused, and `status` calls for a person', async () => {
      await schedule().pause();
      const { attention } = await operatorOf(system).json('status', 1);
      assert.match(attention.join(), /Schedule is paused/);
      const { writeCount } = await readSchedule(system.client);
      await system.addReceiver(['rebatepay.none']);
      await until('the write count has moved', async () => (await readSchedule(system.client)).writeCount > writeCount);
      assert.equal((await readSchedule(system.client)).paused, true);
    });
  });

  describe('whose store is restored', () => {
    const backup = scratchFolder();
    const payer = '/accounts/rebatepay/cus_payer/access';

    /** One signed request, first as a signup and then, by its unsigned headers, as an end. */
    async function subscribeAndRepeat(data) {
      const body = JSON.stringify({ data });
      const signature = rebateSigned(body, Date.now(), WEBHOOK_SECRET);
      for (const type of ['subscription.created', 'subscription.ended']) {
        const headers = { ...signature, 'x-rebatepay-event-id': type, 'x-rebatepay-event-type': type };
        const answer = await until('the ingress answers', async () => {
          const response = await fetch(`${system.service.webhookUrl}/webhooks/rebatepay`, {
            method: 'POST',
            headers,
            body,
          });
          return response.status !== 503 && { status: response.status, body: await response.text() };
        });
        await system.untilProcessed([answer]);
      }
    }

    it('takes a copy that lacks nothing for no restore', async () => {
      await schedule().pause();
      await system.service.stop();
      cpSync(system.env.BILLHOOK_DATA_DIR, backup, { recursive: true });
      await system.start({ BILLHOOK_RECONCILE_EVERY: '1d' });
      assert.equal((await system.api.call('GET', payer)).access, false);
      assert.equal(sawRestore(), false);
    });

    it("answers 503 for ReBate Pay's payers from the first request, before any worker has run", async () => {
      await system.untilProcessed([await subscribeAtRebatePay({ subscriptionId: 'sub_1', customerId: 'cus_payer' })]);
      await system.untilProcessed([await subscribeAtRebatePay({ subscriptionId: 'sub_of_nobody' })]);
      await subscribeAndRepeat({ subscriptionId: 'sub_2', customerId: 'cus_repeated' });
      await system.service.stop();
      system.env.BILLHOOK_DATA_DIR = backup;
      await withApiAlone(async ({ service, env }) => {
        const api = createApiClient(service.apiUrl, env.BILLHOOK_API_TOKEN);
        await assert.rejects(api.call('GET', payer), { code: 'recovering' });
        assert.ok((await api.call('GET', '/status')).recoveringSince);
      });
    });

    it('recovers them though Recurly is down, the Schedule paused and one notification unusable', async () => {
      system.simulator.intercept(() => ({ status: 503 }));
      await system.start({ BILLHOOK_TIMER_MARGIN: '5m' });
      assert.equal((await until('it answers', () => system.api.call('GET', payer))).access, true);
      const { recoveringSince, failures } = await system.status();
      assert.deepEqual([recoveringSince, failures.notifications], [null, 1]);
    });

    it('tells a request from its repeat as it did the first time', async () => {
      assert.equal((await system.access('cus_repeated', 'rebatepay')).access, true);
    });

    it('finds the restore only once', async () => {
      await system.restart();
      assert.equal((await system.api.call('GET', payer)).access, true);
      assert.equal(sawRestore(), false);
    });
  });

  describe('whose Schedule is taken away', () => {
    it('has `status` call for a person while the Schedule is gone', async () => {
      await until('the status is read before the Schedule is back', async () => {
        await schedule().delete();
        const { attention } = await operatorOf(system).json('status', 1);
        return attention.some((line) => line.includes('Schedule is gone'));
      });
    });

    it("stops, rather than take it back, when the Schedule has become another store's", async () => {
      await system.restart({ BILLHOOK_RECONCILE_EVERY: '3s' });
      await schedule().update((found) => ({ ...found, action: { ...found.action, memo: { store: 'another' } } }));
      await assert.rejects(system.service.broken, /another store.*stop every process that uses it/);
      assert.deepEqual((await readSchedule(system.client)).marks, { store: 'another' });
    });
  });
});
