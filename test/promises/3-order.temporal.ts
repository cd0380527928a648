import assert from 'node:assert/strict';
import fc from 'fast-check';
import { createRandom } from '../../src/dev/fake-providers/random.js';
import { liveOneStep } from '../../src/dev/fake-providers/recurly/live-one-step.js';
import { untilIdle } from '../support/histories.js';
import { holdNext, readsSubscription } from '../support/simulator.js';
import { useSystem } from '../support/system.js';

describe('promise 3: order does not matter', () => {
  const system = useSystem();

  it("ends in the simulator's state from any order, with any repeats", async () => {
    let lives = 0;
    const property = fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
      const random = createRandom(seed);
      const account = `life-${lives++}`;
      const { uuid } = system.site.subscribe({ account });
      const late = [];
      const answers = [];
      for (let step = 0; step < 4; step++) {
        liveOneStep(system.site, uuid, random);
        // Some arrive while the story goes on, and the rest after its end.
        const [now, later] = [[], []];
        for (const notification of system.site.takeNotifications()) (random() < 0.4 ? now : later).push(notification);
        answers.push(...(await system.recurly.sendAll(now, { random, repeat: 0.3, shuffle: true })).sent);
        late.push(...later);
      }
      answers.push(...(await system.recurly.sendAll(late, { random, repeat: 0.3, shuffle: true })).sent);
      assert.deepEqual(
        (await system.untilProcessed(answers)).filter(({ state }) => state !== 'done'),
        [],
      );
      await system.assertTrue(account);
    });
    await fc.assert(property, { seed: 2027, numRuns: 6, endOnFailure: true });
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
