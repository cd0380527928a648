import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { listEvents } from '../../../../src/store/events.js';
import { readInstallation, updateInstallation } from '../../../../src/store/installation.js';
import { readReport } from '../../../../src/store/reconciles.js';
import { subscriptions } from '../../../../src/store/schema.js';
import { findSubscription } from '../../../../src/store/subscriptions.js';
import { useActivities } from '../../../support/activities.js';

const DAY = 86_400;

describe("when Recurly's lists are empty or behind its GETs", () => {
  const worker = useActivities();
  const refOf = ({ uuid }) => ({ provider: 'recurly', id: uuid });
  const stored = async (subscription) => (await findSubscription(worker.db, refOf(subscription)))?.subscription;
  const events = async () => (await listEvents(worker.db, worker.sealer, { limit: 100 })).data;
  const sent = (type) => worker.site.takeNotifications().find((each) => each.type === type);
  const subscribe = (account = 'acme') => worker.site.subscribe({ account, agoSeconds: 3600 });
  const compareAfterRestore = async () => {
    await updateInstallation(worker.db, { announceDue: 'all' });
    await worker.sweep.subscriptions(await worker.sweep.chooseRange());
  };

  afterEach(() => (worker.policy.graceMs = null));

  async function finishImport() {
    await updateInstallation(worker.db, { installedAt: new Date(Date.now() + 5000) });
    await worker.runImport();
    await updateInstallation(worker.db, { importedAt: new Date() });
    worker.site.takeNotifications();
    worker.simulator.requests.length = 0;
  }

  /** What a subscription's workflow does when its timer fires. */
  async function wake(subscription) {
    const [ref, causes] = [refOf(subscription), [{ key: 'timer', from: 'timer' }]];
    await worker.run('commit', ref, await worker.run('fetchSnapshot', ref, causes), causes);
  }

  describe('a reimport', () => {
    it('keeps the payers that a GET finds', async () => {
      const payer = subscribe();
      await finishImport();
      worker.simulator.lists.empty();
      await worker.runImport({ reimport: true });
      assert.deepEqual([(await stored(payer))?.access, await events()], [true, []]);
    });

    it('does not take the site for another one on the word of the list of sites', async () => {
      subscribe();
      await finishImport();
      await updateInstallation(worker.db, { site: `${worker.site.id} (production)` });
      await worker.sweep.chooseRange();
      assert.equal((await readInstallation(worker.db)).otherSite, null);
    });

    for (const wipe of ['clearTestData', 'goLive']) {
      it(`reports what it drops after ${wipe}`, async () => {
        const wiped = subscribe();
        await finishImport();
        worker.site[wipe]();
        await worker.runImport({ reimport: true });
        const { drift } = await readReport(worker.db, 'run');
        assert.deepEqual(
          [await stored(wiped), drift.map(({ subscription }) => subscription)],
          [undefined, [wiped.uuid]],
        );
        assert.match(drift[0].found, /dropped/);
      });
    }
  });

  describe('a payer whom the lists still show as paused', () => {
    let payer;
    beforeEach(async () => {
      const { site, simulator } = worker;
      // Within one second, so that `updated_at` cannot tell which row is the older.
      site.setClock(site.now());
      payer = subscribe();
      site.pause(payer.uuid);
      const lagAgain = simulator.lists.lag();
      site.resume(payer.uuid);
      simulator.lists.catchUp();
      await finishImport();
      lagAgain();
    });

    for (const [name, read] of Object.entries({
      'a reimport': () => worker.runImport({ reimport: true }),
      'the comparison after a restore': compareAfterRestore,
      'a timer': () => wake(payer),
    })) {
      it(`keeps access through ${name}`, async () => {
        await read();
        assert.deepEqual([(await stored(payer)).access, await events()], [true, []]);
      });
    }

    it('keeps access through a refresh', async () => {
      const [{ snapshot }] = await worker.fetchAccount('acme');
      assert.equal(snapshot.terms.state, 'active');
    });

    it("is found as the replacement of the account's other subscription", async () => {
      await worker.db.delete(subscriptions);
      const old = subscribe();
      worker.site.expire(old.uuid);
      worker.site.pause(payer.uuid);
      worker.simulator.lists.lag();
      worker.site.resume(payer.uuid);
      const { replacements } = await worker.run('fetchSnapshot', refOf(old), []);
      assert.deepEqual(
        replacements.map(({ terms }) => terms.state),
        ['active'],
      );
    });
  });

  it('keeps a payer whose overdue invoice the lists still show as unpaid', async () => {
    worker.policy.graceMs = 1000;
    worker.site.setClock(Math.floor(Date.now() / 1000) - 10 * DAY);
    const payer = subscribe();
    await finishImport();
    worker.site.renew(payer.uuid, { declined: true });
    worker.simulator.lists.lag();
    worker.site.pay(payer.uuid);
    await wake(payer);
    assert.deepEqual([(await stored(payer)).status, (await stored(payer)).access], ['active', true]);
  });

  it('still sees a debt whose invoice no list shows', async () => {
    const debtor = subscribe();
    await finishImport();
    worker.site.renew(debtor.uuid, { declined: true });
    worker.simulator.lists.empty();
    await wake(debtor);
    assert.equal((await stored(debtor)).status, 'past_due');
  });

  it('does not finish the comparison after a restore on an empty list', async () => {
    subscribe();
    await finishImport();
    worker.simulator.lists.empty();
    await assert.rejects(compareAfterRestore(), /list .* is incomplete/);
  });

  describe('an expiry', () => {
    for (const fault of ['lag', 'empty']) {
      it(`waits for the list to show its replacement (${fault})`, async () => {
        const old = subscribe();
        await finishImport();
        worker.simulator.lists[fault]();
        const replacement = worker.site.subscribe({ account: 'acme' });
        worker.site.expire(old.uuid);
        const { key } = await worker.route(sent('subscription.expired'));
        const causes = [{ key, from: 'notification', signal: 'refresh', title: 'expired' }];
        await assert.rejects(worker.run('fetchSnapshot', refOf(old), causes), /list .* is incomplete/);

        worker.simulator.lists.catchUp();
        const { replacements } = await worker.run('fetchSnapshot', refOf(old), causes);
        assert.deepEqual(
          replacements.map(({ id }) => id),
          [replacement.uuid],
        );
      });

      it(`waits for no list where the account has no other subscription (${fault})`, async () => {
        const old = subscribe();
        await finishImport();
        worker.simulator.lists[fault]();
        worker.site.expire(old.uuid);
        await worker.handle(sent('subscription.expired'));
        assert.equal((await stored(old)).status, 'expired');
      });
    }
  });

  describe('a refresh', () => {
    const refresh = () => worker.fetchAccount('acme');

    it('reads by id the subscriptions that the list leaves out', async () => {
      const payer = subscribe();
      await finishImport();
      worker.simulator.lists.empty();
      worker.site.cancel(payer.uuid);
      assert.deepEqual(
        (await refresh()).map(({ snapshot }) => snapshot.terms.state),
        ['canceled'],
      );
    });

    it('fails rather than find nothing for a new payer', async () => {
      worker.simulator.lists.lag();
      subscribe();
      await assert.rejects(refresh(), /list .* is incomplete/);
    });
  });

  describe("a subscription's own notification", () => {
    it('is not answered by an older row of a batch', async () => {
      const payer = subscribe();
      await finishImport();
      worker.simulator.lists.lag();
      worker.site.change(payer.uuid, { quantity: 5 });
      await worker.handle(sent('subscription.updated'));
      assert.equal((await stored(payer)).quantity, 5);
    });

    it('is not answered by an older row that another fetch has just stored', async () => {
      const payer = subscribe();
      await finishImport();
      worker.simulator.lists.lag();
      worker.site.cancel(payer.uuid);
      const { key } = await worker.route(sent('subscription.canceled'), 100);
      await wake(payer);
      await worker.fetchAndCommit(refOf(payer), key);
      assert.equal((await stored(payer)).status, 'canceled');
    });

    it("is not answered by an older row of a backlog's page", async () => {
      const all = Array.from({ length: 12 }, (_, n) => worker.site.subscribe({ account: `a${n}`, agoSeconds: 3 }));
      await finishImport();
      worker.simulator.lists.lag();
      for (const { uuid } of all) worker.site.cancel(uuid);
      // The notifications have then waited long enough for a backlog, and were still received after the import.
      await sleep(1200);
      await Promise.all(worker.site.takeNotifications().map((each) => worker.handle(each, 1600)));
      assert.ok(worker.simulator.requests.some(({ query }) => query.sort));
      for (const each of all) assert.equal((await stored(each)).status, 'canceled');
    });
  });
});
