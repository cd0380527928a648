import assert from 'node:assert/strict';
import { day, invoice, evaluated, withGrace } from './samples.js';

const answer = (facts, policy = undefined) => {
  const { status, access } = evaluated(facts, policy).subscription;
  return [status, access];
};
const owing = (more = {}) => [invoice(1031, 'unpaid', '01-01', more)];

describe('the status table', () => {
  for (const [says, facts, expected] of [
    ['future', { state: 'future' }, ['future', false]],
    ['active in its trial', { trialEndsAt: day('01-15') }, ['trialing', true]],
    ['active after its trial', { trialEndsAt: day('01-05') }, ['active', true]],
    ['active with an unpaid invoice', { invoices: owing() }, ['past_due', true]],
    ['active with an open invoice', { invoices: [invoice(1, 'open', '01-01')] }, ['active', true]],
    ['active with a written-off invoice', { invoices: [invoice(1, 'written_off', '01-01')] }, ['active', true]],
    ['canceled', { state: 'canceled', expiresAt: day('02-01') }, ['canceled', true]],
    ['paused', { state: 'paused' }, ['paused', false]],
    ['expired', { state: 'expired' }, ['expired', false]],
  ]) {
    it(`reads "${says}" as ${expected[0]}, ${expected[1] ? 'with' : 'without'} access`, () => {
      assert.deepEqual(answer(facts), expected);
    });
  }

  it('keeps access past the period and the expiry date, until Recurly says expired', () => {
    assert.deepEqual(answer({ on: '06-01' }), ['active', true]);
    assert.deepEqual(answer({ on: '06-01', state: 'canceled', expiresAt: day('02-01') }), ['canceled', true]);
    assert.deepEqual(answer({ on: '06-01', invoices: owing() }), ['past_due', true]);
  });

  it('lets a later paid renewal clear a debt, but not a paid upgrade', () => {
    assert.equal(answer({ invoices: [...owing(), invoice(1040, 'paid', '01-05')] })[0], 'active');
    assert.equal(
      answer({ invoices: [...owing(), invoice(1040, 'paid', '01-05', { purpose: 'extra' })] })[0],
      'past_due',
    );
  });

  it('orders the invoices of one second by number', () => {
    assert.equal(
      answer({ invoices: [invoice(1000, 'unpaid', '01-01'), invoice(999, 'paid', '01-01')] })[0],
      'past_due',
    );
  });

  it('names the invoice, and whether it is still being collected', () => {
    assert.equal(
      evaluated({ invoices: owing() }).subscription.reason,
      'Invoice 1031 is past due; Recurly is still collecting',
    );
    assert.equal(
      evaluated({ invoices: owing({ collecting: false }) }).subscription.reason,
      'Invoice 1031 failed; Recurly has kept the subscription',
    );
  });

  it('sets accessEndsAt to the earliest scheduled end, and only while there is access', () => {
    const endOf = (facts, policy = undefined) => evaluated(facts, policy).subscription.accessEndsAt;
    assert.equal(endOf({}), null);
    assert.equal(endOf({ expiresAt: day('03-01'), pausesAt: day('02-01') }), day('02-01'));
    assert.equal(endOf({ on: '01-02', expiresAt: day('03-01'), invoices: owing() }, withGrace), day('01-08'));
    assert.equal(endOf({ state: 'expired', expiresAt: day('01-05') }), null);
  });
});

describe('grace', () => {
  it('ends access only on a fetch begun after its deadline', () => {
    assert.deepEqual(answer({ on: '01-08', invoices: owing() }, withGrace), ['past_due', true]);
    assert.deepEqual(answer({ on: '01-09', invoices: owing() }, withGrace), ['past_due', false]);
  });

  it("ends a canceled subscription's access too", () => {
    assert.deepEqual(answer({ state: 'canceled', invoices: owing() }, withGrace), ['canceled', false]);
  });

  it('does not count an upgrade, or an invoice collected by hand', () => {
    assert.deepEqual(answer({ invoices: owing({ purpose: 'extra' }) }, withGrace), ['past_due', true]);
    assert.deepEqual(answer({ invoices: owing({ manual: true }) }, withGrace), ['past_due', true]);
  });

  it('runs from the first of several unpaid renewals', () => {
    assert.deepEqual(answer({ invoices: [...owing(), invoice(1040, 'unpaid', '01-09')] }, withGrace), [
      'past_due',
      false,
    ]);
  });
});
