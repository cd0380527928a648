import assert from 'node:assert/strict';
import { createClient } from '../../../src/sdk/client/index.js';
import { parseSettings } from '../../../src/server/config/index.js';
import { lookUp } from '../../../src/providers/rebatepay/look-up.js';
import { changeAccounts } from '../../../src/store/account-transaction.js';
import { listDeliveries } from '../../../src/store/deliveries.js';
import { addEndpoint } from '../../../src/store/endpoints.js';
import { eraseFromStore } from '../../../src/store/erase.js';
import {
  continueRestoredErasure,
  findErasure,
  finishErasure,
  requestErasure,
  restoreErasure,
} from '../../../src/store/erasures.js';
import { updateInstallation } from '../../../src/store/installation.js';
import { saveInvoices } from '../../../src/store/invoices.js';
import { recordNotification } from '../../../src/store/notifications.js';
import { applyCustomFeature, applyOverride } from '../../../src/store/overrides.js';
import { openRun, recordProgress } from '../../../src/store/reconciles.js';
import { claimSignedRequest } from '../../../src/store/repeats.js';
import { declareRestore } from '../../../src/store/restore.js';
import { saveResolution } from '../../../src/store/routing.js';
import { workflowIds } from '../../../workflows/messages.js';
import { startApi } from '../../support/api.js';
import { openDump } from '../../support/dump.js';
import { commit, sealedRebatePay, storeNotification, subscribe } from '../../support/store.js';
import { snapshot } from '../billing/samples.js';

