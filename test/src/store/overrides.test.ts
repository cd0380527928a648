import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { DAY } from '../../../src/billing/time.js';
import { prepareAccountRead } from '../../../src/store/accounts.js';
import { listEvents } from '../../../src/store/events.js';
import { applyCustomFeature, applyOverride, settleEnds } from '../../../src/store/overrides.js';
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
    const document = await prepareAccountRead(store)(key);
    assert.deepEqual([document.plans, document.seats, document.addOns], [['enterprise'], 10, addOns]);
  });

  it('that 0.1.0 stored gets from the migration what a new one would', async () => {
    const migration = new URL('../../../src/store/migrations/0007_features_and_dates.sql', import.meta.url);
    for (const terms of [enterprise, { ...enterprise, state: 'expired' }, { ...enterprise, quantity: 2 }, {}])
      await subscribe(store, 'acme', terms);
    await grant();
    await store.db.execute(`update billhook.accounts set override = (override::jsonb - 'quantity' - 'addOns')::json`);
    await store.db.execute(readFileSync(migration, 'utf8').split('--> statement-breakpoint').at(-1));
    const { override } = await prepareAccountRead(store)(key);
    assert.deepEqual([override.quantity, override.addOns], [12, [{ code: 'sso', quantity: 2 }]]);
  });

  describe('by the support token, or for more days', () => {
    const inDays = (days) => new Date(Date.now() + days * DAY).toISOString();
    const daysLeft = async () =>
      Math.round((Date.parse((await prepareAccountRead(store)(key)).override.until) - Date.now()) / DAY);
    const set = (until, more = {}) => ({ set: { access: true, plan: 'pro', until, actor: 'a', reason: 'r', ...more } });
    const bySupport = async (what) => refusalOf({ ...what, bySupport: true });
    const refusalOf = (what) =>
      change(what).then(
        () => undefined,
        (error) => `${error.code}: ${error.message}`,
      );
    const moreDays = (days) => ({ ...set(null, { forMs: days * DAY }), extend: true });

    it("may not block, last over 30 days, or replace or end a block or an admin's grant", async () => {
      assert.match(await bySupport(set(inDays(1), { access: false })), /may block/);
      for (const until of [null, inDays(31)]) assert.match(await bySupport(set(until)), /30 days/);
      for (const access of [false, true]) {
        await change(set(inDays(2), { access }));
        for (const what of [set(inDays(9)), { clear: {} }]) assert.match(await bySupport(what), /only an admin/);
        assert.equal(await daysLeft(), 2);
      }
    });

    it('does not end a block, even for an admin', async () => {
      await change(set(null, { access: false }));
      assert.match(await refusalOf(moreDays(3)), /^forbidden: .*has a block/);
      assert.equal((await prepareAccountRead(store)(key)).override.access, false);
    });

    it('may follow one of those that has lapsed, and end its own', async () => {
      await change(set(inDays(1), { access: false }));
      store.policy = { ...store.policy, clock: { aheadMs: 2 * DAY } };
      assert.deepEqual([await bySupport(set(inDays(30))), await bySupport({ clear: {} })], [undefined, undefined]);
      assert.equal((await prepareAccountRead(store)(key)).override, null);
    });

    it('never shortens the grant in force, and adds its days once', async () => {
      await bySupport(set(inDays(20)));
      await bySupport(set(inDays(3)));
      const more = (id, days) => bySupport({ ...moreDays(days), id });
      assert.deepEqual([await more('same', 7), await more('same', 7), await daysLeft()], [undefined, undefined, 27]);
      assert.match(await more('further', 4), /30 days/);

      await grant();
      await change(moreDays(3));
      assert.equal((await prepareAccountRead(store)(key)).override.until, null);
    });
  });

  it('shares one timer with the custom features, which is set for the next end of any', async () => {
    const clock = { aheadMs: 0 };
    store.policy = { ...store.policy, clock };
    const set = (name, days) =>
      applyCustomFeature(store, key, { name, set: { value: 5, forMs: days * DAY, actor: 'a', reason: 'r' } });
    await set('last', 3);
    await grant({ forMs: 2 * DAY });
    await set('first', 1);
    const waits = [];
    for (let lapsing; (lapsing = (await settleEnds(store, key)).lapsing); clock.aheadMs += lapsing.inMs)
      waits.push([lapsing.summary.replace(/ until.*/, ''), Math.round(lapsing.inMs / DAY)]);
    assert.deepEqual(waits, [
      ['Set first to 5', 1],
      ['Granted enterprise', 1],
      ['Set last to 5', 1],
    ]);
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
