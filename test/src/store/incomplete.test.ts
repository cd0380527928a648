import assert from 'node:assert/strict';
import { changeAccounts } from '../../../src/store/account-transaction.js';
import { listEvents } from '../../../src/store/events.js';
import { updateInstallation } from '../../../src/store/installation.js';
import { applyOverride, settleEnds } from '../../../src/store/overrides.js';
import { declareRestore } from '../../../src/store/restore.js';
import { listAccounts } from '../../../src/store/views.js';
import * as announce from '../../../src/delivery/announce.js';
import { useApi } from '../../support/api.js';
import { commit, freshStore } from '../../support/store.js';
import { DAY, policy, snapshot } from '../billing/samples.js';

const COMPLETE = { importedAt: new Date(), otherSite: null, announceDue: null, recoveringSince: null };
const INCOMPLETE = [
  ['during the import', 'recurly', { importedAt: null }],
  ['after a restore, until Recurly has been asked', 'recurly', { announceDue: 'all' }],
  ['after a restore, until the features file and the erasures are back', 'recurly', { recoveringSince: new Date() }],
  ["while the key is another site's", 'recurly', { otherSite: 'live' }],
  ["after a restore, until ReBate Pay's notifications are back", 'rebatepay', { recoveringSince: new Date() }],
];

for (const [when, provider, incomplete] of INCOMPLETE) {
  describe(`an account's events ${when}`, () => {
    const key = { provider, code: 'acme' };
    let store;
    const told = async () =>
      (await listEvents(store.db, store.sealer, { type: 'access.changed', limit: 100 })).data
        .map(({ data }) => `${data.access ? 'yes' : 'no'}${data.complete ? '' : ', incomplete'}`)
        .reverse();
    const override = (id, access, until = null) =>
      applyOverride(store, key, { id, set: { access, plan: 'pro', until, actor: 'a', reason: 'r' } });
    const subscription = (terms) => commit(store, 'acme', { ...snapshot(terms), provider });
    function letGrantLapse() {
      store.policy.clock.aheadMs = 2 * DAY;
      return settleEnds(store, key);
    }
    async function finish() {
      await updateInstallation(store.db, COMPLETE);
      await announce.sendWithheldDenials(store);
    }
    beforeEach(async () => {
      store = await freshStore({ policy: { ...policy, clock: { aheadMs: 0 } } });
      await override('grant', true, new Date(Date.now() + DAY).toISOString());
      await updateInstallation(store.db, incomplete);
    });

    it('never deny a customer whose grant lapses, and who turns out to have paid', async () => {
      await letGrantLapse();
      assert.deepEqual(await told(), ['yes']);
      assert.equal((await listAccounts(store.db, { limit: 1 })).data[0].access, true);
      await subscription();
      await finish();
      assert.deepEqual(await told(), ['yes', 'yes, incomplete']);
    });

    it('deny a customer who has not paid once, when the store is complete', async () => {
      await letGrantLapse();
      await announce.sendWithheldDenials(store);
      assert.deepEqual(await told(), ['yes']);
      await finish();
      await finish();
      assert.deepEqual(await told(), ['yes', 'no']);
      assert.equal((await listAccounts(store.db, { limit: 1 })).data[0].access, false);
    });

    it('deny nobody whatever the cause: a cleared grant, an expiry, an announcement or a backfill', async () => {
      await applyOverride(store, key, { id: 'clear', clear: {} });
      await subscription({ state: 'expired', expiresAt: '2999-01-01T00:00:00Z' });
      for (const change of [{ announce: 'always' }, { backfill: 'ep_1' }])
        await changeAccounts(store, provider, ['acme'], () => ({ changes: new Map([['acme', change]]) }));
      assert.deepEqual(await told(), ['yes']);
    });

    it('tell of a block at once', async () => {
      await override('block', false);
      assert.deepEqual(await told(), ['yes', 'no']);
    });
  });
}

describe('an installation without a key for Recurly', () => {
  it('has no import to wait for, and so tells at once that a grant has been cleared', async () => {
    const store = await freshStore();
    await updateInstallation(store.db, { importedAt: null, keyHealth: 'missing' });
    const key = { provider: 'recurly', code: 'acme' };
    await applyOverride(store, key, {
      id: '1',
      set: { access: true, plan: 'pro', until: null, actor: 'a', reason: 'r' },
    });
    await applyOverride(store, key, { id: '2', clear: {} });
    const [{ data }] = (await listEvents(store.db, store.sealer, { limit: 1 })).data;
    assert.deepEqual([data.access, data.complete], [false, true]);
  });
});

describe('the API while the store is incomplete', () => {
  const system = useApi();

  it('calls neither a grant nor the reply to a clear complete', async () => {
    const set = { access: true, plan: 'pro', until: null, actor: 'a', reason: 'r' };
    await applyOverride(system.store, { provider: 'rebatepay', code: 'granted' }, { id: 'grant', set });
    await declareRestore(system.store.db);
    const granted = await system.api.call('GET', '/accounts/rebatepay/granted/access');
    const cleared = await system.api.call('DELETE', '/accounts/rebatepay/other/override', {
      body: { actor: 'a', reason: 'r' },
    });
    assert.deepEqual([granted.access, granted.complete, cleared.complete], [true, false, false]);
  });
});
