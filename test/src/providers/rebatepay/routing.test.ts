import assert from 'node:assert/strict';
import { route } from '../../../../activities/notifications.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { refileNotifications } from '../../../../src/jobs/upgrade/rebatepay.js';
import { connect } from '../../../../src/providers/rebatepay/connect.js';
import { rebatePayGate } from '../../../../src/providers/rebatepay/webhook/gate.js';
import { rebatePayNotification } from '../../../../src/dev/fake-providers/rebatepay/sender.js';
import { listEvents } from '../../../../src/store/events.js';
import { readTimeline } from '../../../../src/store/timeline.js';
import { watchForBacklog } from '../../../../src/temporal/backlog.js';
import { freshStore } from '../../../support/store.js';
import { NOW, pass, rebateSigned, WHSEC } from '../verify/samples.js';

describe('routing a ReBate Pay notification', () => {
  const settings = parseSettings({ REBATEPAY_WEBHOOK_SECRET: WHSEC });
  let store, rebatepay;
  beforeEach(async () => {
    store = await freshStore();
    rebatepay = connect(settings, store);
  });

  function admit(body, id = '', type = '', signedAt = NOW) {
    const headers = { ...rebateSigned(body, signedAt), 'x-rebatepay-event-id': id, 'x-rebatepay-event-type': type };
    return pass(rebatePayGate(settings, store.sealer), body, headers).notification;
  }
  const routeOne = (notification) =>
    route({ ...store, backlog: watchForBacklog(), providers: { rebatepay } }, notification);
  const send = (...request) => routeOne(admit(...request));
  const events = async () => (await listEvents(store.db, store.sealer, { limit: 100 })).data;
  const folded = async (id) => (await rebatepay.snapshots(id, []))[0];

  describe('whose id and type are only in its headers', () => {
    const bodyFor = (subscriptionId) => JSON.stringify({ data: { subscriptionId, customerId: 'cus_1', amount: 30 } });
    const body = bodyFor('sub_1');

    it('counts one signed request once, whatever ids and types it comes under', async () => {
      await Promise.all(['a', 'b', 'c'].map((id) => send(body, id, 'payment.succeeded')));
      await send(body, 'd', 'subscription.ended');
      const timeline = await readTimeline(store.db, { provider: 'rebatepay', code: 'cus_1' }, { limit: 100 });
      assert.deepEqual([(await events()).length, timeline.data.length], [1, 1]);
      assert.equal((await folded('sub_1')).snapshot.terms.state, 'active');
    });

    it('counts equal bodies that were signed at different times as two, even once their ids are swapped', async () => {
      const requests = [
        ['a', NOW],
        ['b', NOW + 1000],
        ['a', NOW + 1000],
        ['b', NOW],
      ];
      await Promise.all(requests.map(([id, at]) => send(body, id, 'payment.succeeded', at)));
      assert.equal((await events()).length, 2);
    });

    it("neither alters a notification nor loses another that is sent under the first one's id", async () => {
      await send(body, 'a', 'subscription.created');
      await send(bodyFor('sub_2'), 'a', 'subscription.created');
      await send(bodyFor('sub_2'), 'b', 'subscription.created');
      assert.equal((await events()).length, 2);
      assert.ok((await folded('sub_1')) && (await folded('sub_2')));
    });
  });

  describe('whose ids are large numbers', () => {
    const data = { subscriptionId: 1790000000000000011n, customerId: 1790000000000000021n, priceId: 10n ** 21n + 1n };
    const bodyWith = (id) => rebatePayNotification('billing_record.paid', data, { id }).body;

    it('keeps the digits of each', async () => {
      const ids = [1790000000000000001n, 1790000000000000002n];
      for (const id of ids) await send(bodyWith(id));
      assert.deepEqual((await events()).map(({ data }) => data.id).reverse(), ids);
      const { account, snapshot } = await folded('1790000000000000011');
      assert.deepEqual([account, snapshot.terms.plan], ['1790000000000000021', '1000000000000000000001']);
    });

    it('knows a repeat of what is stored under a rounded id from its neighbour, once upgraded', async () => {
      await routeOne({ ...admit(bodyWith(1790000000000000001n)), id: '1790000000000000000' });
      await refileNotifications({ ...store, settings });
      await send(bodyWith(1790000000000000001n));
      assert.equal((await events()).length, 1);
      assert.equal((await folded('1790000000000000011')).snapshot.cycle, '1790000000000000000');
      await send(bodyWith(1790000000000000002n));
      assert.equal((await events()).length, 2);
    });
  });
});
