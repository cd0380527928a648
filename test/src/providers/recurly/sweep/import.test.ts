import assert from 'node:assert/strict';
import { eq } from 'drizzle-orm';
import { prepareAccountRead } from '../../../../../src/store/accounts.js';
import { listEvents } from '../../../../../src/store/events.js';
import { updateInstallation } from '../../../../../src/store/installation.js';
import { erasures, invoices, subscriptions } from '../../../../../src/store/schema.js';
import { search } from '../../../../../src/store/search.js';
import { sendWithheldDenials } from '../../../../../src/delivery/announce.js';
import { useActivities } from '../../../../support/activities.js';

const isList = ({ path, query }) => path === '/subscriptions' && query.sort;

describe('the import', () => {
  const worker = useActivities();
  const stored = async (code) =>
    (await prepareAccountRead(worker)({ provider: 'recurly', code })).subscriptions.map(({ status }) => status);
  const events = async () => (await listEvents(worker.db, worker.sealer, { limit: 100 })).data;

  beforeEach(() => updateInstallation(worker.db, { installedAt: new Date(Date.now() + 5000) }));

  it('stores the payers first, needs no Temporal, and resumes with the rest', async () => {
    const { site, simulator } = worker;
    site.expire(site.subscribe({ account: 'gone', agoSeconds: 900 }).uuid);
    site.pause(site.subscribe({ account: 'resting', agoSeconds: 600 }).uuid);
    site.subscribe({ account: 'payer' });

    simulator.intercept((request) => (isList(request) && !request.query.state ? { status: 502 } : undefined));
    await assert.rejects(worker.runImport(), /502/);
    assert.deepEqual([await stored('payer'), await stored('gone')], [['active'], []]);

    simulator.intercept(undefined);
    simulator.requests.length = 0;
    await worker.runImport();
    assert.deepEqual([await stored('gone'), await stored('resting'), await events()], [['expired'], ['paused'], []]);
    assert.deepEqual(
      simulator.requests.filter(isList).map(({ query }) => query.state),
      [undefined],
    );
  });

  it('takes a handful of requests for each page, and reads no invoice twice', async () => {
    for (let n = 0; n < 210; n++) worker.site.subscribe({ account: `payer-${n}`, agoSeconds: 900 - n });
    await worker.runImport();
    assert.equal(await worker.db.$count(subscriptions), 210);
    const byId = worker.simulator.requests.filter(({ query }) => query.ids);
    assert.deepEqual(
      byId.map(({ path, query }) => [path, query.ids.split(',').length]),
      [
        ['/invoices', 200],
        ['/invoices', 10],
      ],
    );
  });

  it('finishes in one attempt, although each request fails the first time', async () => {
    const { site, simulator } = worker;
    site.renew(site.subscribe({ account: 'debtor' }).uuid, { declined: true });
    const failed = new Set();
    simulator.intercept(({ path, query }) => {
      const request = JSON.stringify([path, query]);
      if (path === '/sites' || failed.has(request)) return undefined;
      return failed.add(request).size % 2 ? { status: 502 } : { cutOff: true };
    });
    await worker.runImport();
    assert.deepEqual([await stored('debtor'), failed.size > 4], [['past_due'], true]);
  });

  it('drops, when run again, what "Clear Test Data" has wiped', async () => {
    const { site } = worker;
    for (const account of ['wiped', 'back']) site.subscribe({ account });
    await worker.runImport();
    site.clearTestData();
    site.subscribe({ account: 'back' });

    await worker.runImport({ reimport: true });
    assert.deepEqual([await stored('wiped'), await stored('back')], [[], ['active']]);
    await updateInstallation(worker.db, { importedAt: new Date() });
    await sendWithheldDenials(worker.store);
    const told = (await events()).map(({ type, data }) => [type, data.account, data.access]);
    assert.deepEqual(told.sort(), [
      ['access.changed', 'back', true],
      ['access.changed', 'wiped', false],
    ]);
    assert.deepEqual(
      (await search(worker.db, '1001')).data.map(({ account }) => account),
      ['back'],
    );
  });

  it('is completed by a comparison, with no event and no workflow, where 0.1.0 stored less', async () => {
    const { site, db } = worker;
    site.expire(site.subscribe({ account: 'gone', agoSeconds: 900 }).uuid, { reason: 'nonpayment' });
    site.scheduleChange(site.subscribe({ account: 'payer', agoSeconds: 900 }).uuid, { quantity: 2 });
    await worker.runImport();
    for (const { id, snapshot, subscription } of await db.select().from(subscriptions)) {
      const terms = { ...snapshot.terms, endCause: undefined, pendingChange: undefined };
      const older = {
        snapshot: { ...snapshot, terms },
        subscription: { ...subscription, endCause: null, pendingChange: null },
      };
      await db.update(subscriptions).set(older).where(eq(subscriptions.id, id));
    }

    await updateInstallation(db, { importedAt: new Date() });
    await worker.sweep.subscriptions(await worker.sweep.chooseRange({ full: true }));
    const read = async (code) => (await prepareAccountRead(worker)({ provider: 'recurly', code })).subscriptions[0];
    assert.deepEqual(
      [(await read('gone')).endCause, (await read('payer')).pendingChange?.quantity, await events()],
      ['nonpayment', 2, []],
    );
  });

  it("brings back no erased account's invoices, except those by which it pays for a live subscription", async () => {
    const { site, db, sealer } = worker;
    for (const code of ['gone', 'parent'])
      await db.insert(erasures).values({
        id: code,
        provider: 'recurly',
        digest: sealer.digest(code),
        cause: 'operator',
        state: 'done',
        erasedAt: new Date(0),
      });
    site.charge('gone', { declined: true });
    const child = site.subscribe({ account: 'child', billTo: 'parent', agoSeconds: 900 });
    await worker.runImport();
    site.renew(child.uuid);
    await updateInstallation(db, { importedAt: new Date() });
    await worker.sweep.invoices(await worker.sweep.chooseRange());
    assert.deepEqual(
      (await db.select().from(invoices)).map(({ account }) => account),
      ['parent', 'parent'],
    );
  });

  it('drops nothing until the listing is complete', async () => {
    worker.site.subscribe({ account: 'wiped' });
    await worker.runImport();
    worker.site.clearTestData();
    worker.simulator.intercept((request) => (isList(request) && !request.query.state ? { status: 502 } : undefined));
    await assert.rejects(worker.runImport({ reimport: true }), /502/);
    assert.deepEqual(await stored('wiped'), ['active']);
  });
});
