import assert from 'node:assert/strict';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { startRebatePaySimulator } from '../../src/dev/fake-providers/rebatepay/simulator.js';
import { startSystem, until } from '../support/system.js';

describe('promise 4: a lost webhook heals without a person', () => {
  let system, rebatePay;
  before(async () => {
    rebatePay = await startRebatePaySimulator();
    system = await startSystem({ env: { REBATEPAY_API_URL: rebatePay.url, REBATEPAY_API_KEY: rebatePay.apiKey } });
  });
  after(() => Promise.all([system.stop(), rebatePay.close()]));

  describe('by the timer', () => {
    let clock;
    before(() => (clock = setInterval(() => system.site.tick(), 200)));
    after(() => clearInterval(clock));

    it('finds a renewal, and then an expiry', async () => {
      const { uuid } = await system.subscribe({ account: 'timed', periodSeconds: 6 });
      const causeOf = (type) =>
        until(
          `${type} is found`,
          async () => (await system.timeline('timed')).find((entry) => entry.type === type)?.cause,
        );
      assert.equal(await causeOf('subscription.renewed'), 'timer');
      system.site.cancel(uuid);
      assert.equal(await causeOf('subscription.expired'), 'timer');
      assert.equal((await system.access('timed')).access, false);
    });
  });

  describe('by the Schedule', () => {
    let debtor, secret;
    before(async () => {
      debtor = await system.subscribe({ account: 'debtor' });
      system.site.renew(debtor.uuid, { declined: true });
      await system.notifyOnly('subscription.renewed');
      const port = new URL(system.service.webhookUrl).port;
      secret = rebatePay.addEndpoint(`${system.service.webhookUrl}/webhooks/rebatepay`).signingSecret;
      await system.restart({
        PORT: port,
        BILLHOOK_RECONCILE_EVERY: '3s',
        // A notification counts as stranded after 30 times this.
        BILLHOOK_TIMER_MARGIN: '100ms',
        REBATEPAY_WEBHOOK_SECRET: secret,
      });
    });
    // The Schedule would go on firing, on the server that every later test shares.
    after(() => system.client.schedule.getHandle('reconcile').delete());

    it('finds a subscription that no webhook told of, and starts its workflow', async () => {
      const { uuid } = system.site.subscribe({ account: 'missed' });
      await system.untilTrue('missed');
      assert.deepEqual(await system.eventTypes('missed'), ['subscription.started', 'access.changed']);
      await until('its workflow runs', async () => (await system.lifecycle(uuid).query('status')).wake);
    });

    it('finds a payment that changed only the invoice, and puts it on the timeline', async () => {
      system.site.pay(debtor.uuid);
      await system.untilTrue('debtor');
      assert.equal((await system.eventTypes('debtor')).at(-1), 'subscription.recovered');
      await until('the payment is there', async () =>
        (await system.timeline('debtor')).some(
          ({ type, invoice }) => type === 'payment.succeeded' && invoice === String(debtor.invoices[1].number),
        ),
      );
    });

    it('asks ReBate Pay for what it gave up on', async () => {
      rebatePay.deadLetter(
        rebatePayNotification('subscription.created', { subscriptionId: 'sub_dead', customerId: 'cus_dead' }),
      );
      await until('the customer has access', async () => (await system.access('cus_dead', 'rebatepay')).access);
    });

    it('finishes a notification whose workflow was terminated', async () => {
      system.site.takeNotifications();
      system.site.charge('one-off');
      system.simulator.intercept(({ path }) => (path === '/transactions' ? { status: 503 } : undefined));
      const answer = await system.recurly.send(
        system.site.takeNotifications().find(({ type }) => type === 'payment.succeeded'),
      );
      await until('it is recorded', async () => (await system.status()).pending.notifications > 0);
      await system.client.workflow.getHandle(JSON.parse(answer.body).workflowId).terminate();
      system.simulator.intercept(undefined);
      assert.equal((await system.untilProcessed([answer]))[0].state, 'done');
    });

    it("finishes a notification although its subscription's workflow is terminated again after the restart", async () => {
      const { uuid } = await system.subscribe({ account: 'twice' });
      system.site.cancel(uuid);
      system.simulator.intercept(({ path, query }) =>
        path === '/subscriptions' && query.ids ? { status: 404 } : undefined,
      );
      const answer = await system.recurly.send(
        system.site.takeNotifications().find(({ type }) => type === 'subscription.canceled'),
      );
      const key = JSON.parse(answer.body).workflowId;
      const isRestarted = async () => {
        const query = `WorkflowId STARTS_WITH "${key}:" AND ExecutionStatus = "Completed"`;
        return (await system.client.workflow.count(query)).count > 0;
      };
      await until('it has been restarted', isRestarted);
      await system.lifecycle(uuid).terminate();
      system.simulator.intercept(undefined);
      assert.equal((await system.untilProcessed([answer]))[0].state, 'done');
    });

    it('starts again a workflow that was terminated before its deadline', async () => {
      const { uuid } = await system.subscribe({ account: 'orphan', periodSeconds: 5 });
      await system.lifecycle(uuid).terminate();
      await until('it runs again', async () => (await system.lifecycle(uuid).describe()).status.name === 'RUNNING');
    });
  });
});
