import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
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

  it('that 0.1.0 stored gets from the migration what a new one would', async () => {
    const migration = new URL('../../../src/store/migrations/0007_features_and_dates.sql', import.meta.url);
    for (const terms of [enterprise, { ...enterprise, state: 'expired' }, { ...enterprise, quantity: 2 }, {}])
      await subscribe(store, 'acme', terms);
    await grant();
    await store.db.execute(`update billhook.accounts set override = (override::jsonb - 'quantity' - 'addOns')::json`);
    await store.db.execute(readFileSync(migration, 'utf8').split('--> statement-breakpoint').at(-1));
    const { override } = await prepareAccountRead(store.db)(key);
    assert.deepEqual([override.quantity, override.addOns], [12, [{ code: 'sso', quantity: 2 }]]);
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
