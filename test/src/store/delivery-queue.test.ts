import assert from 'node:assert/strict';
import { inArray } from 'drizzle-orm';
import { MINUTE, SECOND } from '../../../src/billing/time.js';
import { dequeue, requeue, strandedDeliveries } from '../../../src/store/delivery-queue.js';
import { addEndpoint } from '../../../src/store/endpoints.js';
import { ago } from '../../../src/store/rows.js';
import { deliveries, events } from '../../../src/store/schema.js';
import { freshStore } from '../../support/store.js';

describe("an endpoint's queue", () => {
  let db, endpoint, other;
  const range = (from, to) => Array.from({ length: to - from }, (_, n) => `${endpoint}-${100 + from + n}`);
  const take = async (room = undefined) => (await dequeue(db, endpoint, room)).sort();
  const set = (ids, values) => db.update(deliveries).set(values).where(inArray(deliveries.id, ids));

  beforeEach(async () => {
    const store = await freshStore();
    const add = async () => (await addEndpoint(store.db, store.sealer, 'http://127.0.0.1:1', ['*'])).id;
    [db, endpoint, other] = [store.db, await add(), await add()];
    await db.insert(events).values({ id: 'event', type: 'any', provider: 'recurly', sealedBody: '' });
    const queued = { event: 'event', state: 'pending', queued: true, nextAttemptAt: ago(60 * MINUTE) };
    for (const to of [endpoint, other])
      await db
        .insert(deliveries)
        .values(Array.from({ length: 30 }, (_, n) => ({ ...queued, id: `${to}-${100 + n}`, endpoint: to })));
    assert.deepEqual(await take(), range(0, 10));
  });

  it('lets the oldest out as others end, and holds up no other endpoint', async () => {
    assert.deepEqual(await take(), []);
    assert.equal((await dequeue(db, other)).length, 10);
    await set(range(0, 3), { state: 'delivered' });
    assert.deepEqual(await take(), range(10, 13));
  });

  it('gives away the room of one that waits out a backoff, unless its retry would meet a request that hangs', async () => {
    await set(range(0, 2), { nextAttemptAt: ago(-10 * SECOND) });
    assert.deepEqual(await take({ aheadMs: 15 * SECOND }), []);
    assert.deepEqual(await take(), range(10, 12));
  });

  it('widens for an endpoint that keeps up', async () => {
    assert.deepEqual(await take({ atLeast: 2 }), range(10, 12));
  });

  it('lets background deliveries out last, and beside others only to a slow receiver', async () => {
    await set(range(10, 28), { background: true });
    await set(range(0, 10), { state: 'delivered' });
    assert.deepEqual(await take({ atLeast: 2 }), range(28, 30));
    assert.deepEqual(await take({ atLeast: 2, tookMs: 100 }), []);
    assert.deepEqual(await take({ atLeast: 2, tookMs: 9000 }), range(10, 12));
    assert.deepEqual(await take({ atLeast: 2, tookMs: 9000 }), []);
  });

  it('gives one that was sent back its old place', async () => {
    await requeue(db, range(4, 5));
    assert.deepEqual(await take(), range(4, 5));
  });

  it('is not blocked by lost workflows, and takes only those for stranded', async () => {
    await set(range(0, 10), { nextAttemptAt: ago(5 * MINUTE) });
    assert.deepEqual((await strandedDeliveries(db, endpoint, 2 * MINUTE)).sort(), range(0, 10));
    assert.deepEqual(await take(), range(10, 20));
  });
});
