import assert from 'node:assert/strict';
import { listEvents } from '../../../../src/store/events.js';
import { readInstallation, updateInstallation } from '../../../../src/store/installation.js';
import { useActivities } from '../../../support/activities.js';

describe('which site a notification is from', () => {
  const worker = useActivities();
  const forwarded = async () =>
    (await listEvents(worker.db, worker.sealer, { limit: 100 })).data.filter(({ type }) => type.startsWith('recurly.'));
  const sent = (type) => worker.site.takeNotifications().find((each) => each.type === type);
  const fromSite = (siteId, { id, body }) => ({ id, body: JSON.stringify({ ...JSON.parse(body), site_id: siteId }) });
  const wrapped = (root, fields) => ({ id: root, body: JSON.stringify({ [`${root}_notification`]: fields }) });
  const invoiceOf = (code, number) =>
    wrapped('paid_charge_invoice', {
      account: { account_code: code },
      invoice: { invoice_number_prefix: '', invoice_number: number },
    });

  for (const type of ['account.created', 'subscription.created', 'payment.succeeded']) {
    it(`fails another site's ${type}, and forwards nothing`, async () => {
      worker.site.subscribe({ account: 'acme' });
      const { state, failure, account } = await worker.handle(fromSite('sandbox1', sent(type)));
      assert.deepEqual([state, account, await forwarded()], ['failed', null, []]);
      assert.match(failure, new RegExp(`from Recurly site sandbox1, and this store follows ${worker.site.id}`));
    });
  }

  it('fails an invoice whose number belongs to another account here', async () => {
    worker.site.subscribe({ account: 'live-customer', invoiceNumber: 1001 });
    const { state, failure, subscriptions } = await worker.handle(invoiceOf('tester', 1001));
    assert.deepEqual([state, subscriptions, await forwarded()], ['failed', [], []]);
    assert.match(failure, /Invoice 1001 of this site belongs to another account/);
  });

  for (const code of ['parent', 'child', 'CHILD']) {
    it(`takes a child's invoice that is billed to its parent, under the code ${code}`, async () => {
      const { uuid } = worker.site.subscribe({ account: 'child', billTo: 'parent', invoiceNumber: 1001 });
      const { state, subscriptions } = await worker.handle(invoiceOf(code, 1001));
      assert.deepEqual([state, subscriptions], ['done', [uuid]]);
    });
  }

  it('names no account where neither a site nor an object vouches for the body', async () => {
    const body = wrapped('expired_subscription', { account: { account_code: 'acme' }, subscription: { uuid: 'f00' } });
    assert.equal((await worker.handle(body)).state, 'failed');
    assert.deepEqual(
      (await forwarded()).map(({ data }) => data.account),
      [null],
    );
  });

  for (const list of [
    { own: true, others: 2 },
    { own: false, others: 0 },
  ]) {
    describe(`where Recurly lists ${list.own + list.others} sites for the key`, () => {
      beforeEach(() => worker.site.listSites(list));

      it('learns the site from the first notification whose object the key finds', async () => {
        worker.site.subscribe({ account: 'acme' });
        const created = sent('subscription.created');
        assert.equal((await worker.handle(created)).state, 'done');
        await worker.sweep.chooseRange();
        assert.equal((await readInstallation(worker.db)).siteId, worker.site.id);
        assert.equal((await worker.handle(fromSite('sandbox1', created))).state, 'failed');
      });

      it("notices that the key finds none of the store's subscriptions", async () => {
        worker.site.subscribe({ account: 'acme' });
        await worker.runImport();
        worker.site.goLive();
        await assert.rejects(worker.sweep.chooseRange(), /none of the store's subscriptions.*reimport/);
      });

      it('forgets a learned site that no subscription vouches for, as the key may have changed', async () => {
        await worker.runImport();
        await updateInstallation(worker.db, { siteId: 'sandbox1' });
        await worker.sweep.chooseRange();
        worker.site.subscribe({ account: 'acme' });
        assert.equal((await worker.handle(sent('subscription.created'))).state, 'done');
      });

      it('goes on with the site that it followed when the list had one', async () => {
        worker.site.listSites({ own: true, others: 0 });
        worker.site.subscribe({ account: 'acme' });
        await worker.runImport();
        worker.site.listSites(list);
        assert.equal((await worker.sweep.chooseRange()).scope, 'import');
      });
    });
  }
});
