import assert from 'node:assert/strict';
import { until, useSystem } from '../support/system.js';

const isSweep = ({ path, query }) => path === '/subscriptions' && query.sort === 'updated_at';

describe('reconcile', () => {
  const old = {};
  const system = useSystem({
    imported: false,
    async prepare(simulator) {
      const { site } = simulator;
      // Expired ones fill the first page and start no workflow, which keeps this quick.
      for (let n = 0; n < 205; n++)
        site.subscribe({ account: `gone-${n}`, agoSeconds: 9000 - n, periodSeconds: 60, autoRenew: false });
      site.tick();
      for (const account of ['early', 'late', 'drifting']) old[account] = site.subscribe({ account });
      old.debtor = site.subscribe({ account: 'debtor', agoSeconds: 3600, declined: true });
      const lastSecond = Math.floor(Date.now() / 1000);
      await until('they all predate the installation', () => Date.now() / 1000 > lastSecond + 1);
      // The first page goes through, and then the list fails until a test lets it work.
      let pages = 0;
      simulator.intercept((request) => (isSweep(request) && pages++ > 0 ? { status: 500 } : undefined));
    },
  });

  describe('as the import', () => {
    it('shows its progress, says no only after asking Recurly, and resumes where it stopped', async () => {
      await until('the first page is in', async () => (await system.status()).import.reached);
      assert.deepEqual(
        [(await system.status()).import.subscriptions, (await system.status()).import.finishedAt],
        [200, null],
      );

      assert.equal((await system.access('early')).access, true);
      assert.equal((await system.access('stranger')).known, false);
      system.simulator.intercept(() => ({ status: 503 }));
      await assert.rejects(system.access('late'), /Recurly answered 503/);
      assert.equal((await system.access('early')).access, true);

      await system.service.stop();
      system.simulator.intercept(undefined);
      const asked = system.simulator.requests.length;
      await system.start();
      await until('it has finished', async () => (await system.status()).reconcile.lastGoodAt);
      assert.ok(system.simulator.requests.slice(asked).find(isSweep).query.begin_time);
      assert.equal((await system.list('/subscriptions')).length, 209);
    });

    it('is silent, and starts each live workflow on its deadline with no second fetch', async () => {
      for (const code of ['early', 'late', 'debtor', 'gone-0']) await system.assertTrue(code);
      assert.deepEqual(await system.list('/events'), []);
      assert.deepEqual(
        (await system.timeline('debtor')).map(({ type }) => type),
        ['subscription.imported'],
      );

      assert.match((await system.lifecycle(old.late.uuid).query('status')).wake.why, /^Period ends/);
      assert.ok(!system.simulator.requests.some(({ path, query }) => path === '/subscriptions' && query.ids));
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
      assert.deepEqual([driftCount, subscriptions], [1, 210]);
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
    it('stops syncing and answers 503 until the reimport, which tells the receivers what is gone', async () => {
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
    });
  });
});
