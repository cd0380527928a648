import assert from 'node:assert/strict';
import { commitSnapshots } from '../../../../src/store/commit-snapshots.js';
import { readDetails } from '../../../../src/store/details.js';
import { updateInstallation } from '../../../../src/store/installation.js';
import { useActivities } from '../../../support/activities.js';
import { DAY } from './follow.js';

describe("an account's refresh, when webhooks were lost", () => {
  const worker = useActivities();
  beforeEach(async () => {
    await updateInstallation(worker.db, { importedAt: new Date() });
    worker.site.setClock(worker.site.now() - 100 * DAY);
  });
  const wait = (days) => worker.site.setClock(worker.site.now() + days * DAY);

  /** Returns each subscription's details, and the paths of the requests. */
  async function refresh(code = 'acme') {
    const { length } = worker.simulator.requests;
    const found = await worker.fetchAccount(code);
    await commitSnapshots(
      worker.store,
      'recurly',
      found.map((each) => ({ ...each, causes: [] })),
    );
    const paths = worker.simulator.requests.slice(length).map(({ path }) => path.split('?')[0]);
    return { details: await readDetails(worker.db, { provider: 'recurly', code }), paths };
  }
  const unpaid = async () => (await refresh()).details[0].unpaidInvoices.map(({ invoice }) => invoice);
  const invoiceLists = ({ paths }) => paths.filter((path) => /^\/subscriptions\/\w+\/invoices/.test(path)).length;

  function endUnpaid(order = {}) {
    const { uuid } = worker.site.subscribe({ account: 'acme', ...order });
    worker.site.renew(uuid, { declined: true });
    worker.site.failDunning(uuid);
    return uuid;
  }

  it('finds an overdue invoice behind the latest one, and a later fetch keeps it', async () => {
    const { uuid } = worker.site.subscribe({ account: 'acme' });
    await refresh();
    worker.site.renew(uuid, { declined: true });
    worker.site.renew(uuid, { declined: true });
    assert.deepEqual(await unpaid(), ['1002', '1003']);
    await worker.fetchAndCommit({ provider: 'recurly', id: uuid }, 'another');
    const [{ unpaidInvoices }] = await readDetails(worker.db, { provider: 'recurly', code: 'acme' });
    assert.equal(unpaidInvoices.length, 2);
  });

  it('finds an overdue manual invoice behind a paid renewal', async () => {
    const { uuid } = worker.site.subscribe({ account: 'acme' });
    await refresh();
    worker.site.setCollection(uuid, 'manual');
    worker.site.renew(uuid, { declined: true });
    worker.site.setCollection(uuid, 'automatic');
    worker.site.renew(uuid);
    assert.deepEqual(await unpaid(), ['1002']);
  });

  it('finds a payment that came after the end, and then its refund', async () => {
    const uuid = endUnpaid();
    assert.equal((await refresh()).details[0].paidAfterEnd, null);
    wait(1);
    worker.site.pay(uuid);
    assert.equal((await refresh()).details[0].paidAfterEnd?.invoice, '1002');
    wait(1);
    worker.site.refund(uuid);
    assert.equal((await refresh()).details[0].paidAfterEnd, null);
  });

  it('finds such a payment of a customer who has bought again', async () => {
    wait(90);
    const uuid = endUnpaid();
    wait(1);
    worker.site.pay(uuid);
    worker.site.subscribe({ account: 'acme' });
    assert.equal((await refresh()).details.find(({ id }) => id === uuid).paidAfterEnd?.invoice, '1002');
  });

  it('costs two requests after a checkout, even for a customer who left long ago, and three after a renewal', async () => {
    endUnpaid();
    const { uuid } = worker.site.subscribe({ account: 'acme' });
    await refresh('nobody');
    assert.equal((await refresh()).paths.length, 2);
    worker.site.renew(uuid);
    assert.equal((await refresh()).paths.length, 3);
  });

  it('lists the invoices of at most five running and five ended subscriptions', async () => {
    wait(90);
    for (let n = 0; n < 7; n++) {
      endUnpaid();
      worker.site.renew(worker.site.subscribe({ account: 'acme' }).uuid, { declined: true });
    }
    assert.equal(invoiceLists(await refresh()), 10);
  });
});
