import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { rebatePayNotification } from '../../../src/dev/fake-providers/rebatepay/sender.js';
import { startRebatePaySimulator } from '../../../src/dev/fake-providers/rebatepay/simulator.js';
import { openEmbedded } from '../../../src/store/open.js';
import { scratchFolder } from '../../support/scratch.js';
import { until, useSystem } from '../../support/system.js';

function useFrequentReconciles() {
  const system = useSystem({ env: { BILLHOOK_RECONCILE_EVERY: '3s' } });
  // It would go on firing, on the server that every later test shares.
  afterEach(() => system.client.schedule.getHandle('reconcile').pause());
  return system;
}

describe('a billhook with a step of reconcile that always fails', () => {
  let rebatePay;
  before(async () => (rebatePay = await startRebatePaySimulator()));
  after(() => rebatePay.close());
  const failingStep = () => ({ REBATEPAY_API_URL: `${rebatePay.url}/nothing`, REBATEPAY_API_KEY: rebatePay.apiKey });

  async function untilRunsFail(system, more) {
    const query = 'WorkflowType = "reconcile" AND ExecutionStatus = "Failed"';
    const ended = async () => (await system.client.workflow.count(query)).count;
    const before = await ended();
    await until(`${more} more runs have failed`, async () => (await ended()) >= before + more);
  }

  describe('whose store is restored', () => {
    const system = useFrequentReconciles();

    it('still finds the restore', async () => {
      const backup = scratchFolder();
      await system.restart(failingStep());
      await untilRunsFail(system, 1);
      await system.service.stop();
      cpSync(system.env.BILLHOOK_DATA_DIR, backup, { recursive: true });
      await system.start();
      const created = rebatePayNotification('subscription.created', { subscriptionId: 'sub_1', customerId: 'cus_1' });
      await system.untilProcessed([await system.rebatePay.send(created)]);
      await untilRunsFail(system, 1);
      await system.restart({ BILLHOOK_DATA_DIR: backup });
      await untilRunsFail(system, 2);
      assert.equal((await until('it answers', () => system.access('cus_1', 'rebatepay'))).access, true);
    });
  });

  describe('whose last good run is pruned', () => {
    const system = useFrequentReconciles();

    it('takes that for no restore', async () => {
      await system.subscribe({ account: 'acme' });
      await system.restart(failingStep());
      await untilRunsFail(system, 1);
      const events = await system.eventTypes('acme');
      await system.service.stop();
      const { db, close } = await openEmbedded(join(system.env.BILLHOOK_DATA_DIR, 'store'));
      await db.execute(sql`update billhook.reconciles set started_at = started_at - interval '91 days'`);
      await close();
      await system.start();
      await untilRunsFail(system, 3);
      assert.equal((await system.status()).reconcile.lastGoodAt, null);
      assert.deepEqual(await system.eventTypes('acme'), events);
    });
  });
});

describe('a store that is restored while a reconcile is under way', () => {
  const system = useSystem();

  it('is compared and announced when that run ends, without waiting for the next', async () => {
    const backup = scratchFolder();
    await system.subscribe({ account: 'acme' });
    await system.service.stop();
    cpSync(system.env.BILLHOOK_DATA_DIR, backup, { recursive: true });

    const isSweep = ({ path, query }) => path === '/subscriptions' && query.sort === 'updated_at';
    let release;
    const hold = new Promise((resolve) => (release = resolve));
    system.simulator.requests.length = 0;
    system.simulator.intercept((request) => (isSweep(request) ? { hold } : undefined));
    await system.start();
    await until('a run is under way', () => system.simulator.requests.some(isSweep));
    await system.restart({ BILLHOOK_DATA_DIR: backup });
    await until('the recovery has ended', async () => (await system.status()).recoveringSince === null);
    release();

    const announced = () => system.list('/events', { account: 'acme', type: 'access.changed' });
    await until('the account is announced', async () => (await announced()).length === 2);
  });
});
