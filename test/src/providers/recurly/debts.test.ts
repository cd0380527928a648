import assert from 'node:assert/strict';
import { evaluate } from '../../../../src/billing/evaluate.js';
import { reduceInvoice } from '../../../../src/providers/recurly/reduce-invoice.js';
import { contradicts } from '../../../../src/providers/recurly/subscription-invoices.js';
import { findSubscription } from '../../../../src/store/subscriptions.js';
import { DAY, noon, policy, useSite } from './follow.js';

describe('what a Recurly subscription owes, with three days of grace', () => {
  const follower = useSite();
  let accounts = 0;
  const on = (date) => (follower.site.setClock(noon(date)), follower.site);
  const numberOf = ({ invoices }, index) => String(invoices.filter(({ type }) => type === 'charge')[index].number);

  /** It costs 900 for 31 days, so it first renews on 1 February. */
  async function subscribe(order = {}) {
    const all = { account: `debtor-${++accounts}`, periodSeconds: 31 * DAY, quantity: 45, ...order };
    const subscription = follower.site.subscribe(all);
    await follower.sync(subscription);
    return subscription;
  }

  /** Commits a fetch, and checks it against the simulator's truth and against what a reconcile would list. */
  async function sync(subscription) {
    const { answer, changes, entries } = await follower.sync(subscription);
    const stored = await findSubscription(follower.db, { provider: 'recurly', id: subscription.uuid });
    const { unpaid } = stored.subscription;
    const owed = unpaid && { invoice: unpaid.invoice, amount: unpaid.amount };
    assert.deepEqual(owed, follower.site.unpaid(subscription.uuid));
    const listed = (await follower.reader.invoicesOf(subscription.id)).map(reduceInvoice);
    assert.deepEqual(
      listed.filter((invoice) => contradicts(invoice, stored.snapshot)),
      [],
    );
    return { answer, changes, ...owed, said: entries.map(({ summary }) => summary) };
  }

  /** What a fetch finds where Recurly's invoices differ from the simulator's. */
  async function fetchAs(subscription, alter) {
    const { reader } = follower;
    const altered = { ...reader, invoice: async (ids) => alter(await reader.invoice(ids)) };
    return evaluate(await follower.fetch(subscription, altered), policy);
  }

  describe('after a part payment', () => {
    async function declined(order) {
      const subscription = await subscribe(order);
      on('02-01').renew(subscription.uuid, { declined: true });
      await follower.sync(subscription);
      return subscription;
    }

    it('is reported as changed, with the amount that is left', async () => {
      const subscription = await declined({ currency: 'JPY' });
      on('02-02').payPart(subscription.uuid, { amount: 600 });
      const { changes, amount, said } = await sync(subscription);
      assert.deepEqual([changes, amount, said], [['changed'], 300, ['Invoice 1002 has 300 JPY left to pay']]);
    });

    it('is still the rest, less any credit, once dunning has failed the invoice', async () => {
      const subscription = await declined();
      on('02-02').payPart(subscription.uuid, { amount: 600 });
      on('02-03').payPart(subscription.uuid, { amount: 99.9, by: 'credit' });
      on('02-15').failDunning(subscription.uuid, { expire: false });
      assert.equal((await sync(subscription)).amount, 200.1);

      const voided = (it) => ({
        ...it,
        creditPayments: it.creditPayments.map((each) => ({ ...each, voidedAt: new Date() })),
      });
      assert.equal((await fetchAs(subscription, voided)).unpaid.amount, 300);
    });
  });

  describe('on Net 30', () => {
    /** January's invoice is past due, and February's is paid. */
    async function skipJanuary() {
      const subscription = await subscribe({ manual: true });
      on('02-01').tick();
      assert.deepEqual((await sync(subscription)).changes, ['renewed', 'past_due']);
      on('02-10').pay(subscription.uuid, { only: 'latest' });
      return subscription;
    }

    it("is last month's invoice until that one is paid, though this month's is", async () => {
      const subscription = await skipJanuary();
      const unpaid = { answer: ['past_due', true], changes: [], invoice: '1001', amount: 900, said: [] };
      assert.deepEqual(await sync(subscription), unpaid);
      on('02-20').pay(subscription.uuid);
      const paid = { answer: ['active', true], changes: ['recovered'], said: ['Invoice 1001 was paid'] };
      assert.deepEqual(await sync(subscription), paid);
    });

    it('is nothing once that invoice is written off, which is no recovery', async () => {
      follower.site.setDunning({ failInvoice: false });
      const subscription = await skipJanuary();
      on('02-15').failDunning(subscription.uuid, { expire: false });
      await sync(subscription);
      on('02-20').writeOff(subscription.uuid);
      const { answer, changes } = await sync(subscription);
      assert.deepEqual([answer, changes], [['active', true], ['changed']]);
      assert.deepEqual((await sync(subscription)).changes, []);
    });

    it('falls past due after a later invoice has been paid', async () => {
      const subscription = await subscribe({ manual: true, periodSeconds: 20 * DAY });
      on('01-21').tick();
      on('01-22').pay(subscription.uuid, { only: 'latest' });
      assert.deepEqual((await sync(subscription)).changes, ['renewed']);
      on('02-08').tick();
      assert.deepEqual((await sync(subscription)).changes, ['past_due']);
    });

    it('outlasts a year of payments by card, and hides no new debt', async () => {
      const subscription = await skipJanuary();
      const { uuid } = subscription;
      on('02-15').failDunning(uuid, { expire: false });
      follower.site.setCollection(uuid, 'automatic');
      for (let month = 0; month < 13; month++) {
        follower.site.setClock(subscription.periodEndsAt);
        follower.site.renew(uuid);
        assert.deepEqual((await sync(subscription)).changes, ['renewed']);
      }
      follower.site.setClock(subscription.periodEndsAt);
      follower.site.renew(uuid, { declined: true });
      const { changes, invoice, said } = await sync(subscription);
      assert.deepEqual(
        [changes, invoice, said[1]],
        [['renewed', 'past_due'], '1001', `Invoice ${numberOf(subscription, 15)} is unpaid too`],
      );
    });

    it('is found with no past_due, where 0.2.0 had let a later payment clear it', async () => {
      const subscription = await skipJanuary();
      const snapshot = await follower.fetch(subscription);
      await follower.commit(subscription, { ...snapshot, invoices: snapshot.invoices.slice(-1) });
      const { answer, changes, invoice } = await sync(subscription);
      assert.deepEqual([answer, changes, invoice], [['past_due', true], ['changed'], '1001']);
    });

    for (const [date, change] of [
      ['02-01', 'past_due'],
      ['02-08', 'changed'],
    ]) {
      it(`is ${change} on ${date}, where 0.2.0 had dropped an invoice that then fell due on 01-31`, async () => {
        const subscription = await subscribe({ manual: true, periodSeconds: 20 * DAY });
        on('01-21').tick();
        on('01-22').pay(subscription.uuid, { only: 'latest' });
        const snapshot = await follower.fetch(subscription);
        await follower.commit(subscription, { ...snapshot, invoices: snapshot.invoices.slice(-1) });
        on(date).tick();
        assert.deepEqual((await sync(subscription)).changes, [change]);
      });
    }
  });

  for (const [when, date] of [
    ['in grace', '02-02'],
    ['after grace', '02-10'],
  ]) {
    it(`is told apart from a cancellation ${when}, which promises no access on the timeline`, async () => {
      const subscription = await subscribe();
      on('02-01').renew(subscription.uuid, { declined: true });
      on(date).cancel(subscription.uuid);
      assert.deepEqual((await sync(subscription)).said.slice(-2), [
        'Invoice 1002 is unpaid',
        'Canceled while a payment was overdue',
      ]);
    });
  }

  it('is nothing after a later period is paid by card, and the timeline claims only that payment', async () => {
    const subscription = await subscribe();
    on('02-01').renew(subscription.uuid, { declined: true });
    await sync(subscription);
    on('03-04').renew(subscription.uuid);
    assert.deepEqual((await sync(subscription)).said, [
      'Renewed until 4 Apr 2091 at 12:00 UTC',
      'Invoice 1003 was paid',
    ]);
  });

  describe('once an invoice has failed with no last reminder', () => {
    async function fail(step, date, paysBy) {
      const subscription = await subscribe({ paysBy, declined: true });
      on(date)[step](subscription.uuid);
      on('01-20');
      return subscription;
    }
    const withLastAttempt = (changes) => (invoice) => ({
      ...invoice,
      transactions: [...invoice.transactions.slice(0, -1), { ...invoice.transactions.at(-1), ...changes }],
    });

    it('is a Boleto that 0.2.0 stored as failed by hand, with no past_due', async () => {
      const subscription = await fail('failPayment', '01-15', 'boleto');
      const snapshot = await follower.fetch(subscription);
      const [invoice] = snapshot.invoices;
      const byHand = { ...invoice, standing: 'written_off', failed: { ...invoice.failed, by: 'hand' } };
      await follower.commit(subscription, { ...snapshot, invoices: [byHand] });
      const { answer, changes } = await sync(subscription);
      assert.deepEqual([answer, changes], [['past_due', false], ['changed']]);
    });

    it('is a Boleto that has run out, whether its transaction is still pending or is not shown', async () => {
      const subscription = await fail('failPayment', '01-15', 'boleto');
      for (const alter of [withLastAttempt({ status: 'pending' }), (invoice) => ({ ...invoice, transactions: [] })])
        assert.equal((await fetchAs(subscription, alter)).access, false);
    });

    it('is a declined UPI debit, though Recurly took until the next day to fail the invoice', async () => {
      const subscription = await fail('failPayment', '01-01', 'upi_autopay');
      const later = (invoice) => ({ ...invoice, closedAt: new Date(noon('01-02') * 1000) });
      assert.equal((await fetchAs(subscription, later)).access, false);
    });

    it("is a card's retry at which Recurly gave up, but not one that support tried before it stopped collection", async () => {
      const subscription = await fail('failPayment', '01-10', 'credit_card');
      assert.equal((await fetchAs(subscription, withLastAttempt({ origin: 'force_collect' }))).status, 'active');
      assert.equal((await fetchAs(subscription, withLastAttempt({ origin: 'recurring' }))).status, 'past_due');
    });
  });
});
