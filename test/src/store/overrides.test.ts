import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { prepareAccountRead } from '../../../src/store/accounts.js';
import { listEvents } from '../../../src/store/events.js';
import { applyOverride } from '../../../src/store/overrides.js';
import { freshStore, subscribe } from '../../support/store.js';

describe('a grant', () => {
  const key = { provider: 'recurly', code: 'acme' };
  const addOns = [{ code: 'sso', quantity: 1 }];
  const enterprise = { plan: 'enterprise', quantity: 10, addOns };
  let store;
  const change = (what) => applyOverride(store, key, { id: randomUUID(), ...what });
  const grant = (more = {}) =>
    change({ set: { access: true, plan: 'enterprise', until: null, actor: 'support', reason: 'A ticket', ...more } });
  const seatsTold = async () =>
    (await listEvents(store.db, store.sealer, { type: 'access.changed', limit: 9 })).data
      .map(({ data }) => data.seats)
      .reverse();
  beforeEach(async () => (store = await freshStore()));

  it('gives an expired account the seats and add-ons that it last had', async () => {
    await subscribe(store, 'acme', { ...enterprise, state: 'expired' });
    await grant();
    const document = await prepareAccountRead(store.db)(key);
    assert.deepEqual([document.plans, document.seats, document.addOns], [['enterprise'], 10, addOns]);
  });

  it('sends access.changed only where it changes what the account has', async () => {
    await subscribe(store, 'acme', enterprise);
    await grant();
    await grant({ quantity: 5 });
    await grant({ quantity: 25 });
    await grant({ reason: 'More days' });
    await change({ clear: {} });
    assert.deepEqual(await seatsTold(), [10, 25, 10]);
  });
});
