import assert from 'node:assert/strict';
import fc from 'fast-check';
import { untilIdle } from '../support/histories.js';
import { holdNext, readsSubscription } from '../support/simulator.js';
import { useSystem } from '../support/system.js';
import { liveInDisorder } from './disorder.js';

describe('promise 3: order does not matter', () => {
  const system = useSystem();

  it("ends in the simulator's state from any order, with any repeats", async () => {
    let lives = 0;
    const property = fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
      const account = `life-${lives++}`;
      const answers = [];
      for (const sends of liveInDisorder(system.site, account, seed))
        answers.push(...(await system.recurly.sendAll(sends)).sent);
      assert.deepEqual(
        (await system.untilProcessed(answers)).filter(({ state }) => state !== 'done'),
        [],
      );
      await system.assertTrue(account);
    });
    // 3-order.test.ts has more lives, without the workflows.
    await fc.assert(property, { seed: 2027, numRuns: 2, endOnFailure: true });
  });

  it('never lets a slow, old answer overwrite a newer one', async () => {
    const subscription = await system.subscribe({ account: 'slow' });
    system.site.renew(subscription.uuid, { declined: true });
    await system.notifyOnly('subscription.renewed');

    // Only the invoice changes, so nothing but the time of the fetch tells the two answers apart.
    const { held, release } = holdNext(system.simulator, ({ path }) => path === '/invoices');
    await system.lifecycle(subscription.uuid).signal('refresh');
    await held();
    system.site.pay(subscription.uuid);
    const refreshed = await system.api.call('POST', '/accounts/recurly/slow/refresh');
    assert.equal(refreshed.subscriptions[0].status, 'active');
    release();

    await untilIdle(system.lifecycle(subscription.uuid));
    await system.assertTrue('slow');
    assert.deepEqual((await system.eventTypes('slow')).slice(2), [
      'subscription.renewed',
      'subscription.past_due',
      'subscription.recovered',
    ]);
  });

  it('fetches again for a signal that arrives during a fetch', async () => {
    const subscription = await system.subscribe({ account: 'meanwhile' });
    const { held, release } = holdNext(system.simulator, readsSubscription(subscription));
    await system.lifecycle(subscription.uuid).signal('refresh');
    await held();
    system.site.cancel(subscription.uuid);
    await system.lifecycle(subscription.uuid).signal('cancel');
    release();
    assert.equal((await untilIdle(system.lifecycle(subscription.uuid))).subscription.status, 'canceled');
  });
});
