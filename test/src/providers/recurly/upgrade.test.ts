import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { eq, sql } from 'drizzle-orm';
import { evaluate } from '../../../../src/billing/evaluate.js';
import { listEvents } from '../../../../src/store/events.js';
import { updateInstallation } from '../../../../src/store/installation.js';
import { readReport } from '../../../../src/store/reconciles.js';
import { subscriptions } from '../../../../src/store/schema.js';
import { findSubscription } from '../../../../src/store/subscriptions.js';
import { useActivities } from '../../../support/activities.js';

const DAY = 86_400;
const migration = new URL('../../../../src/store/migrations/0010_scheduled_add_ons.sql', import.meta.url);

describe('the first reconcile after an upgrade from 0.2.0', () => {
  const worker = useActivities();
  const refOf = ({ uuid }) => ({ provider: 'recurly', id: uuid });
  const stored = (subscription) => findSubscription(worker.db, refOf(subscription));
  const events = async () => (await listEvents(worker.db, worker.sealer, { limit: 100 })).data.map(({ type }) => type);

  /** Nothing changes at Recurly in the week before the upgrade, so a list of recent changes would be empty. */
  function subscribe(account, order = {}) {
    worker.site.setClock(Math.floor(Date.now() / 1000) - 7 * DAY);
    return worker.site.subscribe({ account, ...order });
  }

  async function install() {
    await updateInstallation(worker.db, { installedAt: new Date(Date.now() + 5000) });
    await worker.runImport();
    await updateInstallation(worker.db, { importedAt: new Date(), comparedAllAt: new Date() });
  }

  async function storeAsReleased(subscription, alter) {
    const snapshot = alter((await stored(subscription)).snapshot);
    const answer = {
      ...evaluate(snapshot, worker.policy),
      pendingChange: snapshot.terms.pendingChange,
      appStore: undefined,
    };
    await worker.db
      .update(subscriptions)
      .set({ snapshot, subscription: answer, status: answer.status })
      .where(eq(subscriptions.id, subscription.uuid));
  }

  async function migrate() {
    for (const statement of readFileSync(migration, 'utf8').split('--> statement-breakpoint'))
      await worker.db.execute(sql.raw(statement));
  }

  async function reconcile(request) {
    const plan = await worker.sweep.chooseRange(request);
    await worker.sweep.invoices(plan);
    await worker.sweep.subscriptions(plan);
    return (await readReport(worker.db, 'run')).drift.map(({ account }) => account);
  }

  it('corrects what is owed, with no past_due', async () => {
    const { site } = worker;
    const boleto = subscribe('boleto', { paysBy: 'boleto' });
    site.failPayment(boleto.uuid);
    const partPaid = subscribe('part-paid', { declined: true });
    site.payPart(partPaid.uuid, { amount: 15 });
    site.failDunning(partPaid.uuid, { expire: false });
    const [net30, nowByCard] = ['net-30', 'now-by-card'].map((code) =>
      subscribe(code, { manual: true, declined: true }),
    );
    site.renew(net30.uuid);
    site.pay(net30.uuid, { only: 'latest' });
    site.setCollection(nowByCard.uuid, 'automatic');
    for (let month = 0; month < 13; month++) site.renew(nowByCard.uuid);
    // With no access, the fetch is confirmed by a second one, which must find the old invoice too.
    site.pause(nowByCard.uuid);
    subscribe('payer');

    const debtors = [boleto, net30, nowByCard, partPaid];
    async function assertOwed() {
      for (const debtor of debtors) {
        const { invoice, amount } = (await stored(debtor)).subscription.unpaid ?? {};
        assert.deepEqual({ invoice, amount }, site.unpaid(debtor.uuid), debtor.account.code);
      }
    }
    await install();
    await assertOwed();

    const withLatest = (change) => (snapshot) => ({ ...snapshot, invoices: snapshot.invoices.slice(-1).map(change) });
    await storeAsReleased(
      boleto,
      withLatest((it) => ({ ...it, standing: 'written_off', failed: { ...it.failed, by: 'hand' } })),
    );
    await storeAsReleased(
      partPaid,
      withLatest((it) => ({ ...it, balance: undefined })),
    );
    for (const each of [net30, nowByCard])
      await storeAsReleased(
        each,
        withLatest((it) => it),
      );
    await migrate();

    // A real run would signal each workflow, which then fetches and commits like this.
    assert.deepEqual(await reconcile({ dryRun: true }), ['boleto', 'net-30', 'now-by-card', 'part-paid']);
    const causes = [{ key: 'reconcile', from: 'reconcile' }];
    for (const ref of debtors.map(refOf))
      await worker.run('commit', ref, await worker.run('fetchSnapshot', ref, causes), causes);
    await assertOwed();
    assert.deepEqual(await events(), Array(4).fill('subscription.changed'));
  });

  it('learns the scheduled add-ons with no event, and serves the current ones until then', async () => {
    const addOns = [{ code: 'odd"],"periodEndsAt":}}', quantity: 2 }];
    const [changing, plain] = [subscribe('changing', { addOns }), subscribe('plain', { addOns })];
    worker.site.scheduleChange(changing.uuid, { addOns: [] });
    await install();
    await storeAsReleased(changing, ({ terms, ...snapshot }) => ({
      ...snapshot,
      terms: { ...terms, pendingChange: { ...terms.pendingChange, addOns: undefined } },
    }));

    await migrate();
    for (const { snapshot, subscription } of [await stored(changing), await stored(plain)])
      assert.equal(JSON.stringify(subscription), JSON.stringify(evaluate(snapshot, worker.policy)));
    assert.deepEqual((await stored(changing)).subscription.pendingChange.addOns, addOns);

    assert.deepEqual(await reconcile({}), []);
    assert.deepEqual([(await stored(changing)).subscription.pendingChange.addOns, await events()], [[], []]);
  });
});
