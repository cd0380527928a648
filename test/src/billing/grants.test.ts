import assert from 'node:assert/strict';
import { changeOverride, isPaidUntil } from '../../../src/billing/grants.js';
import { day, DAY, evaluated, invoice } from './samples.js';

const sso = { code: 'sso', quantity: 1 };
const request = { access: true, until: null, actor: 'support', reason: 'A ticket' };
const all = (facts) => facts.map((each) => evaluated(each).subscription);
const ended = (date, terms) => ({ state: 'expired', expiresAt: day(date), ...terms });
function granted(facts, asked = {}, last = null) {
  const subscriptions = facts.map((each, n) => evaluated({ id: `sub-${n}`, ...each }));
  const override = changeOverride({ set: { ...request, ...asked } }, last, subscriptions, Date.parse(day('01-10')));
  return [override.plan, override.quantity, override.addOns];
}

describe('a grant that does not say all that it gives', () => {
  const enterprise = { plan: 'enterprise', quantity: 10, addOns: [sso] };

  it('gives what ended last, though an earlier period would have run longer', () => {
    const yearly = ended('01-02', { plan: 'team', periodEndsAt: day('12-31') });
    assert.deepEqual(granted([ended('01-05', enterprise), yearly]), ['enterprise', 10, [sso]]);
  });

  it('sums the running subscriptions to its plan, and no ended one', () => {
    const facts = [ended('01-05', enterprise), enterprise, { ...enterprise, addOns: [], state: 'paused' }];
    assert.deepEqual(granted(facts, { plan: 'enterprise' }), ['enterprise', 20, [sso]]);
  });

  it("takes the quantity that the account had of the plan named, or else its latest plan's", () => {
    const facts = [ended('01-02', { plan: 'team', quantity: 3 }), ended('01-05', enterprise)];
    assert.deepEqual(granted(facts, { plan: 'team' }), ['team', 3, []]);
    assert.deepEqual(granted(facts, { plan: 'new' }), ['new', 10, [sso]]);
  });

  it('sums those that ended together', () => {
    const facts = [ended('01-02', enterprise), ended('01-05', enterprise), ended('01-05', { plan: 'enterprise' })];
    assert.deepEqual(granted(facts, { plan: 'enterprise' }), ['enterprise', 11, [sso]]);
  });

  it('takes nothing away from the grant before it, nor from the subscriptions', () => {
    const last = (quantity) => ({ ...request, plan: 'enterprise', quantity, addOns: [] });
    assert.deepEqual(granted([ended('01-05', { quantity: 99 })], {}, last(25)), ['enterprise', 25, []]);
    assert.deepEqual(granted([ended('01-05', enterprise)], {}, last(1)), ['enterprise', 10, [sso]]);
  });

  it("spells the plan as the account's subscriptions do", () =>
    assert.deepEqual(granted([enterprise], { plan: 'Enterprise' }), ['enterprise', 10, [sso]]));

  it('gives one seat to an account that has had nothing', () =>
    assert.deepEqual(granted([], { plan: 'pro' }), ['pro', 1, []]));

  it('gives a paused subscription, and no test purchase', () => {
    const inApp = { store: 'apple', product: 'p', inGracePeriod: false, isTestOnLiveSite: true };
    assert.deepEqual(
      granted([
        { state: 'past_due', inApp },
        { ...enterprise, state: 'paused' },
      ]),
      ['enterprise', 10, [sso]],
    );
  });

  it('leaves alone what is said', () =>
    assert.deepEqual(granted([enterprise], { quantity: 2, addOns: [] }), ['enterprise', 2, []]));
});

describe("more days in an app store's grace period", () => {
  it('count from its end', () => {
    const inApp = { store: 'google', product: 'p', inGracePeriod: true, isTestOnLiveSite: false };
    const subscription = evaluated({ state: 'past_due', inApp, periodEndsAt: day('01-15') });
    const change = { set: { ...request, forMs: 3 * DAY }, extend: true };
    assert.equal(changeOverride(change, null, [subscription], Date.parse(day('01-10'))).until, day('01-18'));
  });
});

describe('whether a subscription is paid until a grant ends', () => {
  const debt = { invoices: [invoice(1031, 'unpaid', '01-01')] };
  for (const [what, facts, isPaid] of [
    ['its period runs longer', {}, true],
    ['it is canceled, and runs longer', { state: 'canceled', expiresAt: day('02-01') }, true],
    ['it has yet to renew', { periodEndsAt: day('01-12') }, false],
    ['its trial has yet to convert', { trialEndsAt: day('01-12') }, false],
    ['it ends sooner', { state: 'canceled', expiresAt: day('01-12') }, false],
    ['it is past due', debt, false],
    ['it is past due in its last period', { ...debt, expiresAt: day('02-01') }, false],
    ['it is canceled with an unpaid invoice', { ...debt, state: 'canceled', expiresAt: day('02-01') }, false],
    ['it is paused', { state: 'paused' }, false],
  ]) {
    it(`is ${isPaid} if ${what}`, () => assert.equal(isPaidUntil(all([facts])[0], day('01-17')), isPaid));
  }
});
