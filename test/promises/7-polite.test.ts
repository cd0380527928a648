import assert from 'node:assert/strict';
import { useActivities } from '../support/activities.js';

describe('promise 7: a renewal', () => {
  const worker = useActivities();

  it('is not fetched again for a notification that was received before the last fetch began', async () => {
    const { uuid } = worker.site.subscribe({ account: 'acme' });
    await worker.runImport();
    worker.site.takeNotifications();
    worker.site.renew(uuid);
    const sent = worker.site.takeNotifications();
    const [renewed, paid] = ['subscription.renewed', 'payment.succeeded'].map((type) =>
      sent.find((each) => each.type === type),
    );
    const early = await worker.route(paid);
    await worker.handle(renewed);

    worker.simulator.requests.length = 0;
    await worker.fetchAndCommit(early.subscriptions[0], early.key);
    assert.deepEqual([(await early.row()).state, worker.simulator.requests], ['done', []]);
    await worker.handle({ ...renewed, id: 'received-since' });
    assert.equal(worker.simulator.requests[0].path, '/subscriptions');
  });
});
