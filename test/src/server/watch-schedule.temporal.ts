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

const USUAL = { BILLHOOK_RECONCILE_EVERY: '3s', BILLHOOK_TIMER_MARGIN: '300ms' };

describe('a running billhook', () => {
  let proxy, brokenService;
  const system = useSystem(async () => {
    proxy = await startProxy((await sharedTemporal()).address);
    return { env: { TEMPORAL_ADDRESS: proxy.address, ...USUAL } };
  });
  after(() => proxy?.close());
  const schedule = () => system.client.schedule.getHandle('reconcile');
  const restoresSeen = () => system.logs.filter((line) => line.includes('restored from a backup')).length;
  const subscribeAtRebatePay = (data) => system.rebatePay.send(rebatePayNotification('subscription.created', data));

  /** Restarts the service only if an earlier case has broken it or changed its settings. */
  async function runAsUsual() {
    const isChanged = Object.entries(USUAL).some(([name, value]) => system.env[name] !== value);
    if (isChanged || system.service === brokenService) await system.restart(USUAL);
  }

  // A Schedule that fired every three seconds would keep busy the server that all tests share.
  afterEach(async () => {
    if (system.service === brokenService) await schedule().delete();
    else
      await until('the Schedule is paused', () =>
        schedule()
          .pause()
          .then(() => true),
      );
  });

  async function withApiAlone(use) {
    const settings = parseSettings({ ...system.env, BILLHOOK_RECONCILE_EVERY: '1d' });
    const log = createLogger('warn', { write: (line) => system.logs.push(line) });
    const service = await serve({ settings, roles: ['api'], log, throwaway: true });
    return use(createApiClient(service.apiUrl, system.env.BILLHOOK_API_TOKEN)).finally(service.stop);
  }

  describe("that loses Temporal's state", () => {
    before(runAsUsual);
    beforeEach(() => (system.logs.length = 0));

    /** Only a comparison of everything finds a change that is older than the cursor. */
    async function assertComparesEverythingAfter(account, loss) {
      system.site.subscribe({ account, agoSeconds: 3600 });
      const { marks } = await readSchedule(system.client);
      await loss();
      await system.untilTrue(account);
      const again = await readSchedule(system.client);
      assert.deepEqual([again.marks, again.everyMs, restoresSeen()], [marks, 3000, 0]);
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

    let withWholeCopy;

    before(async () => {
      if (system.service === brokenService) await runAsUsual();
      await schedule().pause();
      await system.service.stop();
      cpSync(system.env.BILLHOOK_DATA_DIR, backup, { recursive: true });
      system.logs.length = 0;
      await system.start({ BILLHOOK_RECONCILE_EVERY: '1d' });
      withWholeCopy = { access: (await system.api.call('GET', payer)).access, restores: restoresSeen() };
    });

    it('takes a copy that lacks nothing for no restore', () => {
      assert.deepEqual(withWholeCopy, { access: false, restores: 0 });
    });

    describe('from a backup that lacks notifications', () => {
      let beforeAnyWorker;

      before(async () => {
        await system.untilProcessed([
          await subscribeAtRebatePay({ subscriptionId: 'sub_1', customerId: 'cus_payer' }),
          await subscribeAtRebatePay({ subscriptionId: 'sub_of_nobody' }),
        ]);
        await subscribeAndRepeat({ subscriptionId: 'sub_2', customerId: 'cus_repeated' });
        await system.service.stop();
        system.env.BILLHOOK_DATA_DIR = backup;
        beforeAnyWorker = await withApiAlone(async (api) => ({
          refusal: await api.call('GET', payer).catch((error) => error),
          status: await api.call('GET', '/status'),
        }));
        system.simulator.intercept(() => ({ status: 503 }));
        await system.start({ BILLHOOK_TIMER_MARGIN: '5m' });
        await until('it answers', () => system.api.call('GET', payer));
      });

      it("answers 503 for ReBate Pay's payers from the first request, before any worker has run", () => {
        assert.equal(beforeAnyWorker.refusal.code, 'recovering');
        assert.ok(beforeAnyWorker.status.recoveringSince);
      });

      it('recovers them though Recurly is down, the Schedule paused and one notification unusable', async () => {
        assert.equal((await system.api.call('GET', payer)).access, true);
        const { recoveringSince, failures } = await system.status();
        assert.deepEqual([recoveringSince, failures.notifications], [null, 1]);
      });

      it('tells a request from its repeat as it did the first time', async () => {
        assert.equal((await system.access('cus_repeated', 'rebatepay')).access, true);
      });

      it('finds the restore only once', async () => {
        await system.restart();
        assert.equal((await system.api.call('GET', payer)).access, true);
        assert.equal(restoresSeen(), 1);
      });
    });
  });

  describe('whose Schedule is taken away', () => {
    beforeEach(runAsUsual);

    it('has `status` call for a person while the Schedule is gone', async () => {
      await until('the status is read before the Schedule is back', async () => {
        await schedule().delete();
        const { attention } = await operatorOf(system).json('status', 1);
        return attention.some((line) => line.includes('Schedule is gone'));
      });
    });

    it("stops, rather than take it back, when the Schedule has become another store's", async () => {
      brokenService = system.service;
      const hasStopped = assert.rejects(system.service.broken, /another store.*stop every process that uses it/);
      // The worker updates the Schedule too, and of two updates that arrive together Temporal may apply only the later.
      await until("the Schedule is another store's", async () => {
        await schedule().update((found) => ({ ...found, action: { ...found.action, memo: { store: 'another' } } }));
        return (await readSchedule(system.client)).marks.store === 'another';
      });
      await hasStopped;
      assert.deepEqual((await readSchedule(system.client)).marks, { store: 'another' });
    });
  });
});
