import assert from 'node:assert/strict';
import { commit, fetchSnapshot } from '../../../../activities/subscriptions.js';
import { rebatePayNotification } from '../../../../src/dev/fake-providers/rebatepay/sender.js';
import { connect } from '../../../../src/providers/rebatepay/connect.js';
import { planImport } from '../../../../src/providers/rebatepay/import.js';
import { rebatePayGate } from '../../../../src/providers/rebatepay/webhook/gate.js';
import { resolveNotification } from '../../../../src/providers/resolve.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { addEndpoint } from '../../../../src/store/endpoints.js';
import { eraseFromStore } from '../../../../src/store/erase.js';
import { findErasure, finishErasure, requestErasure } from '../../../../src/store/erasures.js';
import { declareRestore } from '../../../../src/store/restore.js';
import { deliveries } from '../../../../src/store/schema.js';
import { watchForBacklog } from '../../../../src/temporal/backlog.js';
import { workflowIds } from '../../../../workflows/messages.js';
import { startApi } from '../../../support/api.js';
import { openDump } from '../../../support/dump.js';
import { operatorOf } from '../../cli/in-process.js';
import { pass, rebateSigned, WHSEC } from '../verify/samples.js';

describe("importing ReBate Pay's payers", () => {
  const settings = parseSettings({ REBATEPAY_WEBHOOK_SECRET: WHSEC });
  const row = { subscription: 'sub_1', customer: 'cus_1', plan: 'pro', status: 'active' };
  let system, store, deps;
  beforeEach(async () => {
    ({ store } = system = await startApi());
    const providers = { rebatepay: connect(settings, store) };
    deps = { ...store, providers, backlog: watchForBacklog(), observeCommit: () => undefined };
  });
  afterEach(() => system.stop());

  /** The steps of the notification's workflow, and then of its subscription's. */
  async function handle(notification) {
    const { toFetch, erasure } = await resolveNotification(deps, notification);
    const causes = [{ key: workflowIds.notification(notification), from: 'notification' }];
    for (const ref of toFetch.map((id) => ({ provider: 'rebatepay', id })))
      await commit(deps, ref, await fetchSnapshot(deps, ref, causes), causes);
    return erasure;
  }
  function webhook(type, data = {}) {
    const { body } = rebatePayNotification(type, { subscriptionId: 'sub_1', customerId: 'cus_1', ...data });
    return handle(pass(rebatePayGate(settings, store.sealer), body, rebateSigned(body)).notification);
  }
  const plan = async (changes = {}) => (await planImport(settings, store, [{ ...row, ...changes }]))[0];
  async function importRow(changes = {}) {
    const { outcome, notification } = await plan(changes);
    if (notification) await handle(notification);
    return outcome;
  }
  async function answer(code = 'cus_1') {
    const { plans, subscriptions } = await system.api.call('GET', `/accounts/rebatepay/${code}/access`);
    return [...plans, ...subscriptions.map(({ status }) => status)];
  }
  const eventTypes = async () => (await system.list('/events')).map(({ type }) => type).reverse();
  const holders = async (text) => (await openDump(store)).filter((each) => each.includes(text));
  async function erase() {
    const { id } = await requestErasure(store, { provider: 'rebatepay', code: 'cus_1' }, 'operator');
    assert.equal(await eraseFromStore(store, id, () => []), 'clearing');
    await finishErasure(store.db, await findErasure(store.db, id));
    return id;
  }

  for (const status of ['active', 'past_due', 'canceled']) {
    it(`lets in a payer who is ${status}, with only access.changed, which waits behind live events`, async () => {
      await addEndpoint(store.db, store.sealer, 'https://app.example.com', ['*']);
      assert.equal(await importRow({ status }), 'added');
      assert.deepEqual([await answer(), await eventTypes()], [['pro', status], ['access.changed']]);
      assert.deepEqual(await store.db.select({ background: deliveries.background }).from(deliveries), [
        { background: true },
      ]);
      const [{ summary }] = await system.list('/accounts/rebatepay/cus_1/timeline');
      assert.match(summary, /^Imported: /);
    });
  }

  it('does not count as a webhook in the status, where it would hide that none arrives', async () => {
    const lastHeard = async () => (await system.api.call('GET', '/status')).lastNotificationAt.rebatepay;
    await importRow();
    assert.equal(await lastHeard(), null);
    await webhook('subscription.ended');
    assert.ok(await lastHeard());
  });

  it('seals the customer and the plan for Temporal', async () => {
    const { notification } = await plan({ plan: 'price@1', customer: 'ann@example.com' });
    assert.doesNotMatch(JSON.stringify(notification), /@/);
  });

  it('changes nothing when it is run again, whatever has happened since', async () => {
    await importRow();
    await webhook('payment.failed');
    const before = await openDump(store);
    assert.deepEqual([await importRow(), await openDump(store)], ['unchanged', before]);
  });

  it('tells a row that has yet to take effect, and takes a row twice after an interruption', async () => {
    const [first, second] = [await plan(), await plan()];
    await resolveNotification(deps, first.notification);
    assert.equal((await plan()).outcome, 'pending');
    for (const { notification } of [second, first]) await handle(notification);
    assert.deepEqual([await answer(), await eventTypes()], [['pro', 'active'], ['access.changed']]);
  });

  it('takes each correction, even one back to an earlier row', async () => {
    await importRow();
    assert.equal(await importRow({ plan: 'max', status: 'canceled' }), 'corrected');
    assert.deepEqual(await answer(), ['max', 'canceled']);
    await importRow();
    assert.deepEqual(await answer(), ['pro', 'active']);
    await importRow({ customer: 'cus_2' });
    assert.deepEqual([await answer(), await answer('cus_2')], [[], ['pro', 'active']]);
  });

  it('keeps the plan through a renewal that names none, and ends with subscription.ended', async () => {
    await importRow();
    await webhook('billing_record.paid');
    assert.deepEqual(await answer(), ['pro', 'active']);
    await webhook('subscription.ended');
    assert.deepEqual(await answer(), ['expired']);
    const own = (await eventTypes()).filter((type) => type.startsWith('subscription.'));
    assert.deepEqual(own, ['subscription.renewed', 'subscription.expired']);
  });

  it('gives its plan to a subscription that a payment has started, and leaves the status to that payment', async () => {
    await webhook('payment.succeeded');
    assert.deepEqual([await importRow({ status: 'past_due' }), await answer()], ['completed', ['pro', 'active']]);
  });

  it('reports a payment that failed before the import, and still no start', async () => {
    await webhook('payment.failed');
    await importRow();
    assert.deepEqual(await eventTypes(), ['rebatepay.payment.failed', 'subscription.past_due', 'access.changed']);
  });

  it('leaves out a subscription that has ended', async () => {
    await webhook('subscription.ended');
    assert.deepEqual([await importRow(), await answer()], ['ended', ['expired']]);
  });

  it('takes no webhook for an imported row', async () => {
    await webhook('subscription.imported', row);
    assert.deepEqual(await answer(), []);
  });

  describe('with an erased customer', () => {
    it('erases the row, and brings back neither the customer nor the subscription', async () => {
      await importRow();
      await webhook('subscription.ended');
      await erase();
      for (const changes of [{}, { subscription: 'sub_2' }, { customer: 'cus_2' }])
        assert.equal(await importRow(changes), 'erased');
      assert.deepEqual([await holders('cus_'), await holders('sub_')], [[], []]);
    });

    it('drops a row that was checked before the erasure and is routed after it, with its history', async () => {
      const late = [await plan({ subscription: 'sub_2' }), await plan({ customer: 'cus_2' })];
      await webhook('subscription.ended');
      const erasure = await erase();
      for (const { notification } of late) assert.equal(await handle(notification), erasure);
      assert.deepEqual([await holders('cus_'), await holders('sub_')], [[], []]);
    });
  });

  describe('by the command, before it changes anything', () => {
    const file = (...lines) => ({ input: ['Subscription;Customer;Plan;Status', ...lines].join('\r\n') });
    const fails = (input, why) => operatorOf(system).fails('rebatepay import -', why, input);

    it('says in a dry run what each row would do', async () => {
      await webhook('subscription.ended');
      const many = Array.from(
        { length: 60 },
        (_, n) => `new_${n};cus_${n};pro;${['', 'Past due', 'CANCELLED'][n % 3]}`,
      );
      const input = file(...many, 'sub_1;cus_1;pro;active', many[0]);
      const before = await openDump(store);
      const { stdout, stderr } = await operatorOf(system).succeeds('rebatepay import - --dry-run', input);
      assert.deepEqual(stdout.split('\n'), [
        'Nothing was changed. It would import 60 of 61 subscriptions.',
        '  60  new',
        '  1   left out, because the subscription has ended (line 62)',
        '',
      ]);
      assert.match(stderr, /Ignoring 1 repeated row/);
      const json = await operatorOf(system).succeeds('rebatepay import - --dry-run --json', input);
      const statuses = JSON.parse(json.stdout).map(({ status }) => status);
      assert.deepEqual([statuses.slice(0, 3), await openDump(store)], [['active', 'past_due', 'canceled'], before]);
    });

    it('names the line of each mistake', () =>
      fails(
        file('sub_1;cus_1;pro;', 'sub 2;cus_2;pro;', 'sub_3;cus_3;pro;ended', 'sub_1;cus_1;max;'),
        /Line 3: subscription "sub 2" must be.*Line 4: status "ended" must be.*Line 5: sub_1 is also on line 2/s,
      ));

    it('takes no row as active because its status is under another name', async () => {
      for (const name of ['State', 'subscription_status'])
        await fails(
          { input: `subscription,customer,plan,${name}\nsub_1,cus_1,pro,expired` },
          new RegExp(`the column ${name} .* Rename it to status`, 'i'),
        );
      const input = 'subscription,customer,plan,state,status\nsub_1,cus_1,pro,Ohio,active';
      const { stderr } = await operatorOf(system).succeeds('rebatepay import - --dry-run', { input });
      assert.match(stderr, /Ignoring the column state/);
    });

    it('names a row that gives a known subscription to another customer', async () => {
      await webhook('payment.succeeded');
      await fails(file('sub_0;cus_0;pro;', 'sub_1;cus_2;pro;'), /Line 3: .* name another customer for sub_1/);
    });

    it('refuses a file with no rows, and a file that is not there', async () => {
      await fails(file(), /no rows under its header/);
      await operatorOf(system).fails('rebatepay import absent.csv', /There is no file absent\.csv/);
    });

    it('waits for the recovery from a restore', async () => {
      await declareRestore(store.db);
      await fails(file('sub_1;cus_1;pro;'), /The store was restored/);
    });
  });
});
