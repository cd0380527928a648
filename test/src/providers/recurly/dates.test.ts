import assert from 'node:assert/strict';
import { evaluate } from '../../../../src/billing/evaluate.js';
import { reduceInvoice } from '../../../../src/providers/recurly/reduce-invoice.js';
import { contradicts, invoicesFor } from '../../../../src/providers/recurly/subscription-invoices.js';
import { DAY, noon, policy, useSite } from './follow.js';

const at = (date) => `2091-${date}T12:00:00Z`;
const NONE = { trialEndsAt: null, canceledAt: null, endedAt: null, endCause: null, unpaid: null, pendingChange: null };

describe("a Recurly subscription's dates and causes", () => {
  const follower = useSite();
  async function assertShows(subscription, expected) {
    const shown = evaluate(await follower.fetch(subscription), policy);
    const wanted = { ...NONE, ...expected };
    assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((field) => [field, shown[field]])), wanted);
  }

  it('are null for one that simply runs', () => assertShows(follower.site.subscribe({ account: 'plain' }), {}));

  it("show a trial's end, a cancellation, and then the end that it led to", async () => {
    const { site } = follower;
    const subscription = site.subscribe({ account: 'leaver', trialSeconds: 14 * DAY });
    const trialEndsAt = at('01-15');
    await assertShows(subscription, { trialEndsAt });
    site.cancel(subscription.uuid);
    await assertShows(subscription, { trialEndsAt, canceledAt: at('01-01') });
    site.setClock(noon('01-16'));
    site.tick();
    const reason = 'Expired 15 Jan 2091; it was canceled';
    await assertShows(subscription, {
      trialEndsAt,
      canceledAt: at('01-01'),
      endedAt: at('01-15'),
      endCause: 'canceled',
      reason,
    });
  });

  it('show the unpaid invoice, and tell failed dunning from a cancellation', async () => {
    const { site } = follower;
    const subscription = site.subscribe({ account: 'debtor' });
    site.setClock(noon('01-31'));
    site.renew(subscription.uuid, { declined: true });
    const { number, total } = subscription.invoices[1];
    const unpaid = { invoice: String(number), amount: total, currency: 'USD', dueAt: at('01-31'), payer: null };
    await assertShows(subscription, { unpaid });
    site.cancel(subscription.uuid);
    site.failDunning(subscription.uuid);
    const reason = 'Expired 31 Jan 2091; it was not paid for';
    await assertShows(subscription, { canceledAt: at('01-31'), endedAt: at('01-31'), endCause: 'nonpayment', reason });
  });

  it('report a debt that is paid during a pause, which no other event tells of', async () => {
    const { site } = follower;
    const subscription = site.subscribe({ account: 'resting', declined: true });
    site.pause(subscription.uuid);
    await follower.sync(subscription);
    site.pay(subscription.uuid);
    assert.deepEqual((await follower.sync(subscription)).changes, ['changed']);
  });

  it('show what is left to pay, where credit has covered a part', async () => {
    const subscription = follower.site.subscribe({ account: 'credited', declined: true });
    const snapshot = await follower.fetch(subscription);
    const raw = await follower.reader.invoice({ id: subscription.invoices[0].id });
    const invoices = invoicesFor(snapshot, [reduceInvoice({ ...raw, balance: 2.5 })]);
    assert.equal(evaluate({ ...snapshot, invoices }, policy).unpaid.amount, 2.5);
    assert.ok(contradicts(reduceInvoice({ ...raw, balance: 2.5 }), snapshot), 'A reconcile would not notice');
  });

  it("sort Recurly's reasons, and keep none of its text", async () => {
    const causes = {
      nonpayment_trial: 'nonpayment',
      account_closed: 'canceled',
      non_renewing: 'other',
      'Ann Lee': 'other',
    };
    for (const [reason, endCause] of Object.entries(causes)) {
      const subscription = follower.site.subscribe({ account: 'ended' });
      follower.site.expire(subscription.uuid, { reason });
      await assertShows(subscription, { endedAt: at('01-01'), endCause });
      assert.ok(!JSON.stringify(await follower.fetch(subscription)).includes(reason));
    }
  });

  it('show a scheduled change, and report it, its withdrawal and its taking effect', async () => {
    const { site } = follower;
    const subscription = site.subscribe({ account: 'shrinking', quantity: 5 });
    const said = async () => (await follower.sync(subscription)).entries.map(({ summary }) => summary);
    await said();
    site.scheduleChange(subscription.uuid, { quantity: 2 });
    await assertShows(subscription, {
      quantity: 5,
      pendingChange: { plan: 'pro', quantity: 2, at: at('01-31'), addOns: [] },
    });
    assert.deepEqual(await said(), ['Changes to pro × 2 on 31 Jan 2091 at 12:00 UTC']);
    site.scheduleChange(subscription.uuid, null);
    assert.deepEqual(await said(), ['The scheduled change was withdrawn']);
    site.scheduleChange(subscription.uuid, { plan: 'solo' });
    site.renew(subscription.uuid);
    await assertShows(subscription, { plan: 'solo' });
  });

  it('show add-ons that are scheduled to change, and report each such change', async () => {
    const { site } = follower;
    const sso = (quantity) => [{ code: 'sso', quantity }];
    const subscription = site.subscribe({ account: 'adding', addOns: sso(1) });
    await follower.sync(subscription);
    for (const [addOns, summary] of [
      [sso(3), 'Changes to pro + sso × 3 on 31 Jan 2091 at 12:00 UTC'],
      [sso(2), 'Changes to pro + sso × 2 on 31 Jan 2091 at 12:00 UTC'],
      [[], 'Changes to pro on 31 Jan 2091 at 12:00 UTC'],
    ]) {
      site.scheduleChange(subscription.uuid, { addOns });
      const pendingChange = { plan: 'pro', quantity: 1, at: at('01-31'), addOns };
      await assertShows(subscription, { addOns: sso(1), pendingChange });
      const { entries } = await follower.sync(subscription);
      assert.deepEqual(
        entries.map(({ type, summary }) => [type, summary]),
        [['subscription.changed', summary]],
      );
    }
  });

  it('show the current add-ons in a change that 0.2.0 fetched, and learn the scheduled ones with no event', async () => {
    const addOns = [{ code: 'sso', quantity: 1 }];
    const subscription = follower.site.subscribe({ account: 'learning', addOns });
    follower.site.scheduleChange(subscription.uuid, { addOns: [] });
    const snapshot = await follower.fetch(subscription);
    const pendingChange = { ...snapshot.terms.pendingChange, addOns: undefined };
    const released = { ...snapshot, terms: { ...snapshot.terms, pendingChange } };
    assert.deepEqual(evaluate(released, policy).pendingChange.addOns, addOns);
    await follower.commit(subscription, released);
    assert.deepEqual((await follower.sync(subscription)).changes, []);
    // A running workflow may commit a snapshot from its history.
    assert.deepEqual((await follower.commit(subscription, released)).changes, []);
  });

  it('report no change that was scheduled before the stored snapshot could say so', async () => {
    const subscription = follower.site.subscribe({ account: 'upgraded' });
    follower.site.scheduleChange(subscription.uuid, { plan: 'solo' });
    const snapshot = await follower.fetch(subscription);
    await follower.commit(subscription, { ...snapshot, terms: { ...snapshot.terms, pendingChange: undefined } });
    assert.deepEqual((await follower.sync(subscription)).changes, []);
  });
});
