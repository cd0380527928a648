import assert from 'node:assert/strict';
import { commit } from '../../activities/subscriptions.js';
import { addEndpoint } from '../../src/store/endpoints.js';
import { listEvents } from '../../src/store/events.js';
import { deliveries } from '../../src/store/schema.js';
import { snapshot } from '../src/billing/samples.js';
import { freshStore } from '../support/store.js';

describe('promise 5: each observed change is recorded once, and delivered at least once under one id', () => {
  it('finds no difference when a commit is repeated, yet wakes the endpoints again', async () => {
    const store = await freshStore();
    const { db, sealer } = store;
    await addEndpoint(db, sealer, 'http://127.0.0.1:1', ['*']);
    const fetched = {
      account: sealer.toAccountRef('recurly', 'acme'),
      snapshot: snapshot({ createdAt: '2999-01-01T00:00:00Z' }),
      replacements: [],
    };
    const woken = [];
    const wakeEndpoints = async () => void woken.push(await db.$count(deliveries));
    const once = () => commit({ ...store, wakeEndpoints }, { provider: 'recurly', id: 'sub' }, fetched, []);

    await once();
    await once();
    assert.deepEqual(woken, [2, 2]);
    assert.equal((await listEvents(db, sealer, { limit: 10 })).data.length, 2);
  });
});
