import assert from 'node:assert/strict';
import { until, useSystem } from '../support/system.js';

const isSweep = ({ path, query }) => path === '/subscriptions' && query.sort === 'updated_at';
const isFullList = (request) => isSweep(request) && !request.query.state;

describe('reconcile', () => {
  const old = {};
  const system = useSystem({
    imported: false,
    async prepare(simulator) {
      const { site } = simulator;
      site.expire(site.subscribe({ account: 'gone', agoSeconds: 9000 }).uuid);
      for (const account of ['early', 'late', 'drifting']) old[account] = site.subscribe({ account });
      old.debtor = site.subscribe({ account: 'debtor', agoSeconds: 3600, declined: true });
      const lastSecond = Math.floor(Date.now() / 1000);
      await until('they all predate the installation', () => Date.now() / 1000 > lastSecond + 1);
      // The live ones go through, and then the list hangs until a test restarts the service.
      simulator.intercept((request) => (isFullList(request) ? { hold: new Promise(() => undefined) } : undefined));
    },
  });

  describe('as the import', () => {
    const isRunning = async ({ uuid }) => (await system.lifecycle(uuid).describe()).status.name === 'RUNNING';

    it('says yes at once, says no only after asking Recurly, and starts no workflow', async () => {
      await until('the payers are in', () => system.simulator.requests.some(isFullList));
      const { subscriptions, finishedAt } = (await system.status()).import;
      assert.deepEqual([subscriptions, finishedAt], [4, null]);

      const sent = system.simulator.requests.length;
      const { access, complete } = await system.access('early');
      assert.deepEqual([access, complete, system.simulator.requests.length], [true, false, sent]);
      const stranger = await until('Recurly has been asked', () => system.access('stranger'));
      assert.deepEqual([stranger.known, stranger.complete], [false, true]);
      assert.ok(system.simulator.requests.some(({ path }) => path.includes('code-stranger')));
      await assert.rejects(isRunning(old.early), /not found/);
    });

    it('asks about few unknown accounts, and tells the rest to try again', async () => {
      const reads = await Promise.allSettled(Array.from({ length: 30 }, (_, n) => system.access(`free-${n}`)));
      const refused = reads.filter(({ reason }) => reason?.code === 'incomplete');
      assert.ok(refused.length >= 25, `${refused.length} were refused`);
    });

    it('resumes, is silent, and then starts each live workflow on its deadline with no second fetch', async () => {
      await system.service.stop();
      system.simulator.intercept(undefined);
      await system.start();
      await until('it has finished', async () => (await system.status()).reconcile.lastGoodAt);
      for (const code of ['early', 'late', 'debtor', 'gone']) await system.assertTrue(code);
      assert.equal((await system.access('early')).complete, true);
      assert.deepEqual(await system.list('/events'), []);
      assert.deepEqual(
        (await system.timeline('debtor')).map(({ type }) => type),
        ['subscription.imported'],
      );

      await system.client.workflow.getHandle('job:check-workflows').result();
      assert.match((await system.lifecycle(old.late.uuid).query('status')).wake.why, /^Period ends/);
      assert.ok(!system.simulator.requests.some(({ path, query }) => path === '/subscriptions' && query.ids));
    });

    it('is followed by full reconciles, which report and start a workflow that was terminated or canceled', async () => {
      await system.lifecycle(old.early.uuid).terminate();
      await system.lifecycle(old.late.uuid).cancel();
      const query = 'WorkflowType = "subscriptionLifecycle" AND ExecutionStatus = "Running"';
      await until('Temporal lists them as closed', async () => (await system.client.workflow.count(query)).count === 2);

      const { drift } = await system.reconcile({ full: true });
      assert.deepEqual(
        drift.map(({ account, found }) => `${account}: ${found}`),
        ['early: its workflow is not running', 'late: its workflow is not running'],
      );
      assert.deepEqual([await isRunning(old.early), await isRunning(old.late)], [true, true]);
    });
  });

  describe('on request', () => {
    /** The cursor, as Recurly sees it: where the latest sweep asked its list to begin. */
    const cursorLastSent = () => Date.parse(system.simulator.requests.findLast(isSweep).query.begin_time);

    it('never reports success, or moves its cursor, after a partial run', async () => {
      system.site.cancel(old.drifting.uuid);
      system.simulator.intercept((request) => (isSweep(request) ? { status: 502 } : undefined));
      const { state, failures } = await system.reconcile();
      assert.deepEqual([state, failures], ['failed', ['Recurly answered 502.']]);
      assert.deepEqual((await system.status()).reconcile.lastFailures, failures);

      const cursor = cursorLastSent();
      system.simulator.intercept(undefined);
      await system.reconcile({ dryRun: true });
      assert.ok(cursor > 0);
      assert.equal(cursorLastSent(), cursor);
    });

    it('prints the drift in a dry run, and corrects it in a real one', async () => {
      const { drift } = await system.reconcile({ dryRun: true });
      assert.deepEqual(
        drift.map(({ account, stored, found }) => [account, stored.split(',')[0], found.split(',')[0]]),
        [['drifting', 'active', 'canceled']],
      );
      assert.equal((await system.access('drifting')).subscriptions[0].status, 'active');

      assert.equal((await system.reconcile()).driftCount, 1);
      await system.untilTrue('drifting');
      assert.deepEqual(await system.eventTypes('drifting'), ['subscription.canceled']);
    });

    it('moves its cursor after a whole run', async () => {
      const cursor = cursorLastSent();
      await system.reconcile({ dryRun: true });
      assert.ok(cursorLastSent() > cursor);
    });

    it('finds what is older than its cursor with `since` or `full`', async () => {
      system.site.subscribe({ account: 'backdated', agoSeconds: 600 });
      assert.equal((await system.reconcile({ dryRun: true })).driftCount, 0);
      assert.equal(
        (await system.reconcile({ dryRun: true, since: new Date(Date.now() - 700_000).toISOString() })).driftCount,
        1,
      );
      const { driftCount, subscriptions } = await system.reconcile({ full: true });
      assert.deepEqual([driftCount, subscriptions], [1, 6]);
    });
  });

  describe('for one account', () => {
    it('finds subscriptions that no webhook told of, and coalesces calls', async () => {
      system.site.subscribe({ account: 'checkout' });
      const answers = await Promise.all(
        Array.from({ length: 10 }, () => system.api.call('POST', '/accounts/recurly/checkout/refresh')),
      );
      assert.ok(answers.every(({ access }) => access));
      assert.ok(system.simulator.requests.filter(({ path }) => path.includes('code-checkout')).length <= 4);
      assert.deepEqual(await system.eventTypes('checkout'), ['subscription.started', 'access.changed']);
    });
  });

  describe('under the key of another site', () => {
    it('stops syncing and answers 503 until the reimport, which tells the receivers and ends the old workflows', async () => {
      system.site.goLive();
      system.site.subscribe({ account: 'live', agoSeconds: 3600 });
      system.site.subscribe({ account: 'first-customer' });
      assert.match((await system.reconcile()).failures[0], /billhook reimport/);
      await until('answers stop', () =>
        system.access('checkout').then(
          () => false,
          ({ code }) => code === 'other_site',
        ),
      );

      assert.equal((await system.reconcile({}, '/reimport')).state, 'succeeded');
      assert.deepEqual([(await system.access('live')).access, (await system.access('checkout')).access], [true, false]);
      assert.equal((await system.list('/events', { account: 'checkout' }))[0].data.access, false);
      assert.deepEqual(await system.eventTypes('live'), []);
      assert.deepEqual(await system.eventTypes('first-customer'), ['subscription.started', 'access.changed']);
      await system.lifecycle(old.early.uuid).result();
    });
  });
});
