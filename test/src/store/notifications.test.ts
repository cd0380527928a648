import assert from 'node:assert/strict';
import { saveResolution } from '../../../src/store/routing.js';
import { useActivities } from '../../support/activities.js';

describe('a notification for several subscriptions', () => {
  const worker = useActivities();

  it('is done only when the last has committed, also when it comes again', async () => {
    worker.site.subscribeTogether({ account: 'both', plans: ['pro', 'storage'] });
    const paid = worker.site.takeNotifications().find(({ type }) => type === 'charge_invoice.paid');
    await worker.runImport();

    for (let copy = 0; copy < 2; copy++) {
      const { subscriptions, key, row } = await worker.route(paid);
      const states = [];
      for (const ref of [subscriptions[0], subscriptions[0], subscriptions[1]]) {
        await worker.fetchAndCommit(ref, key);
        states.push((await row()).state);
      }
      assert.deepEqual(states, ['pending', 'pending', 'done']);
    }
  });

  it('does not wait, when it is routed again, for one that will no longer be signalled', async () => {
    const [, other] = worker.site.subscribeTogether({ account: 'both', plans: ['pro', 'storage'] });
    const paid = worker.site.takeNotifications().find(({ type }) => type === 'charge_invoice.paid');
    await worker.runImport();
    const { key, row } = await worker.route(paid);

    await saveResolution(worker.store, key, { account: 'both', subscriptions: [other.uuid], entries: [] });
    await worker.fetchAndCommit({ provider: 'recurly', id: other.uuid }, key);
    assert.equal((await row()).state, 'done');
  });
});
