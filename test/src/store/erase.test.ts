import assert from 'node:assert/strict';
import { obstacleTo } from '../../../src/store/account-rows.js';
import { eraseFromStore } from '../../../src/store/erase.js';
import { requestErasure } from '../../../src/store/erasures.js';
import { saveInvoices } from '../../../src/store/invoices.js';
import { applyOverride, settleEnds } from '../../../src/store/overrides.js';
import { declareRestore } from '../../../src/store/restore.js';
import { openDump } from '../../support/dump.js';
import { commit, freshStore, storeNotification, subscribe } from '../../support/store.js';
import { snapshot } from '../billing/samples.js';

describe('erasing an account from the store', () => {
  const code = 'ann@example.com';
  const key = { provider: 'recurly', code };
  let store, id;
  const erase = async (cause = 'operator') =>
    eraseFromStore(store, (await requestErasure(store, key, cause)).id, () => []);
  const holders = async () =>
    (await openDump(store)).filter((row) => row.includes(code)).map((row) => row.split(' ')[0]);
  beforeEach(async () => {
    store = await freshStore();
    id = await subscribe(store, code, { state: 'expired' });
  });

  it("takes a notification that holds the code only sealed, and leaves another provider's account of that code", async () => {
    const account = store.sealer.toAccountRef('recurly', code);
    await storeNotification(store, { state: 'failed', notification: { account } });
    assert.equal(await erase(), 'clearing');
    assert.deepEqual(await holders(), ['erasures']);

    await commit(store, code, { ...snapshot({ id: 'other' }), provider: 'rebatepay' });
    await erase();
    assert.ok((await holders()).includes('subscriptions'));
  });

  it('commits none of its subscriptions again, but the others beside them', async () => {
    await erase();
    assert.deepEqual((await commit(store, code, snapshot({ id }))).committed, []);
    await settleEnds(store, key);
    assert.deepEqual(await holders(), ['erasures']);
    const { committed } = await commit(store, code, snapshot({ id }), snapshot({ id: 'new' }));
    assert.deepEqual(
      committed.map(({ ref }) => ref.id),
      ['new'],
    );
  });

  it("counts an account as in use while another's live subscription rests on its notifications", async () => {
    await storeNotification(store, { account: code, subscriptions: [await subscribe(store, 'successor')] });
    assert.match(await obstacleTo(store.db, key), /has not ended/);
  });

  it("refuses an operator, and has the provider's request wait, while an override is in force", async () => {
    await applyOverride(store, key, { id: 'block', set: { access: false, until: null, actor: 'a', reason: 'r' } });
    assert.deepEqual([await erase(), await erase('provider'), await erase()], ['refused', 'waiting', 'waiting']);
    assert.ok((await holders()).includes('timeline'));
  });

  it("counts a parent as in use while it pays for another account's subscription", async () => {
    assert.equal(await obstacleTo(store.db, key), undefined);
    await subscribe(store, 'child');
    const invoice = { id: 'i', number: '9', account: code, subscriptionShortIds: ['short'], createdAt: new Date() };
    await saveInvoices(store, 'recurly', [invoice]);
    assert.match(await obstacleTo(store.db, key), /has not ended/);
  });

  it('waits for the recovery from a restore, which may bring a live subscription back', async () => {
    await declareRestore(store.db);
    await assert.rejects(erase(), { code: 'busy' });
    assert.ok((await holders()).includes('subscriptions'));
  });

  it('changes nothing while one of its notifications is pending', async () => {
    await storeNotification(store, { state: 'pending', account: code });
    await assert.rejects(erase(), { code: 'busy' });
    assert.ok((await holders()).includes('subscriptions'));
  });
});