describe('an erased account', () => {
  const code = 'ann@example.com';
  let system, store;
  beforeEach(async () => ({ store } = system = await startApi()));
  afterEach(() => system.stop());

  async function erase(provider = 'recurly') {
    const { id } = await requestErasure(store, { provider, code }, 'operator');
    assert.equal(await eraseFromStore(store, id, ({ notifications }) => notifications), 'clearing');
    const erasure = await findErasure(store.db, id);
    await finishErasure(store.db, erasure);
    return erasure;
  }
  const holders = async (text = code) =>
    (await openDump(store)).filter((row) => row.includes(text)).map((row) => row.split(' ')[0]);
  const access = (account = code) => system.api.call('GET', `/accounts/recurly/${account}/access`);

  describe('at Recurly', () => {
    let id;
    beforeEach(async () => (id = await subscribe(store, code, { state: 'expired' })));
    const entry = (account, subscription = null) => ({
      provider: 'recurly',
      account,
      subscription,
      type: 'payment.refunded',
      summary: 'Refund',
      cause: 'notification',
    });
    async function refund(resolution, key = undefined) {
      key ??= await storeNotification(store, { type: 'payment.refunded', state: 'pending' });
      return saveResolution(store, key, {
        account: code,
        subscriptions: [id],
        entries: [entry(code, id)],
        data: JSON.stringify({ account: code }),
        ...resolution,
      });
    }

    it('is not written by a refund that was looked up before the erasure, and saved after it', async () => {
      const { id: erasure } = await erase();
      const key = await storeNotification(store, { type: 'payment.refunded', state: 'pending' });
      await refund({}, key);
      assert.deepEqual(await holders(), []);
      const { state, workflows } = await findErasure(store.db, erasure);
      assert.deepEqual([state, workflows], ['clearing', [key]]);
    });

    it('has a late notification forwarded under one id however often it is routed, and never listed', async () => {
      await erase();
      await addEndpoint(store.db, store.sealer, 'https://app.example.com', ['recurly.*']);
      for (let times = 0; times < 2; times++) {
        await storeNotification(store, { id: 'late', type: 'payment.refunded', state: 'pending' });
        await refund({}, 'late');
      }
      const { data } = await listDeliveries(store.db, { limit: 9 });
      assert.deepEqual(
        data.map(({ type, account }) => [type, account]),
        [['recurly.payment.refunded', null]],
      );
      assert.deepEqual([await holders(), await system.list('/events')], [['events'], []]);
    });

    it("is left out of its parent's late payment, and out of a refund for its child's ended subscription", async () => {
      const child = await subscribe(store, 'child', { state: 'expired' });
      await erase();
      await refund({ account: 'parent', entries: [entry('parent'), entry(code)], data: '{}' });
      await refund({ subscriptions: [child], entries: [entry(code), entry('child', child)] });
      assert.deepEqual(await holders(), []);
      const refunded = (await openDump(store)).filter((row) => /^timeline .*"Refund"/.test(row));
      assert.deepEqual(
        refunded.map((row) => /"account":"(\w+)"/.exec(row)[1]),
        ['parent', 'child'],
      );
    });

    it('gets a new record from a notification that names a new subscription', async () => {
      await erase();
      await refund({ subscriptions: ['new'], entries: [entry(code, 'new')] });
      assert.deepEqual((await holders()).sort(), ['events', 'notifications', 'timeline']);
    });

    for (const [how, account] of Object.entries({ confirmed: code, 'only in its body': null })) {
      it(`is not written by a notification that has failed, whose account is ${how}`, async () => {
        await erase();
        const notification = { provider: 'recurly', account: store.sealer.toAccountRef('recurly', code) };
        const key = await storeNotification(store, { state: 'pending', notification });
        await refund({ account, subscriptions: [], entries: [], data: undefined, failure: 'Not found' }, key);
        assert.deepEqual(await holders(), []);
      });
    }

    it('is not written by a sweep, a drift report or a commit that had read it before the erasure', async () => {
      await erase();
      const invoice = { id: 'i', number: '9', account: code, subscriptionShortIds: ['short'], createdAt: new Date() };
      await saveInvoices(
        store,
        'recurly',
        [invoice, { ...invoice, subscription: id }],
        [entry(code), entry('parent', id)],
      );
      await openRun(store.db, 'run', false);
      await recordProgress(store, 'run', 'subscriptions', 1, [
        { subscription: id, account: code, stored: 'x', found: 'y' },
      ]);
      await changeAccounts(store, 'recurly', [code], () => ({ changes: new Map([[code, { announce: 'always' }]]) }));
      assert.deepEqual([await holders(), await holders(id)], [[], []]);
    });

    it('gives a new record no invoice from before the erasure', async () => {
      await erase();
      await commit(store, code, snapshot({ id: 'new' }));
      const invoice = (number, agoMs) => ({
        id: number,
        number,
        account: code,
        subscriptionShortIds: [],
        createdAt: new Date(Date.now() - agoMs),
      });
      await saveInvoices(store, 'recurly', [invoice('before', 60_000), invoice('after', -60_000)]);
      assert.deepEqual([await holders('"number":"before"'), await holders('"number":"after"')], [[], ['invoices']]);
    });

    it('keeps a sequence that never falls, through the erasure and into a new record', async () => {
      const before = await access();
      await erase();
      const erased = await access();
      await subscribe(store, code);
      assert.deepEqual(
        [erased.known, erased.sequence > before.sequence, (await access()).sequence > erased.sequence],
        [false, true, true],
      );
      assert.equal((await access('stranger')).sequence, 0);
    });

    it('is still refused by a client with a store, in an outage that follows the erasure', async () => {
      await commit(store, code, snapshot({ id, on: '01-11' }));
      const answers = new Map();
      const client = createClient({
        url: system.service.apiUrl,
        token: system.env.BILLHOOK_READ_TOKEN,
        maxAgeMs: 0,
        store: answers,
      });
      assert.equal((await client.access(code)).access, true);
      await commit(store, code, snapshot({ id, on: '01-12', state: 'expired' }));
      await erase();
      assert.equal((await client.access(code)).access, false);
      await system.stop();
      system.stop = () => undefined;
      const { access, stale } = await client.access(code);
      assert.deepEqual({ access, stale }, { access: false, stale: true });
    });

    it('is not looked up while the store is incomplete, which would put its code into Temporal', async () => {
      await erase();
      await declareRestore(store.db);
      await assert.rejects(access(), { code: 'incomplete' });
      // This test has no Temporal, so a look-up fails in another way.
      await assert.rejects(access('stranger'), { code: 'unavailable' });
    });

    it('is like an account that a restore has lost, whose sequence does not fall either', async () => {
      const { sequence } = await access();
      await declareRestore(store.db);
      const { sequence: ofLost } = await system.api.call('DELETE', '/accounts/recurly/lost/override', {
        body: { actor: 'a', reason: 'r' },
      });
      assert.ok(ofLost >= sequence);
    });
  });

  describe('that a restore has brought back', () => {
    const key = { provider: 'recurly', code };
    let id, record;
    const grant = (name) =>
      applyOverride(store, key, { id: name, set: { access: true, plan: 'pro', until: null, actor: 'a', reason: 'r' } });
    const setFeature = (name) =>
      applyCustomFeature(store, key, { name, set: { value: 5, actor: `By ${name}`, reason: 'r' } });
    const lastEvents = async () =>
      (await system.list('/events')).filter(({ type, data }) => type === 'account.erased' || data.access === false);
    async function eraseAgain() {
      await restoreErasure(store.db, record);
      await continueRestoredErasure(store, record.id, code);
      return eraseFromStore(store, record.id, () => []);
    }
    async function catchUp() {
      await updateInstallation(store.db, { announceDue: null, recoveringSince: null });
      return eraseFromStore(store, record.id, () => []);
    }
    beforeEach(async () => {
      await addEndpoint(store.db, store.sealer, 'https://app.example.com', ['*']);
      id = await subscribe(store, code);
      await grant('in the backup');
      await setFeature('from_the_backup');
      const { digest } = store.sealer;
      const sequence = (await access()).sequence + 1;
      const erasedAt = new Date(sequence).toISOString();
      record = {
        id: 'ers_1',
        provider: 'recurly',
        digest: digest(code),
        subscriptions: [digest(id)],
        erasedAt,
        sequence,
      };
      await declareRestore(store.db);
    });

    it('goes at once, and has its last events sent only when the store is complete', async () => {
      await eraseAgain();
      assert.deepEqual(
        [(await holders()).includes('subscriptions'), (await holders()).includes('accounts')],
        [false, false],
      );
      assert.deepEqual(await lastEvents(), []);
      assert.equal(await catchUp(), 'clearing');
      assert.deepEqual(
        (await lastEvents()).map(({ data }) => data.sequence),
        [record.sequence, record.sequence],
      );
    });

    it('has its erasure reported, and no denial, if the customer turns out to have come back', async () => {
      await eraseAgain();
      await subscribe(store, code);
      await catchUp();
      assert.equal((await access()).access, true);
      assert.deepEqual(
        (await lastEvents()).map(({ type, data }) => [type, data.sequence]),
        [['account.erased', record.sequence]],
      );
      assert.ok((await access()).sequence > record.sequence);
    });

    it('has its denial outrank whatever was said of it since the restore', async () => {
      await commit(store, code, snapshot({ id, quantity: 2, on: '01-11' }));
      const { sequence } = await access();
      await eraseAgain();
      await catchUp();
      const denial = (await lastEvents()).find(({ type }) => type === 'access.changed');
      assert.ok(denial.data.sequence > sequence && (await access()).sequence > sequence);
    });

    it('keeps a grant that was made since the restore', async () => {
      await grant('since the restore');
      await eraseAgain();
      await catchUp();
      const { override, subscriptions } = await access();
      assert.deepEqual([override?.access, subscriptions], [true, []]);
    });

    it('keeps a custom feature that was set since the restore, and none from the backup', async () => {
      await setFeature('newer');
      await eraseAgain();
      await catchUp();
      const { override, customFeatures } = await access();
      assert.deepEqual([override, customFeatures.map(({ name }) => name)], [null, ['newer']]);
      assert.deepEqual(new Set(await holders('By from_the_backup')), new Set(['events']));
    });

    it('is not kept known by a notification that has failed since the restore', async () => {
      await storeNotification(store, { account: code, state: 'failed' });
      await eraseAgain();
      await catchUp();
      assert.equal((await access()).known, false);
    });
  });

  describe('at ReBate Pay', () => {
    const email = 'private@example.com';
    const settings = parseSettings({});
    const ended = { ...snapshot({ id: 'sub_1', state: 'expired' }), provider: 'rebatepay' };

    /** By default, a body that names the subscription and no customer. */
    async function receive(type, signed = undefined, data = { subscriptionId: 'sub_1', email }) {
      const notification = sealedRebatePay(store, type, data, signed);
      const key = workflowIds.notification(notification);
      await recordNotification(store.db, key, notification);
      await saveResolution(
        store,
        key,
        await lookUp(settings, store, await claimSignedRequest(store.db, key, notification)),
      );
      return key;
    }

    it('takes with it a body that came before its subscription was known, and a repeat of that body', async () => {
      const signed = { at: 1, body: 'a digest' };
      const keys = [await receive('refund.requested', signed), await receive('refund.requested', signed)];
      await commit(store, code, ended);
      assert.deepEqual((await erase('rebatepay')).workflows.sort(), keys.sort());
      assert.deepEqual([await holders(email), await system.list('/events')], [[], []]);
    });

    it('keeps a failed notification only if it may be the one word of a new subscription', async () => {
      await commit(store, code, ended);
      await erase('rebatepay');
      const unusable = { subscriptionId: 'not an id', customerId: code };
      await receive('refund.requested', undefined, unusable);
      const signup = await receive('subscription.created', undefined, unusable);
      assert.deepEqual(
        (await system.list('/notifications')).map(({ id, state }) => [id, state]),
        [[signup, 'failed']],
      );
    });

    it('keeps no body that names only its subscription, and comes after the erasure', async () => {
      await commit(store, code, ended);
      await erase('rebatepay');
      for (const type of ['refund.requested', 'payment.succeeded']) await receive(type);
      assert.deepEqual([await holders(email), await holders('sub_1'), await system.list('/events')], [[], [], []]);
    });
  });
});
