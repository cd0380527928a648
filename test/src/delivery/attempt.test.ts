import assert from 'node:assert/strict';
import { eq, sql } from 'drizzle-orm';
import { createDeliverer } from '../../../src/delivery/attempt.js';
import { startReceiver } from '../../../src/dev/fake-providers/receiver.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { findDeliveries, reopenDeliveries } from '../../../src/store/deliveries.js';
import { addEndpoint, findEndpoint } from '../../../src/store/endpoints.js';
import { deliveries, events } from '../../../src/store/schema.js';
import { freshStore } from '../../support/store.js';

describe('an attempt at a delivery', () => {
  let store, receiver, endpoint, attempt, held;

  beforeEach(async () => {
    store = await freshStore();
    held = [];
    receiver = Object.assign(await startReceiver(), { answer: () => new Promise((answer) => held.push(answer)) });
    endpoint = await addEndpoint(store.db, store.sealer, receiver.url, ['*']);
    receiver.secret = endpoint.secret;
    attempt = createDeliverer({ ...store, firstDeliveryWaitMs: 5000 });
  });
  afterEach(() => {
    for (const answer of held) answer({ status: 204 });
    return receiver.close();
  });

  /** As 0.1.0 leaves one whose workflow is running. */
  async function pending(id, failures = 0, to = endpoint) {
    await store.db.insert(events).values({ id, type: 'any', provider: 'recurly', sealedBody: store.sealer.seal('{}') });
    await store.db
      .insert(deliveries)
      .values({ id, event: id, endpoint: to.id, state: 'pending', failures, nextAttemptAt: sql`now()` });
  }
  const stored = async (id) => (await store.db.select().from(deliveries).where(eq(deliveries.id, id)))[0];
  const isDisabled = async () => (await findEndpoint(store.db, store.sealer, endpoint.id)).disabled;

  async function answered(status, meanwhile) {
    const attempted = attempt('one');
    await until('the request has arrived', () => held.length > 0);
    const answer = held.pop();
    await meanwhile();
    answer({ status });
    return attempted;
  }
  const retry = (id) => () => reopenDeliveries(store.db, [id], 'key');

  for (const [which, failures, status] of [
    ['the last', 12, 500],
    ['one with hours to wait after it', 8, 500],
    ['one that is answered 410', 0, 410],
  ]) {
    it(`leaves a retry during ${which} its whole round, beginning now`, async () => {
      await pending('one', failures);
      const { state, waitMs } = await answered(status, retry('one'));
      assert.deepEqual([state, waitMs], ['pending', 1]);
      const after = await stored('one');
      assert.deepEqual(
        [after.state, after.failures, after.attempts.map((each) => each.status)],
        ['pending', 0, [status]],
      );
      assert.equal(await isDisabled(), false);
    });
  }

  it('does not disable the endpoint for a 410 to a request from before the retry of another delivery', async () => {
    await pending('one');
    await pending('other');
    assert.equal((await answered(410, retry('other'))).state, 'dead');
    assert.equal(await isDisabled(), false);
  });

  it('is delivered if it succeeds, retried meanwhile or not', async () => {
    await pending('one');
    await answered(204, retry('one'));
    assert.equal((await stored('one')).state, 'delivered');
  });

  it('does not undo a second copy of itself that succeeded first', async () => {
    await pending('one');
    await answered(500, () => answered(204, () => undefined));
    const [{ state, attempts }] = await findDeliveries(store.db, ['one']);
    assert.deepEqual([state, attempts.map(({ status }) => status)], ['delivered', [204, 500]]);
  });

  it('goes back to the queue, with no failure and no attempt used, when 20 requests are open to its endpoint', async () => {
    for (let n = 0; n <= 20; n++) await pending(`d${n}`, 3);
    const open = Array.from({ length: 20 }, (_, n) => attempt(`d${n}`));
    await until('they have arrived', () => held.length === 20);
    try {
      assert.equal((await attempt('d20')).state, 'queued');
      const { state, queued, failures, attempts } = await stored('d20');
      assert.deepEqual(
        { state, queued, failures, attempts },
        { state: 'pending', queued: true, failures: 3, attempts: [] },
      );

      const other = await addEndpoint(store.db, store.sealer, receiver.url, ['*']);
      Object.assign(receiver, { secret: other.secret, answer: () => ({ status: 204 }) });
      await pending('elsewhere', 0, other);
      assert.equal((await attempt('elsewhere')).state, 'delivered');
    } finally {
      // There is no Temporal here to start it on.
      await store.db.delete(deliveries).where(eq(deliveries.id, 'd20'));
      for (const answer of held) answer({ status: 204 });
      await Promise.all(open);
    }
  });
});
