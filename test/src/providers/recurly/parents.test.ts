import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { eq, sql } from 'drizzle-orm';
import { dropSubscriptions } from '../../../../src/store/drop-subscriptions.js';
import { addEndpoint } from '../../../../src/store/endpoints.js';
import { eraseFromStore } from '../../../../src/store/erase.js';
import { findErasure, finishErasure, requestErasure } from '../../../../src/store/erasures.js';
import { listEvents } from '../../../../src/store/events.js';
import { updateInstallation } from '../../../../src/store/installation.js';
import { saveInvoices } from '../../../../src/store/invoices.js';
import { readReport } from '../../../../src/store/reconciles.js';
import { erasures, invoices, subscriptions } from '../../../../src/store/schema.js';
import { search } from '../../../../src/store/search.js';
import { findSubscription } from '../../../../src/store/subscriptions.js';
import { useActivities } from '../../../support/activities.js';
import { openDump } from '../../../support/dump.js';

const MIGRATIONS = new URL('../../../../src/store/migrations/', import.meta.url);

describe("two children on their parent's past-due invoice", () => {
  const worker = useActivities();
  const parent = 'head\\1"office@example.com';
  let children, own, number;

  const refOf = ({ uuid }) => ({ provider: 'recurly', id: uuid });
  const sync = (subscription) => worker.fetchAndCommit(refOf(subscription), 'key');
  const stored = (subscription) => findSubscription(worker.db, refOf(subscription));
  const payerOf = async (subscription) => (await stored(subscription)).subscription.unpaid.payer;
  const events = async (filter) => (await listEvents(worker.db, worker.sealer, { limit: 100, ...filter })).data;
  const holders = async () => [
    ...new Set((await openDump(worker)).filter((row) => row.includes('office@')).map((row) => row.split(' ')[0])),
  ];
  async function endChildren() {
    for (const child of children) {
      worker.site.expire(child.uuid);
      await sync(child);
    }
  }
  async function erase(code, cause = 'operator') {
    const { id } = await requestErasure(worker.store, { provider: 'recurly', code }, cause);
    assert.equal(await eraseFromStore(worker.store, id, () => []), 'clearing');
    await finishErasure(worker.db, await findErasure(worker.db, id));
  }

  beforeEach(async () => {
    const { site } = worker;
    await worker.runImport();
    await updateInstallation(worker.db, { importedAt: new Date(), installedAt: new Date(0) });
    children = ['small', 'large'].map((account, n) =>
      site.subscribe({ account, billTo: parent, quantity: 1 + 23 * n }),
    );
    own = site.subscribe({ account: 'alone', declined: true });
    site.renewTogether(
      children.map(({ uuid }) => uuid),
      { declined: true },
    );
    number = String(children[0].invoices.at(-1).number);
    for (const each of [...children, own]) await sync(each);
  });

  it('name the payer in their documents, events and view, unlike an account that is invoiced itself', async () => {
    const expected = [
      ['alone', null],
      ['large', parent],
      ['small', parent],
    ];
    assert.deepEqual(await Promise.all([...children, own].map(payerOf)), [parent, parent, null]);
    const fell = await events({ type: 'subscription.past_due' });
    assert.deepEqual(fell.map(({ data }) => [data.account, data.subscription.unpaid.payer]).sort(), expected);
    const view = await worker.db.execute('select account, unpaid_payer from billhook.account_subscriptions order by 1');
    assert.deepEqual(view.rows.map(Object.values), expected);
  });

  it('keep naming the account that was invoiced after they move to another parent', async () => {
    worker.site.subscribe({ account: 'small', billTo: 'new-parent' });
    await sync(children[0]);
    assert.equal(await payerOf(children[0]), parent);
  });

  it("give Temporal no payer's code, and the timeline none either", async () => {
    const fetched = await worker.run('fetchSnapshot', refOf(children[0]), []);
    const outcome = await worker.run('commit', refOf(children[0]), fetched, []);
    const opened = JSON.stringify([fetched, outcome]).replace(/\bv1\.[\w-]{38,}/g, worker.sealer.open);
    assert.match(opened, new RegExp(`Invoice ${number} is past due`));
    assert.doesNotMatch(opened, /office@/);
    assert.deepEqual((await holders()).sort(), ['events', 'invoices', 'subscriptions']);
  });

  it("are found by the invoice's number, after the payer, which is also found by its code", async () => {
    const found = async (text) =>
      (await search(worker.db, text)).data.map(({ account, matched }) => [account, matched]);
    assert.deepEqual(
      await found(number),
      [parent, 'large', 'small'].map((account) => [account, 'invoice']),
    );
    assert.deepEqual(await found(String(own.invoices[0].number)), [['alone', 'invoice']]);
    assert.deepEqual(await found(parent), [[parent, 'account']]);
  });

  it('are no drift to a full comparison, and no news to another fetch', async () => {
    const before = await events();
    await sync(children[0]);
    await worker.sweep.subscriptions(await worker.sweep.chooseRange({ full: true }));
    assert.deepEqual([(await readReport(worker.db, 'run')).drift, await events()], [[], before]);
  });

  it('get their payer from the upgrade, which sends no event', async () => {
    const all = [...children, own];
    const [rows, before] = [await Promise.all(all.map(stored)), await events()];
    for (const { id, subscription } of rows) {
      const released = { ...subscription, unpaid: { ...subscription.unpaid, payer: undefined } };
      await worker.db.update(subscriptions).set({ subscription: released }).where(eq(subscriptions.id, id));
    }
    const file = readdirSync(MIGRATIONS).find((name) => name.endsWith('_unpaid_payer.sql'));
    const statements = readFileSync(new URL(file, MIGRATIONS), 'utf8').split('--> statement-breakpoint');
    await worker.db.execute(sql.raw(statements.find((each) => each.includes('UPDATE'))));
    assert.equal(JSON.stringify(await Promise.all(all.map(stored))), JSON.stringify(rows));
    for (const each of all) await sync(each);
    assert.deepEqual(await events(), before);
  });

  it('keep a parent that has come back since its erasure, when a restore repeats that erasure', async () => {
    const done = { cause: 'operator', state: 'done', erasedAt: new Date(Date.now() - 60_000) };
    await worker.db
      .insert(erasures)
      .values({ id: 'ers', provider: 'recurly', digest: worker.sealer.digest(parent), ...done });
    await erase(parent, 'late');
    assert.deepEqual(await Promise.all(children.map(payerOf)), [parent, parent]);
  });

  describe('lose the code of a parent that is erased', () => {
    it('from their past events, which stay', async () => {
      await endChildren();
      const before = JSON.stringify(await events({ account: 'small' }));
      assert.ok(before.includes('office@'));
      await erase(parent);
      assert.deepEqual(await holders(), []);
      const after = JSON.stringify(await events({ account: 'small' }));
      assert.equal(after, before.replaceAll(JSON.stringify(parent), 'null'));
    });

    it('from the undelivered events of a child that was erased first', async () => {
      await addEndpoint(worker.db, worker.sealer, 'https://app.example.com', ['subscription.*']);
      await endChildren();
      for (const code of ['small', 'large', parent]) await erase(code);
      assert.equal((await events({ type: 'subscription.expired' })).length, 2);
      assert.deepEqual(await holders(), []);
    });

    it('from the events of subscriptions that were dropped before', async () => {
      await dropSubscriptions(worker.store, 'recurly', await Promise.all(children.map(stored)));
      await erase(parent);
      assert.deepEqual(await holders(), []);
    });

    it('from the events of a site that billhook no longer follows', async () => {
      worker.site.goLive();
      await worker.sweep.chooseRange({ reimport: true });
      assert.equal(await worker.db.$count(invoices), 0);
      await erase(parent);
      assert.deepEqual(await holders(), []);
    });

    it('from their rows, when a restore brings back the time that they were past due', async () => {
      const digest = worker.sealer.digest(parent);
      const done = { cause: 'operator', state: 'done', erasedAt: new Date(Date.now() + 1000) };
      await worker.db.insert(erasures).values({ id: 'ers', provider: 'recurly', digest, ...done });
      await erase(parent, 'late');
      assert.deepEqual([await holders(), await payerOf(children[0])], [[], null]);
    });

    it('for good, even if a fetch from before the erasure is saved after it', async () => {
      const [child] = children;
      const fetched = await worker.run('fetchSnapshot', refOf(child), []);
      const read = await worker.db.select().from(invoices).where(eq(invoices.number, number));
      await endChildren();
      await erase(parent);
      await saveInvoices(worker.store, 'recurly', [{ ...read[0], subscription: child.uuid }]);
      await worker.run('commit', refOf(child), fetched, []);
      assert.deepEqual(await holders(), []);
    });
  });
});
