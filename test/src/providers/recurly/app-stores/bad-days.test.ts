import assert from 'node:assert/strict';
import { workflowsOf } from '../../../../../src/jobs/erase.js';
import { recurly } from '../../../../../src/providers/recurly/index.js';
import { countRows, obstacleTo } from '../../../../../src/store/account-rows.js';
import { eraseFromStore } from '../../../../../src/store/erase.js';
import {
  continueRestoredErasure,
  findErasure,
  requestErasure,
  restoreErasure,
} from '../../../../../src/store/erasures.js';
import { readInstallation, updateInstallation } from '../../../../../src/store/installation.js';
import { readReport } from '../../../../../src/store/reconciles.js';
import { drift, notifications, subscriptions, timeline } from '../../../../../src/store/schema.js';
import { findSubscription } from '../../../../../src/store/subscriptions.js';
import { workflowIds } from '../../../../../workflows/messages.js';
import { commit } from '../../../../support/store.js';
import { DAY, useAppStores } from './worker.js';

describe('app stores on a bad day', () => {
  const { worker, install, deliver, handle, fetch, refresh, access, events } = useAppStores();
  const inApp = (order = {}) => worker.site.appStores.subscribe({ account: 'acme', agoSeconds: 3600, ...order });
  const take = (step, { uuid }) => worker.site.appStores.take(step, uuid);
  const told = async () =>
    (await events()).map(({ type, data }) => `${type} ${data.account} ${data.access ?? ''}`.trim());
  const compare = async (request) => worker.sweep.appStores(await worker.sweep.chooseRange(request));
  const drifted = async () => (
    await compare({ dryRun: true }),
    (await readReport(worker.db, 'run')).drift.map(({ account }) => account)
  );
  const acme = { provider: 'recurly', code: 'acme' };

  describe('a move whose webhook is late', () => {
    const kinds = {
      'the web': [
        () => worker.site.subscribe({ account: 'acme', agoSeconds: 3600 }),
        ({ uuid }) => worker.site.expire(uuid),
      ],
      'an app': [inApp, (bought) => take('expire', bought)],
    };
    for (const [from, to] of [
      ['the web', 'an app'],
      ['an app', 'the web'],
      ['an app', 'an app'],
    ]) {
      it(`leaves no gap from ${from} to ${to}, and waits while the lists are behind`, async () => {
        worker.site.appStores.setPlan('pro', 'pro');
        const [buy, end] = kinds[from];
        const old = buy();
        await install();
        worker.simulator.lists.lag();
        kinds[to][0]();
        end(old);
        const expired = worker.site.takeNotifications().at(-1);
        await assert.rejects(handle(expired), /list .* is incomplete/);
        worker.simulator.lists.catchUp();
        await handle(expired);
        const document = await access();
        assert.deepEqual([document.access, document.subscriptions.length], [true, 2]);
        assert.ok(!(await told()).includes('access.changed acme false'));
      });
    }
  });

  describe('the import', () => {
    it('is silent about old purchases, and denies one that has lapsed since the installation', async () => {
      inApp();
      take('fail', inApp({ account: 'lapsed' }));
      await updateInstallation(worker.db, { importedAt: new Date() });
      await worker.sweep.appStores({ ...(await worker.sweep.chooseRange({ full: true })), scope: 'import' });
      assert.deepEqual(
        [(await access()).access, await told()],
        [true, ['subscription.past_due lapsed', 'access.changed lapsed false']],
      );
    });

    it('resumes at the page that failed', async () => {
      worker.site.appStores.configure({ parameters: 'ignored' });
      for (let n = 0; n < 25; n++) inApp({ account: `payer-${n}` });
      const range = await worker.sweep.chooseRange();
      let next;
      worker.simulator.intercept(({ query }) => (query.cursor ? { status: 403 } : undefined));
      await assert.rejects(
        worker.sweep.appStores(range, undefined, (path) => (next = path)),
        /403/,
      );
      worker.simulator.intercept(undefined);
      worker.simulator.requests.length = 0;
      await worker.sweep.appStores(range, next);
      const lists = worker.simulator.requests.filter(({ path }) => path === '/external_subscriptions');
      assert.deepEqual([await worker.db.$count(subscriptions), lists.length], [25, 1]);
    });

    it('does not take a refused key for a site without App Management', async () => {
      const range = await worker.sweep.chooseRange();
      worker.simulator.intercept(() => ({ status: 403 }));
      await assert.rejects(worker.sweep.appStores(range), /refused the key/);
    });
  });

  it('keeps access for a customer who leaves the web for an app before the upgrade has read the app stores', async () => {
    const { uuid } = worker.site.subscribe({ account: 'acme', agoSeconds: 3600 });
    await install();
    await updateInstallation(worker.db, { appStoresDue: true, appStoresSince: new Date() });
    inApp();
    worker.site.expire(uuid);
    await fetch(uuid);
    assert.equal((await access()).access, true);
  });

  it('imports the app stores after an upgrade, and sends access.changed and no subscription.started', async () => {
    await updateInstallation(worker.db, { installedAt: new Date(Date.now() - 10 * DAY * 1000) });
    await install();
    inApp({ account: 'before-billhook', agoSeconds: 20 * DAY });
    inApp({ account: 'under-0.2.0', agoSeconds: 5 * DAY });
    inApp({ account: 'asked', agoSeconds: 5 * DAY });
    await updateInstallation(worker.db, { appStoresDue: true, appStoresSince: new Date() });
    const isDue = async () => (await readInstallation(worker.db)).appStoresDue;
    await refresh('asked');
    await compare({ dryRun: true });
    assert.equal(await isDue(), true);

    await compare();
    assert.deepEqual(
      [await isDue(), (await told()).sort()],
      [false, ['asked', 'before-billhook', 'under-0.2.0'].map((account) => `access.changed ${account} true`)],
    );
  });

  for (const settings of [
    {},
    { parameters: 'ignored' },
    { parameters: 'refused' },
    { parameters: 'ignored', defaultOrder: 'asc' },
  ]) {
    it(`finds a lost webhook's change in lists with ${JSON.stringify(settings)}`, async () => {
      worker.site.appStores.configure(settings);
      const all = Array.from({ length: 45 }, (_, n) => inApp({ account: `payer-${n}`, agoSeconds: 9000 - n }));
      await install();
      take('fail', all[22]);
      worker.site.appStores.move(all[3].uuid, 'heir');
      assert.deepEqual([await worker.db.$count(subscriptions), await drifted()], [45, ['heir', 'payer-22']]);
    });
  }

  describe('lists that are empty or behind', () => {
    it('take neither access nor the plan away', async () => {
      inApp({ test: true });
      await install();
      worker.simulator.lists.empty();
      await worker.runImport({ reimport: true });
      await refresh('acme');
      assert.deepEqual([(await access()).plans, await told()], [['pro'], []]);
    });

    it('do not end the comparison after a restore', async () => {
      inApp();
      await install();
      await updateInstallation(worker.db, { announceDue: 'all' });
      // The web's list is rightly empty.
      await worker.sweep.subscriptions(await worker.sweep.chooseRange());
      worker.simulator.lists.empty();
      await assert.rejects(compare(), /list of app-store subscriptions is incomplete/);
    });

    it('do not hide that a customer has resubscribed', async () => {
      const bought = inApp();
      take('expire', bought);
      await install();
      worker.simulator.lists.lag();
      take('resubscribe', bought);
      await refresh('acme');
      assert.equal((await access()).access, true);
    });
  });

  it('follows a subscription to another account, and no old read takes it back', async () => {
    worker.site.setClock(worker.site.now());
    const bought = inApp();
    take('renew', bought);
    await install();
    const { snapshot } = await findSubscription(worker.db, { provider: 'recurly', id: bought.uuid });
    take('extend', bought);
    await deliver();
    worker.simulator.lists.lag();
    worker.site.appStores.move(bought.uuid, 'heir');
    await fetch(bought.uuid);
    await refresh('acme');
    await commit(worker.store, 'acme', snapshot);

    assert.deepEqual([(await access()).access, (await access('heir')).access], [false, true]);
    assert.deepEqual((await told()).slice(-2).sort(), ['access.changed acme false', 'access.changed heir true']);
    const moves = (await worker.db.select().from(timeline)).filter(({ type }) => type === 'subscription.moved');
    assert.deepEqual(
      moves.map(({ account }) => account),
      ['acme', 'heir'],
    );
    assert.equal(await obstacleTo(worker.db, acme), undefined);
  });

  describe('the account that a subscription has left', () => {
    let bought;
    beforeEach(async () => {
      bought = inApp();
      await install();
      worker.site.appStores.move(bought.uuid, 'heir');
    });

    it("has no gap when the new account's refresh finds the move", async () => {
      worker.site.subscribe({ account: 'acme' });
      await refresh('heir');
      assert.deepEqual([(await access()).access, (await access('heir')).access], [true, true]);
      assert.ok(!(await told()).includes('access.changed acme false'));
    });

    it('has no gap when its replacement has left a third account, which has none either', async () => {
      const other = inApp({ account: 'third' });
      await refresh('third');
      worker.site.appStores.move(other.uuid, 'acme');
      worker.site.subscribe({ account: 'third' });
      await refresh('heir');
      for (const code of ['heir', 'acme', 'third']) assert.equal((await access(code)).access, true, code);
    });

    it("is erased with the subscription's histories, and the new account keeps the subscription", async () => {
      await fetch(bought.uuid);
      const { id } = await requestErasure(worker.store, acme, 'operator');
      await eraseFromStore(worker.store, id, workflowsOf);
      const { workflows, subscriptions: erased } = await findErasure(worker.db, id);
      assert.deepEqual(
        [workflows, erased, (await access('heir')).access],
        [[workflowIds.subscription({ provider: 'recurly', id: bought.uuid })], [], true],
      );
    });
  });

  describe('a lasting 5xx from App Management', () => {
    const breakAppManagement = () =>
      worker.simulator.intercept(({ path }) => (path.includes('/external_') ? { status: 500 } : undefined));
    const catchUp = (request = {}) => worker.run('catchUp', 'recurly', 'run', request);

    it("fails the run and keeps the cursor, but the web's lost webhooks are found", async () => {
      await install();
      const { cursor } = await readInstallation(worker.db);
      // A subscription that has ended needs no workflow.
      worker.site.expire(worker.site.subscribe({ account: 'acme' }).uuid);
      breakAppManagement();
      await assert.rejects(catchUp(), /answered 500/);
      assert.deepEqual([(await access()).known, (await readInstallation(worker.db)).cursor], [true, cursor]);
    });

    it('lets the import read the web, and finish only once the app stores have been read', async () => {
      worker.site.subscribe({ account: 'acme', agoSeconds: 3600 });
      inApp({ account: 'in-app' });
      const state = async () => [
        (await access()).access,
        (await access('in-app')).access,
        recurly.isComplete(await readInstallation(worker.db)),
      ];
      breakAppManagement();
      await assert.rejects(catchUp({ full: true }), /answered 500/);
      assert.deepEqual(await state(), [true, false, false]);
      worker.simulator.intercept(undefined);
      await catchUp({ full: true });
      assert.deepEqual(await state(), [true, true, true]);
    });

    it('does not keep a run from recognizing its site by a web subscription', async () => {
      worker.site.listSites({ own: true, others: 1 });
      worker.site.subscribe({ account: 'on-web', agoSeconds: 3600 });
      await install();
      inApp();
      await refresh('acme');
      breakAppManagement();
      assert.equal((await worker.sweep.chooseRange()).scope, 'changes');
    });
  });

  for (const [where, buy, end] of [
    [
      'on the web',
      (plan) => worker.site.subscribe({ account: 'acme', plan, agoSeconds: 3600 }),
      ({ uuid }) => worker.site.expire(uuid),
    ],
    ['in an app', (product) => inApp({ product }), (bought) => take('expire', bought)],
  ]) {
    it(`announces the loss of one of two old plans ${where}, although it was never imported`, async () => {
      const [kept, lost] = [buy('pro'), buy('team')];
      await updateInstallation(worker.db, { installedAt: new Date(Date.now() - 60_000) });
      const found = await worker.fetchAccount('acme');
      await commit(worker.store, 'acme', found.find(({ snapshot }) => snapshot.id === kept.uuid).snapshot);
      end(lost);
      await fetch(lost.uuid);
      assert.deepEqual(await told(), ['subscription.expired acme', 'access.changed acme true']);
    });
  }

  it('keeps its site when the store has only app-store subscriptions, and drops those that are wiped', async () => {
    worker.site.listSites({ own: true, others: 1 });
    inApp();
    await install();
    await compare();
    worker.site.clearTestData();
    await assert.rejects(compare(), /none of the store's subscriptions/);
    await worker.runImport({ reimport: true });
    assert.equal(await worker.db.$count(subscriptions), 0);
  });

  describe('a key that App Management starts to refuse', () => {
    beforeEach(async () => {
      inApp();
      take('expire', inApp({ account: 'former' }));
      inApp({ account: 'overdue', agoSeconds: 40 * DAY });
      await install();
      worker.site.appStores.configure({ refusesWith: 403 });
    });

    it('shows as one failed notification', async () => {
      await compare();
      await compare();
      const rows = await worker.db.select().from(notifications);
      assert.deepEqual(
        rows.map(({ state }) => state),
        ['failed'],
      );
      assert.match(rows[0].failure, /refuses to list app-store subscriptions/);
    });

    it('lets a reimport drop only the subscriptions whose paid time is over', async () => {
      await worker.runImport({ reimport: true });
      assert.deepEqual([(await access()).plans, (await access('overdue')).access], [['pro'], false]);
    });
  });

  it('looks for a move to an app on a site whose only purchase has no account yet', async () => {
    inApp({ account: null });
    const old = worker.site.subscribe({ account: 'acme', agoSeconds: 3600 });
    await install();
    inApp();
    worker.site.expire(old.uuid);
    await handle(worker.site.takeNotifications().at(-1));
    assert.equal((await access()).access, true);
  });

  describe('an account that was erased before billhook knew of its purchase', () => {
    let bought;
    beforeEach(async () => {
      worker.site.expire(worker.site.subscribe({ account: 'acme', agoSeconds: 3600 }).uuid);
      await install();
      bought = inApp({ agoSeconds: 40 * DAY });
      take('expire', bought);
      await eraseFromStore(worker.store, (await requestErasure(worker.store, acme, 'operator')).id, () => []);
    });

    for (const [name, find] of Object.entries({
      "the upgrade's import": async () => {
        await updateInstallation(worker.db, { appStoresDue: true, appStoresSince: new Date() });
        await compare();
      },
      'a comparison': () => compare({ full: true }),
      'a refresh': () => refresh('acme'),
      'a late webhook': () => worker.resolve(worker.site.takeNotifications().at(-1)),
    })) {
      it(`stays erased through ${name}`, async () => {
        await find();
        const { subscriptions, timeline, notifications } = await countRows(worker.store, acme);
        assert.deepEqual(
          [(await access()).known, subscriptions, timeline, notifications, await worker.db.$count(drift)],
          [false, 0, 0, 0, 0],
        );
      });
    }

    it('gets access again if the customer resubscribes', async () => {
      take('resubscribe', bought);
      await deliver();
      assert.equal((await access()).access, true);
    });
  });

  describe('an erased customer', () => {
    let bought, erasure;
    beforeEach(async () => {
      bought = inApp();
      take('expire', bought);
      await install();
      erasure = await requestErasure(worker.store, acme, 'operator');
      await eraseFromStore(worker.store, erasure.id, () => []);
    });

    it('stays erased where only a list shows the subscription live', async () => {
      worker.site.appStores.take('resubscribe', bought.uuid);
      worker.simulator.lists.lag();
      take('refund', bought);
      await refresh('acme');
      worker.simulator.lists.catchUp();
      await worker.runImport({ reimport: true });
      assert.equal((await access()).known, false);
    });

    for (const [name, find] of Object.entries({
      'a webhook': deliver,
      'a comparison': () => worker.runImport({ reimport: true }),
    })) {
      it(`who resubscribes is found by ${name}, although the store reuses the subscription`, async () => {
        take('resubscribe', bought);
        await find();
        assert.equal((await access()).access, true);
      });
    }

    it('who has resubscribed is not erased again after a restore', async () => {
      const erasedAt = new Date().toISOString();
      take('resubscribe', bought);
      await deliver();
      const subscriptions = [worker.sealer.digest(bought.uuid)];
      const { id, provider, digest } = erasure;
      await restoreErasure(worker.db, { id, provider, digest, subscriptions, erasedAt, sequence: Date.now() });
      await continueRestoredErasure(worker.store, id, 'acme');
      await eraseFromStore(worker.store, id, () => []);
      assert.equal((await access()).access, true);
    });
  });
});
