import assert from 'node:assert/strict';
import { step } from '../../../../src/server/api/simulation.js';
import { takeStep } from '../../../../src/dev/simulation/steps.js';
import { createSite } from '../../../../src/dev/fake-providers/recurly/site.js';

const DAY = 86_400;

describe("a simulation's steps", () => {
  let site, start;
  const take = (name, options = {}) => takeStep(site, 'acme', step.parse({ step: name, ...options }));
  const on = (day) => (site.setClock(start + day * DAY), site.tick(), site.truth('acme').subscriptions.at(-1));
  beforeEach(() => {
    site = createSite();
    site.setDunning({ days: 21, retryEveryDays: 7 });
    site.setClock((start = site.now()));
    take('subscribe');
  });

  it('tries a failing card each week, and expires the subscription after three', () => {
    take('decline');
    const deadlines = [30, 37, 44].map((day) => (on(day), (site.nextDeadline() - start) / DAY));
    assert.deepEqual([deadlines, on(50).status, on(51).status], [[37, 44, 51], 'past_due', 'expired']);
    assert.equal(site.takeNotifications().filter(({ type }) => type === 'payment.failed').length, 3);
    assert.throws(() => take('subscribe'), /is declined/);
  });

  it('renews again once the card is mended', () => {
    take('decline');
    on(30);
    take('pay');
    assert.deepEqual([on(31).status, on(61).status], ['active', 'active']);
  });

  it("bills a child to its parent's card, and has one level of parents", () => {
    const takeFor = (code, name, options) => takeStep(site, code, step.parse({ step: name, ...options }));
    take('subscribe', { billTo: 'parent' });
    take('decline');
    assert.equal(on(30).status, 'past_due');
    assert.throws(() => takeFor('sibling', 'subscribe', { billTo: 'parent' }), /card of parent is declined/);
    takeFor('parent', 'pay');
    assert.deepEqual([on(31).status, on(61).status], ['active', 'active']);
    assert.throws(() => takeFor('grandchild', 'subscribe', { billTo: 'acme' }), /acme is a child/);
    assert.throws(() => takeFor('parent', 'subscribe', { billTo: 'grandparent' }), /parent is a parent/);
  });

  it('changes the add-ons at the renewal', () => {
    const addOns = [{ code: 'sso', quantity: 2 }];
    take('change', { addOns, atRenewal: true });
    const held = (day) => site.subscription(on(day).id).addOns;
    assert.deepEqual([held(1), held(30)], [[], addOns]);
  });

  it('changes now, or at the renewal', () => {
    take('change', { quantity: 5 });
    take('change', { plan: 'solo', atRenewal: true });
    assert.deepEqual(
      [on(1), on(30)].map(({ plan, quantity }) => [plan, quantity]),
      [
        ['pro', 5],
        ['solo', 5],
      ],
    );
    assert.throws(() => take('change'), /Say what changes/);
  });

  it('cancels, reactivates, pauses from the next period, resumes and expires', () => {
    const after = (name, day) => (take(name), on(day).status);
    assert.deepEqual(
      [
        after('cancel', 1),
        after('reactivate', 2),
        after('pause', 3),
        on(30).status,
        after('resume', 31),
        after('expire', 32),
      ],
      ['canceled', 'active', 'active', 'paused', 'active', 'expired'],
    );
  });

  describe('in an app', () => {
    const inApp = (day) => (on(day), site.truth('acme').subscriptions.find(({ plan }) => plan !== 'pro'));
    const brief = (day) => `${inApp(day).status} ${inApp(day).access}`;

    it("goes through the store's grace period, and recovers or expires", () => {
      take('subscribe', { appStore: 'apple', plan: 'mobile' });
      take('decline');
      assert.deepEqual([29, 30, 37].map(brief), ['active true', 'past_due true', 'past_due false']);
      take('pay');
      assert.equal(brief(37), 'active true');
      take('decline');
      assert.deepEqual([96, 97].map(brief), ['past_due false', 'expired false']);
    });

    it('changes, cancels, reactivates, pauses, resumes and ends with a refund', () => {
      take('subscribe', { appStore: 'google', plan: 'mobile' });
      take('change', { plan: 'max' });
      const after = (name, day) => (take(name), inApp(day).status);
      assert.deepEqual(
        [after('cancel', 1), after('reactivate', 2), after('pause', 30), after('resume', 31), after('refund', 32)],
        ['canceled', 'active', 'paused', 'active', 'expired'],
      );
      assert.deepEqual([inApp(32).plan, site.truth('acme').plans], ['max', ['pro']]);
    });

    it('refuses what does not apply', () => {
      const addOns = [{ code: 'sso', quantity: 1 }];
      assert.throws(() => take('subscribe', { appStore: 'apple', addOns }), /has no add-ons/);
      assert.throws(() => take('subscribe', { appStore: 'apple', billTo: 'parent' }), /never a parent/);
      take('subscribe', { appStore: 'apple' });
      assert.throws(() => take('change', { addOns }), /has no add-ons/);
      assert.throws(() => take('change', { plan: 'max', atRenewal: true }), /Change it now/);
      assert.throws(() => take('pause'), /Only Google Play can pause/);
      assert.throws(() => take('resume'), /needs a paused subscription/);
    });
  });

  it('refunds once, and acts on the subscription that it is told to', () => {
    const { id } = on(0);
    take('subscribe', { plan: 'team' });
    take('refund', { subscription: id });
    assert.throws(() => take('refund', { subscription: id }), /needs a payment/);
    take('expire');
    assert.deepEqual(site.truth('acme').plans, ['pro']);
  });
});
