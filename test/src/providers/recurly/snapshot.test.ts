import assert from 'node:assert/strict';
import { evaluate } from '../../../../src/billing/evaluate.js';
import { reduceInvoice } from '../../../../src/providers/recurly/reduce-invoice.js';
import { rememberInvoices } from '../../../../src/providers/recurly/snapshot.js';
import { contradicts } from '../../../../src/providers/recurly/subscription-invoices.js';
import { DAY, noon, policy, useSite } from './follow.js';
import { histories, sites } from './histories.js';

describe("a subscription's invoices at Recurly, with three days of grace", () => {
  const follower = useSite();
  const { sync, fetch, commit } = follower;
  let accounts = 0;
  const order = () => ({ account: `account-${++accounts}`, periodSeconds: 31 * DAY });
  const subscribe = (more = {}) => follower.site.subscribe({ ...order(), ...more });
  const on = (date) => (follower.site.setClock(noon(date)), follower.site);

  async function live(history, afterEachStep) {
    history.site?.(follower.site);
    const subscription = subscribe(history.order);
    let last = await afterEachStep(subscription);
    for (const [date, step, options] of history.steps) {
      on(date)[step](step === 'closeAccount' ? subscription.account.code : subscription.uuid, options);
      last = await afterEachStep(subscription);
    }
    if (history.on) on(history.on);
    return { subscription, last };
  }

  /** The snapshot that 0.1.0 stored, which went by each invoice's origin and its last reminder. */
  async function asReleased(subscription) {
    const all = (await follower.reader.invoicesOf(subscription.id)).filter(({ total }) => total >= 0).reverse();
    await rememberInvoices(follower, all.map(reduceInvoice));
    const invoices = all.map(({ id, number, state, origin, finalDunningEvent, total, createdAt }) => ({
      id,
      number,
      standing: { paid: 'paid', past_due: 'unpaid', failed: finalDunningEvent ? 'unpaid' : 'written_off' }[state],
      collecting: state === 'past_due',
      purpose: origin === 'immediate_change' ? 'extra' : 'cycle',
      manual: false,
      amount: total,
      currency: 'USD',
      createdAt: createdAt.toISOString().replace('.000', ''),
      dueAt: createdAt.toISOString().replace('.000', ''),
    }));
    return { ...(await fetch(subscription)), invoices, cycle: invoices.findLast((it) => it.purpose === 'cycle').id };
  }

  /** The first fetch after an upgrade sends one event if 0.1.0's answer was wrong, and none if it was right. */
  async function assertCorrectsRelease(subscription, history) {
    const stored = await asReleased(subscription);
    await commit(subscription, stored);
    const fetched = await fetch(subscription);
    const { answer, changes } = await commit(subscription, fetched);

    const [was, is] = [stored, fetched].map((snapshot) => evaluate(snapshot, policy));
    const wasWrong = ['status', 'access', 'accessEndsAt'].some((field) => was[field] !== is[field]);
    const missedPayment = was.status === 'past_due' && history.changes?.includes('recovered');
    const correction = missedPayment ? 'recovered' : 'changed';
    assert.deepEqual([answer, changes], [history.right, wasWrong ? [correction] : []], 'after the upgrade');
  }

  /** The invoices for which a reconcile would fetch the subscription again. */
  async function drift({ id }, snapshot) {
    const listed = (await follower.reader.invoicesOf(id)).map(reduceInvoice);
    return listed.filter((invoice) => contradicts(invoice, snapshot)).map(({ state }) => state);
  }

  it('remembers that a declined charge at full price was an upgrade, once its postponed period is over', async () => {
    const steps = [
      ['01-10', 'postpone'],
      ['01-20', 'change', { quantity: 2, prorate: false, declined: true }],
      ['02-08', 'renew', { declined: true }],
    ];
    assert.deepEqual((await live({ steps }, sync)).last.answer, ['past_due', true]);
  });

  for (const [kind, prepare] of Object.entries(sites)) {
    describe(kind, () => {
      beforeEach(() => prepare(follower.site));

      for (const [story, history] of Object.entries(histories)) {
        const [status, access] = history.right;
        it(`is ${status}, ${access ? 'with' : 'without'} access, when ${story}`, async () => {
          const { subscription, last } = await live(history, sync);
          const snapshot = await fetch(subscription);
          const { status, access } = evaluate(snapshot, policy);
          assert.deepEqual([status, access], history.right);
          assert.deepEqual(await drift(subscription, snapshot), []);
          if (history.changes) assert.deepEqual(last.changes, history.changes);
          const [truth] = follower.site.truth(subscription.account.code, { graceSeconds: 3 * DAY }).subscriptions;
          assert.deepEqual([truth.status, truth.access], history.right);
          await assertCorrectsRelease(subscription, history);
        });
      }

      it('reads a paid renewal in two requests', async () => {
        const subscription = subscribe({
          addOns: Array.from({ length: 30 }, (_, n) => ({ code: `a${n}`, quantity: 1 })),
        });
        on('02-01').renew(subscription.uuid);
        follower.simulator.requests.length = 0;
        await fetch(subscription);
        assert.deepEqual(paths(), ['/subscriptions', '/invoices']);
      });

      it('finds each subscription on a long shared invoice, and lists its lines once', async () => {
        const plans = Array.from({ length: 25 }, (_, n) => `plan-${n}`);
        const all = follower.site.subscribeTogether({ ...order(), plans });
        follower.site.giveFreePeriod(all[23].uuid);
        on('02-01').renewTogether(
          all.map(({ uuid }) => uuid),
          { declined: true },
        );
        on('02-10');
        const snapshots = await Promise.all(all.map((subscription) => fetch(subscription)));
        const withAccess = snapshots.map((snapshot) => evaluate(snapshot, policy)).filter(({ access }) => access);
        assert.deepEqual(
          withAccess.map(({ plan, status }) => [plan, status]),
          [['plan-23', 'active']],
        );
        assert.equal(paths().filter((path) => path === `/invoices/${all[0].invoices.at(-1).id}/line_items`).length, 1);
      });
    });
  }

  const paths = () => follower.simulator.requests.map(({ path }) => path);

  it('puts no money on the timeline for a free period, and the paid invoice beside a recovery', async () => {
    const free = await live(histories['February is unpaid and March is free'], sync);
    assert.deepEqual(
      free.last.entries.map(({ amount }) => amount),
      [0],
    );
    on('01-01');
    const { subscription, last } = await live(histories['February is unpaid and March is paid'], sync);
    assert.equal(last.entries.at(-1).invoice, String(subscription.invoices.at(-1).number));
  });

  it('lets a reconcile see that an invoice has fallen past due, failed or been paid', async () => {
    const subscription = subscribe();
    for (const [date, step, options, state] of [
      ['02-01', 'renew', { declined: true }, 'past_due'],
      ['02-15', 'failDunning', { expire: false }, 'failed'],
      ['02-20', 'pay', undefined, 'paid'],
    ]) {
      const snapshot = await fetch(subscription);
      on(date)[step](subscription.uuid, options);
      assert.deepEqual(await drift(subscription, snapshot), [state]);
    }
  });

  it('asks for a dunning campaign once, however many debtors share it', async () => {
    const debtors = Array.from({ length: 5 }, () => subscribe());
    for (const { uuid } of debtors) {
      on('02-01').renew(uuid, { declined: true });
      on('02-15').failDunning(uuid, { expire: false });
    }
    for (const debtor of debtors) await fetch(debtor);
    assert.equal(paths().filter((path) => path.startsWith('/dunning_campaigns/')).length, 1);
  });

  it('keeps a debt that dunning failed when the settings change afterwards', async () => {
    const { subscription } = await live(histories['dunning fails the invoice and keeps the subscription'], sync);
    const changed = { dunningCycles: [{ type: 'automatic', failInvoice: false }] };
    const snapshot = await fetch(subscription, { ...follower.reader, dunningCampaign: async () => changed });
    assert.equal(evaluate(snapshot, policy).access, false);
  });

  it("keeps a closed account's debt when a new purchase reopens the account", async () => {
    const { subscription } = await live(histories['a debtor past grace has the account closed'], sync);
    on('02-12').subscribe({ account: subscription.account.code });
    assert.deepEqual((await sync(subscription)).answer, ['canceled', false]);
  });

  it("gives a Boleto its window from the account's billing details, if the invoice shows no transaction", async () => {
    const { reader } = follower;
    const bare = { ...reader, invoice: async (ids) => ({ ...(await reader.invoice(ids)), transactions: [] }) };
    const both = [subscribe({ paysBy: 'boleto' }), subscribe({ declined: true })];
    on('01-10');
    const snapshots = await Promise.all(both.map((subscription) => fetch(subscription, bare)));
    assert.deepEqual(
      snapshots.map((snapshot) => evaluate(snapshot, policy).accessEndsAt),
      ['2091-01-18T12:00:00Z', null],
    );
  });
});
