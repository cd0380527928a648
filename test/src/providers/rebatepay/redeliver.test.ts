import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { MockActivityEnvironment } from '@temporalio/testing';
import { sql } from 'drizzle-orm';
import { DAY } from '../../../../src/billing/time.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { listen } from '../../../../src/runtime/listen.js';
import { redeliverDeadLetters } from '../../../../src/providers/rebatepay/redeliver.js';
import { startRebatePaySimulator } from '../../../../src/dev/fake-providers/rebatepay/simulator.js';
import { recordNotification } from '../../../../src/store/notifications.js';
import { redeliveries } from '../../../../src/store/schema.js';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { freshStore } from '../../../support/store.js';

describe("reconcile, with ReBate Pay's dead letters", () => {
  let store, simulator, failing, secret, received;
  beforeEach(async () => {
    [store, simulator, received] = [await freshStore(), await startRebatePaySimulator(), []];
    const server = createServer((request, response) => {
      received.push(request.url);
      response.writeHead(500).end();
    });
    failing = await listen(server, 'a port', 0, '127.0.0.1');
    secret = simulator.addEndpoint(`${failing.url}/billhook`, ['subscription.ended', 'refund.succeeded']).signingSecret;
  });
  afterEach(() => Promise.all([simulator.close(), failing.close()]));

  function reconcile(env = { REBATEPAY_WEBHOOK_SECRET: secret }) {
    const settings = parseSettings({ REBATEPAY_API_URL: simulator.url, REBATEPAY_API_KEY: simulator.apiKey, ...env });
    const info = { workflowExecution: { workflowId: 'reconcile', runId: crypto.randomUUID() } };
    return new MockActivityEnvironment(info, { logger: createLogger('error') }).run(
      redeliverDeadLetters,
      settings,
      store,
    );
  }
  const giveUpOn = (type, id = undefined) => simulator.deadLetter(simulator.notification(type, {}, { id }));
  const record = (id) =>
    recordNotification(store.db, `rebatepay:notification:${id}`, {
      provider: 'rebatepay',
      id,
      type: 'subscription.ended',
      receivedAt: new Date().toISOString(),
    });

  it("asks for billhook's own, and for no other endpoint's", async () => {
    simulator.addEndpoint(`${failing.url}/staging/webhooks/rebatepay`);
    for (const type of ['subscription.ended', 'refund.succeeded', 'usage.recorded']) giveUpOn(type);
    await reconcile();
    assert.deepEqual(received, ['/billhook', '/billhook']);
  });

  it('tells its own by the path, on a worker that has no signing secret', async () => {
    simulator.addEndpoint(`${failing.url}/webhooks/rebatepay`);
    giveUpOn('refund.succeeded');
    await reconcile({});
    assert.deepEqual(received, ['/webhooks/rebatepay']);
  });

  it('asks only for a missing event that decides access, where a delivery does not name its endpoint', async () => {
    simulator.addEndpoint(`${failing.url}/other`, ['usage.recorded']);
    await record('evt_here');
    const letters = [
      giveUpOn('subscription.ended'),
      giveUpOn('subscription.ended', 'evt_here'),
      giveUpOn('usage.recorded'),
    ];
    for (const letter of letters.flat()) delete letter.endpointId;
    await reconcile();
    assert.deepEqual(received, ['/billhook']);
  });

  async function reconcileAfter(days) {
    await store.db.execute(sql`update billhook.redeliveries set last_at = last_at - ${days * DAY}`);
    await reconcile();
  }
  async function reconcileForWeeks(weeks) {
    for (let week = 0; week < weeks; week++) for (const days of [7, 0]) await reconcileAfter(days);
  }

  it('waits between requests, and goes on until it has its own event', async () => {
    giveUpOn('subscription.ended', 'evt_lost');
    await reconcileForWeeks(9);
    await reconcileAfter(2);
    assert.equal(received.length, 9);
    await reconcileAfter(1);
    assert.equal(received.length, 10);
    await record('evt_lost');
    await reconcileForWeeks(1);
    assert.equal(received.length, 10);
  });

  it('does not ask again for an event that arrived, once its notification has been deleted', async () => {
    giveUpOn('refund.succeeded', 'evt_asked');
    await reconcile();
    giveUpOn('refund.succeeded', 'evt_unasked');
    for (const id of ['evt_asked', 'evt_unasked']) await record(id);
    await reconcile();
    await store.db.execute(sql`delete from billhook.notifications`);
    await reconcileForWeeks(1);
    assert.equal(received.length, 1);
  });

  it('forgets an event 90 days after ReBate Pay last listed it, and no sooner', async () => {
    const [gone] = giveUpOn('refund.succeeded', 'evt_gone');
    for (const id of ['evt_arrived', 'evt_missing']) giveUpOn('refund.succeeded', id);
    for (const id of ['evt_gone', 'evt_arrived']) await record(id);
    await reconcile();
    await store.db.execute(sql`delete from billhook.notifications`);
    simulator.deliveries.splice(simulator.deliveries.indexOf(gone), 1);

    async function eventsAfter(days) {
      await store.db.update(redeliveries).set({ listedAt: sql`listed_at - ${days} * interval '1 day'` });
      await reconcile();
      return (await store.db.select().from(redeliveries)).map(({ event }) => event).sort();
    }
    assert.deepEqual(await eventsAfter(89), ['evt_arrived', 'evt_gone', 'evt_missing']);
    assert.deepEqual(await eventsAfter(2), ['evt_arrived', 'evt_missing']);
    assert.deepEqual(await eventsAfter(900), ['evt_arrived', 'evt_missing']);
    assert.equal(received.length, 1);
  });

  for (const field of ['eventId', 'endpointId']) {
    it(`stops after seven requests where a delivery has no ${field}`, async () => {
      simulator.addEndpoint(`${failing.url}/other`, ['usage.recorded']);
      delete giveUpOn('subscription.ended')[0][field];
      await reconcileForWeeks(9);
      assert.equal(received.length, 7);
    });
  }

  it("fails, naming the setting, where the secret is no endpoint's", async () => {
    giveUpOn('subscription.ended');
    await assert.rejects(reconcile({ REBATEPAY_WEBHOOK_SECRET: 'whsec_of_another' }), /REBATEPAY_WEBHOOK_SECRET/);
    assert.deepEqual(received, []);
  });

  it('keeps the digits of ids that the list has as large numbers', async () => {
    await record('1790000000000000001');
    for (const id of [1790000000000000001n, 1790000000000000002n]) giveUpOn('subscription.ended', id)[0].eventId = id;
    await reconcile();
    assert.deepEqual(received, ['/billhook']);
  });
});
