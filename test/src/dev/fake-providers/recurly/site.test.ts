import assert from 'node:assert/strict';
import { createRandom } from '../../../../../src/dev/fake-providers/random.js';
import { liveOneStep } from '../../../../../src/dev/fake-providers/recurly/live-one-step.js';
import { createSite } from '../../../../../src/dev/fake-providers/recurly/site.js';

describe('a simulated Recurly site', () => {
  let site;
  beforeEach(() => (site = createSite()));

  const types = () => site.takeNotifications().map(({ type }) => type);
  const statuses = () => site.truth('acme').subscriptions.map(({ status }) => status);
  function subscribe(order = {}) {
    const { uuid } = site.subscribe({ account: 'acme', ...order });
    site.takeNotifications();
    return uuid;
  }

  it('sends four notifications for a paid renewal, which starts where the last period ends', () => {
    const uuid = subscribe();
    const { periodEndsAt } = site.subscription(uuid);
    site.renew(uuid);
    assert.deepEqual(types(), [
      'subscription.renewed',
      'charge_invoice.created',
      'payment.succeeded',
      'charge_invoice.paid',
    ]);
    assert.equal(site.subscription(uuid).periodStartedAt, periodEndsAt);
  });

  it('says "renewed" even when the charge is declined', () => {
    site.renew(subscribe(), { declined: true });
    assert.deepEqual(types(), [
      'subscription.renewed',
      'charge_invoice.created',
      'payment.failed',
      'charge_invoice.past_due',
      'dunning_event.created',
    ]);
  });

  it("puts the object's short id in a body, and an invoice's number without its prefix", () => {
    const { id, uuid } = site.subscribe({ account: 'acme', invoicePrefix: 'IE', invoiceNumber: 1023 });
    const [account, { event_time, ...created }, invoice] = site.takeNotifications().map(({ body }) => JSON.parse(body));
    assert.deepEqual(created, { id, uuid, object_type: 'subscription', event_type: 'created', site_id: site.id });
    assert.match(event_time, /T\d\d:\d\d:\d\dZ$/);
    assert.deepEqual([account.account_code, invoice.invoice_number], ['acme', 1023]);
  });

  const decline = ['renew', { declined: true }];
  const giveUp = ['failDunning', { expire: false }];
  for (const [story, order, steps, status, access] of [
    ['a future subscription', { startsInSeconds: 600 }, [], 'future', false],
    ['a trial', { trialSeconds: 600 }, [], 'trialing', true],
    ['a trial that is renewed early', { trialSeconds: 600 }, [['renew']], 'active', true],
    ['a trial with a bad card', { trialSeconds: 600, declined: true }, [['renew']], 'past_due', true],
    ['a manual invoice that is not yet due', { manual: true }, [], 'active', true],
    ['a declined upgrade', {}, [['change', { plan: 'max', declined: true }]], 'past_due', true],
    ['a direct-debit retry', {}, [decline, ['retryByDirectDebit']], 'past_due', true],
    ['a late payment', {}, [decline, ['retryByDirectDebit'], ['pay']], 'active', true],
    ['the end of dunning', {}, [decline, ['failDunning']], 'expired', false],
    ['the end of dunning without expiry', {}, [decline, giveUp], 'past_due', true],
    ['a paid renewal after failed dunning', {}, [decline, giveUp, ['renew']], 'active', true],
    ['a paid upgrade after failed dunning', {}, [decline, giveUp, ['change', { quantity: 2 }]], 'past_due', true],
    ['a write-off', {}, [decline, ['writeOff']], 'active', true],
    ['a cancellation in dunning', {}, [decline, ['cancel']], 'canceled', true],
    ['a reactivation', {}, [['cancel'], ['reactivate']], 'active', true],
    ['a scheduled pause', {}, [['schedulePause']], 'active', true],
    ['a pause', {}, [['pause']], 'paused', false],
    ['a resumption', {}, [['pause'], ['resume']], 'active', true],
    ['a refund and a chargeback', {}, [['renew'], ['refund'], ['chargeback']], 'active', true],
  ]) {
    it(`knows that ${story} means ${status}`, () => {
      const uuid = subscribe(order);
      for (const [step, options] of steps) site[step](uuid, options);
      assert.deepEqual([statuses(), site.truth('acme').access], [[status], access]);
    });
  }

  // Each began 250 seconds ago, with periods of 100.
  for (const [story, order, steps, expected] of [
    ['renews once for each period', {}, [], ['renewed', 'renewed']],
    ['starts, then ends the trial', { startsInSeconds: 100, trialSeconds: 100 }, [], ['updated', 'renewed']],
    ['expires what is canceled', {}, [['cancel']], ['expired']],
    ['expires what does not renew', { autoRenew: false }, [], ['expired']],
    [
      'bills one period after a trial that does not renew',
      { autoRenew: false, trialSeconds: 100 },
      [],
      ['renewed', 'expired'],
    ],
    ['pauses, then resumes', {}, [['schedulePause']], ['paused', 'resumed']],
    ['skips a renewal in a long pause', {}, [['schedulePause', { cycles: 2 }]], ['paused', 'renewal.skipped']],
  ]) {
    it(`on a tick, ${story}`, () => {
      const uuid = subscribe({ periodSeconds: 100, agoSeconds: 250, ...order });
      for (const [step, options] of steps) site[step](uuid, options);
      site.takeNotifications();
      site.tick();
      assert.deepEqual(
        types().filter((type) => type.startsWith('subscription.')),
        expected.map((event) => `subscription.${event}`),
      );
      site.tick();
      assert.deepEqual(types(), []);
    });
  }

  it('makes a manual invoice past due after its 30 days', () => {
    subscribe({ manual: true, periodSeconds: 365 * 86_400, agoSeconds: 31 * 86_400 });
    site.tick();
    assert.deepEqual(statuses(), ['past_due']);
  });

  it('expires every subscription on an invoice that dunning fails', () => {
    const [first] = site.subscribeTogether({ account: 'acme', plans: ['pro', 'extra'], declined: true });
    assert.deepEqual(
      [statuses(), site.truth('acme').plans],
      [
        ['past_due', 'past_due'],
        ['extra', 'pro'],
      ],
    );
    site.failDunning(first.uuid);
    assert.deepEqual([statuses(), site.truth('acme').plans], [['expired', 'expired'], []]);
  });

  it("cancels a closed account's active subscriptions and ends its paused ones", () => {
    subscribe();
    site.pause(subscribe());
    site.closeAccount('acme');
    assert.deepEqual(statuses().sort(), ['canceled', 'expired']);
  });

  it('holds a declined one-off charge against no subscription', () => {
    subscribe();
    assert.equal(site.charge('acme', { declined: true }).state, 'past_due');
    assert.deepEqual(statuses(), ['active']);
  });

  it('refuses an impossible step, says what it needs, and sends nothing', () => {
    const uuid = subscribe();
    assert.throws(() => site.pay(uuid), /needs an unpaid invoice/);
    assert.throws(() => site.reactivate(uuid), /needs a canceled subscription/);
    assert.throws(() => site.renew('nothing'), /No subscription has the uuid/);
    assert.throws(() => site.closeAccount('nobody'), /unknown or already closed/);
    assert.throws(() => subscribe({ periodSeconds: 0 }), /periodSeconds must be a whole number of at least 1/);
    assert.throws(() => subscribe({ invoiceNumber: 1001 }), /Invoice 1001 exists/);
    assert.deepEqual(types(), []);
  });

  it('takes all 15 steps over many random lives, and announces each one', () => {
    const random = createRandom(3);
    const taken = new Set();
    for (let n = 0; n < 200; n++) {
      const uuid = subscribe({ trialSeconds: n % 3 ? 0 : 600, startsInSeconds: n % 5 ? 0 : 600, manual: n % 7 === 0 });
      for (let left = 20, step; left > 0 && (step = liveOneStep(site, uuid, random)); left--) {
        taken.add(step);
        assert.notDeepEqual(types(), [], step);
      }
    }
    assert.equal(taken.size, 15);
  });
});
