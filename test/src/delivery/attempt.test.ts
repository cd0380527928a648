import assert from 'node:assert/strict';
import { eq } from 'drizzle-orm';
import { createDeliverer } from '../../../src/delivery/attempt.js';
import { startReceiver } from '../../../src/simulator/receiver.js';
import { until } from '../../../src/simulator/until.js';
import { addEndpoint } from '../../../src/store/endpoints.js';
import { publish } from '../../../src/store/events.js';
import { deliveries } from '../../../src/store/schema.js';
import { freshStore } from '../../support/store.js';

describe('an endpoint that hangs', () => {
  let hanging, healthy;
  before(async () => ([hanging, healthy] = [await startReceiver(), await startReceiver()]));
  after(() => Promise.all([hanging.close(), healthy.close()]));

  it('holds 20 requests and no more, delays no other endpoint, and loses no attempt by waiting its turn', async () => {
    const store = await freshStore({ firstDeliveryWaitMs: 5000 });
    const { db, sealer } = store;
    for (const receiver of [hanging, healthy])
      Object.assign(receiver, await addEndpoint(db, sealer, receiver.url, ['*']), { events: [] });
    const event = { type: 'access.changed', data: '{}' };
    await publish(db, sealer, Date.now(), { provider: 'recurly', account: 'acme' }, Array(23).fill(event));
    const deliveriesTo = ({ id }) => db.select().from(deliveries).where(eq(deliveries.endpoint, id));
    const deliver = createDeliverer(store);

    let release;
    let open = 0;
    const answer = new Promise((resolve) => (release = resolve));
    hanging.answer = () => (open++, answer);
    const turnedAway = [];
    const attempts = (await deliveriesTo(hanging)).map(({ id }) =>
      deliver(id).catch(({ code }) => turnedAway.push({ id, code })),
    );
    try {
      await until('each is sent or turned away', () => open + turnedAway.length === 23);
      assert.deepEqual([open, ...new Set(turnedAway.map(({ code }) => code))], [20, 'endpoint_busy']);
      assert.equal((await deliver((await deliveriesTo(healthy))[0].id)).state, 'delivered');
    } finally {
      release({ status: 204 });
      await Promise.all(attempts);
    }

    for (const { id } of turnedAway) await deliver(id);
    assert.deepEqual(
      (await deliveriesTo(hanging)).map(({ state, attempts }) => [state, attempts.length]),
      Array(23).fill(['delivered', 1]),
    );
  });
});
