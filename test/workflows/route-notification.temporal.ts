import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { findReceipts } from '../../src/store/notifications.js';
import { path } from '../support/path.js';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { operatorOf } from '../src/cli/in-process.js';
import { startSystem, until, useSystem } from '../support/system.js';

const flat = (id, fields) => ({
  id,
  body: JSON.stringify({ event_time: '2027-01-01T00:00:00Z', ...fields }),
});

describe('routeNotification', () => {
  const system = useSystem();
  const route = async (notification) => (await system.untilProcessed([await system.recurly.send(notification)]))[0];
  const routeRebatePay = async (...args) =>
    (await system.untilProcessed([await system.rebatePay.send(rebatePayNotification(...args))]))[0];
  const money = async (code, provider = 'recurly') =>
    (await system.timeline(code, provider))
      .filter(({ type }) => /^(payment|refund)\./.test(type))
      .map(({ type, amount }) => [type, amount]);

  for (const type of ['payment.failed', 'charge_invoice.past_due', 'dunning_event.created']) {
    it(`finds the subscription behind ${type}, though billhook did not know it`, async () => {
      const { uuid } = system.site.subscribe({ account: type });
      system.site.renew(uuid, { declined: true });
      assert.deepEqual((await system.notifyOnly(type))[0].subscriptions, [uuid]);
      assert.equal((await system.access(type)).subscriptions[0].status, 'past_due');
    });
  }

  it('signals each of the subscriptions on one invoice', async () => {
    system.site.subscribeTogether({ account: 'both', plans: ['pro', 'storage'] });
    await system.notifyOnly('charge_invoice.paid');
    await until('both show', async () => (await system.access('both')).plans.length === 2);
  });

  it("fetches a closed account's subscriptions again", async () => {
    await system.subscribe({ account: 'closed' });
    system.site.closeAccount('closed');
    await system.notifyOnly('account.closed');
    assert.equal((await system.access('closed')).subscriptions[0].status, 'canceled');
  });

  it('tells invoice 1023 from IE1023 in the wrapped shape', async () => {
    const [plain, irish] = ['', 'IE'].map((invoicePrefix) =>
      system.site.subscribe({ account: `vat-${invoicePrefix}`, invoicePrefix, invoiceNumber: 91023 }),
    );
    for (const [prefix, { uuid }] of [
      ['IE', irish],
      ['', plain],
    ]) {
      const body = JSON.stringify({
        paid_charge_invoice_notification: { invoice: { invoice_number_prefix: prefix, invoice_number: 91023 } },
      });
      assert.deepEqual((await route({ id: `vat${prefix}`, body })).subscriptions, [uuid]);
    }
  });

  it('puts a one-off payment, a refund and a chargeback on the timeline, and leaves access alone', async () => {
    const { uuid } = system.site.subscribe({ account: 'money' });
    system.site.refund(uuid);
    system.site.renew(uuid);
    system.site.chargeback(uuid);
    system.site.charge('money');
    await system.untilProcessed(
      (await system.recurly.sendAll(system.site.takeNotifications().filter(({ type }) => type.startsWith('payment.'))))
        .sent,
    );

    const lines = await money('money');
    assert.deepEqual(lines.map(([type, amount]) => `${type} ${Math.sign(amount)}`).sort(), [
      'payment.chargeback -1',
      'payment.refunded -1',
      ...Array(3).fill('payment.succeeded 1'),
    ]);
    assert.equal((await system.access('money')).access, true);
    const [{ data }] = await system.list('/events', { account: 'money', type: 'recurly.payment.succeeded' });
    assert.deepEqual([data.account, data.amount > 0, data.currency], ['money', true, 'USD']);
  });

  it('records and forwards any other type without asking Recurly', async () => {
    const asked = system.simulator.requests.length;
    const { state } = await route(flat('other', { id: 'card1', object_type: 'gift_card', event_type: 'never_seen' }));
    const [{ data }] = await system.list('/events', { type: 'recurly.gift_card.never_seen' });
    assert.deepEqual([state, data.objectId, system.simulator.requests.length], ['done', 'card1', asked]);
  });

  it('keeps a notification whose object stays missing, and replays it without forwarding it twice', async () => {
    const body = JSON.stringify({
      new_charge_invoice_notification: { invoice: { invoice_number_prefix: '', invoice_number: 70001 } },
    });
    const { id, state, failure } = await route({ id: 'early', body });
    assert.deepEqual([state, failure], ['failed', 'Recurly has no invoice 70001.']);
    assert.deepEqual(
      (await system.list('/notifications', { state: 'failed' })).map((each) => each.id),
      [id],
    );

    system.site.subscribe({ account: 'replayed', invoiceNumber: 70001 });
    await system.api.call('POST', path`/notifications/${id}/replay`);
    await until('it is done', async () => (await system.api.call('GET', path`/notifications/${id}`)).state === 'done');
    await system.assertTrue('replayed');
    assert.equal((await system.list('/events', { type: 'recurly.charge_invoice.created' })).length, 1);
  });

  it('stops counting a failure that an operator dismisses, and keeps its reason', async () => {
    const { id } = await route(flat('nameless', { object_type: 'payment', event_type: 'failed' }));
    const { state, failure } = await system.api.call('POST', path`/notifications/${id}/dismiss`);
    assert.deepEqual(
      [state, failure, (await system.status()).failures.notifications],
      ['done', 'The body names no transaction.', 0],
    );
  });

  it('waits out a revoked key, and shows it in the status', async () => {
    system.site.takeNotifications();
    system.site.subscribe({ account: 'revoked' });
    system.simulator.intercept(() => ({ status: 401 }));
    const routed = system.notifyOnly('subscription.created');
    await until('the status says so', async () => {
      const { recurly, pending } = await system.status();
      return recurly.key === 'refused' && pending.notifications === 1 && pending.oldestAt;
    });
    system.simulator.intercept(undefined);
    assert.equal((await routed)[0].state, 'done');
  });

  it("folds ReBate Pay's notifications whatever their order, and records what is not part of the fold", async () => {
    const data = { subscriptionId: 'sub_1', customerId: 'cus_1', priceId: 'pro' };
    const at = (day) => ({ createdAt: `2026-01-0${day}T00:00:00Z` });
    await routeRebatePay('refund.succeeded', { subscriptionId: 'sub_1', amount: 5 }, at(4));
    await routeRebatePay('payment.failed', { subscriptionId: 'sub_1' }, at(2));
    await routeRebatePay('subscription.created', data, at(1));
    await routeRebatePay('payment.succeeded', { customerId: 'cus_1', amount: 12.5, currency: 'eur' }, at(3));

    const { plans, subscriptions } = await system.access('cus_1', 'rebatepay');
    assert.deepEqual([plans, subscriptions[0].status, subscriptions[0].confirmed], [['pro'], 'past_due', false]);
    assert.deepEqual(await money('cus_1', 'rebatepay'), [
      ['payment.failed', null],
      ['payment.succeeded', 12.5],
      ['refund.succeeded', 5],
    ]);
    const [forwarded] = await system.list('/events', { type: 'rebatepay.subscription.created' });
    assert.deepEqual(forwarded.data.data, data);
  });

  it('fails and lists a ReBate Pay body whose fields are elsewhere, until the settings say where', async () => {
    const { succeeds, json } = operatorOf(system);
    await routeRebatePay('subscription.created', { customerId: 'cus_9', object: { id: 'sub_9', customer: 'cus_9' } });
    assert.match(
      (await succeeds('notifications --state failed')).stdout,
      /cus_9 +failed +.*REBATEPAY_FIELD_SUBSCRIPTION/,
    );
    assert.match((await json('status', 1)).attention.join(), /1 notification failed/);

    const noSubscription = await routeRebatePay('subscription.created', { object: { id: 'sub_2', customer: 'cus_2' } });
    const noCustomer = await routeRebatePay('subscription.created', {
      subscriptionId: 'sub_3',
      object: { id: 'sub_3', customer: 'cus_2' },
    });
    assert.match(noSubscription.failure, /REBATEPAY_FIELD_SUBSCRIPTION/);
    assert.match(noCustomer.failure, /REBATEPAY_FIELD_CUSTOMER/);

    await system.restart({
      REBATEPAY_FIELD_SUBSCRIPTION: 'data.object.id',
      REBATEPAY_FIELD_CUSTOMER: 'data.object.customer',
    });
    // The API replays the newest two, and the command the one that is left.
    assert.equal((await system.api.call('POST', '/notifications/replay', { query: { limit: 2 } })).data.length, 2);
    await until('both show', async () => (await system.access('cus_2', 'rebatepay')).subscriptions.length === 2);

    assert.deepEqual(
      (await json('replay --failed --dry-run')).map(({ outcome }) => outcome),
      ['dry_run'],
    );
    assert.equal((await system.status()).failures.notifications, 1);
    await succeeds('replay --failed');
    await until('the customer has access', async () => (await system.access('cus_9', 'rebatepay')).access);
    assert.equal((await system.status()).failures.notifications, 0);
  });

  it('dates a notification that waited for a worker from when Temporal took it, so earlier reads can answer it', async () => {
    await system.restart({}, ['ingress']);
    const sent = await system.recurly.send(flat('waited', { object_type: 'item', event_type: 'created', id: 'i' }));
    await sleep(3000);
    await system.restart();
    const [{ id }] = await system.untilProcessed([sent]);

    const { events } = await system.client.workflow.getHandle(id).fetchHistory();
    const [takenAt, , firstTaskAt] = events.map(({ eventTime: at }) => Number(at.seconds) * 1000 + at.nanos / 1e6);
    const [{ receivedBy }] = await findReceipts(system.service.backend.db, [id]);
    assert.ok(takenAt <= receivedBy && receivedBy < firstTaskAt, [takenAt, receivedBy, firstTaskAt].join(' '));
  });
});

describe('without RECURLY_API_KEY', () => {
  it('verifies, records and forwards, but guesses no state', async () => {
    const system = await startSystem({ env: { RECURLY_API_KEY: '' } });
    try {
      const { uuid } = await system.subscribe({ account: 'keyless' });
      const [{ type, data }] = await system.list('/events');
      assert.deepEqual([type, data.subscriptions], ['recurly.subscription.created', [uuid]]);
      await assert.rejects(system.access('keyless'), /RECURLY_API_KEY/);
      await assert.rejects(system.api.call('POST', '/accounts/recurly/keyless/refresh'), /RECURLY_API_KEY/);
      assert.deepEqual([await system.list('/subscriptions'), system.simulator.requests], [[], []]);

      await system.api.call('PUT', '/accounts/recurly/keyless/override', {
        body: { access: true, plan: 'pro', actor: 'a', reason: 'r' },
      });
      assert.equal((await system.access('keyless')).access, true);
    } finally {
      await system.stop();
    }
  });
});
