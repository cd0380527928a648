import assert from 'node:assert/strict';
import { changesSinceInstall, changesBetween } from '../../../src/billing/changes.js';
import { day, invoice, evaluated, withGrace } from './samples.js';

const february = (standing) => ({
  periodStartedAt: day('02-01'),
  periodEndsAt: day('03-01'),
  invoices: [invoice(2, standing, '02-01')],
});
const paidOn = (start, end) => ({
  periodStartedAt: day(start),
  periodEndsAt: day(end),
  invoices: [invoice(2, 'paid', start)],
});
const canceled = { state: 'canceled', expiresAt: day('02-01') };

describe('comparing two states', () => {
  for (const [story, before, after, expected] of [
    ['the same state, fetched later', {}, { on: '01-20' }, []],
    ['a start', { state: 'future' }, {}, ['started']],
    ['a paid renewal', {}, february('paid'), ['renewed']],
    ['a declined renewal', {}, february('unpaid'), ['renewed', 'past_due']],
    ["a renewal's invoice being paid in time", february('open'), february('paid'), []],
    ['a late payment', february('unpaid'), february('paid'), ['recovered']],
    ['a write-off', february('unpaid'), february('written_off'), ['changed']],
    [
      'a debt cleared by the next renewal',
      { invoices: [invoice(1, 'unpaid', '01-01')] },
      february('paid'),
      ['renewed', 'recovered'],
    ],
    ['a postponed bill date', {}, { periodEndsAt: day('02-15') }, ['changed']],
    ['a switch to a yearly plan', {}, { ...paidOn('01-10', '12-31'), plan: 'yearly' }, ['changed']],
    ['a renewal on a bill date that was brought forward', {}, paidOn('01-10', '02-10'), ['renewed']],
    [
      'a postponed bill date, with an invoice not seen before',
      { invoices: [] },
      { periodEndsAt: day('02-15') },
      ['changed'],
    ],
    ['an upgrade', {}, { plan: 'team' }, ['changed']],
    ['a new add-on', {}, { addOns: [{ code: 'sso', quantity: 1 }] }, ['changed']],
    ['a downgrade at renewal', {}, { ...february('paid'), plan: 'basic' }, ['renewed', 'changed']],
    ['a cancellation', {}, canceled, ['canceled']],
    ['a cancellation in debt', february('unpaid'), { ...february('unpaid'), ...canceled }, ['canceled']],
    ['a reactivation', canceled, {}, ['reactivated']],
    ['a scheduled pause', {}, { pausesAt: day('02-01') }, ['changed']],
    ['a pause', {}, { ...february('paid'), state: 'paused' }, ['paused']],
    ['a resumption', { state: 'paused' }, february('paid'), ['resumed']],
    ['an expiry in debt', february('unpaid'), { state: 'expired', invoices: [] }, ['expired']],
  ]) {
    it(`finds ${expected.join(' and ') || 'nothing'} in ${story}`, () => {
      assert.deepEqual(changesBetween(evaluated(before), evaluated(after)), expected);
    });
  }

  it('reports the end of grace', () => {
    const [before, after] = ['02-02', '02-10'].map((on) => evaluated({ ...february('unpaid'), on }, withGrace));
    assert.deepEqual(changesBetween(before, after), ['changed']);
  });
});

describe('a subscription seen for the first time', () => {
  const sinceInstall = (facts) => changesSinceInstall(evaluated(facts), day('01-20'));

  it('sends nothing of what happened before the installation', () => {
    for (const facts of [
      {},
      { invoices: [invoice(1, 'unpaid', '01-01')] },
      { ...canceled, canceledAt: day('01-05') },
      { state: 'paused' },
    ]) {
      assert.deepEqual(sinceInstall(facts), []);
    }
  });

  it('sends nothing of a renewal billed before the installation, for a period that starts after it', () => {
    assert.deepEqual(sinceInstall({ ...february('paid'), updated: '01-15' }), []);
  });

  it('sends what has happened since, though the import had not reached it', () => {
    assert.deepEqual(sinceInstall({ ...february('unpaid'), updated: '02-01' }), ['renewed', 'past_due']);
    assert.deepEqual(sinceInstall({ state: 'expired', expiresAt: day('02-01'), updated: '02-01' }), ['expired']);
    assert.deepEqual(sinceInstall({ plan: 'team', updated: '01-25' }), ['changed']);
  });

  it('has started if it is new, unless it is still to start', () => {
    const fresh = { createdAt: day('01-21'), updated: '01-21' };
    assert.deepEqual(sinceInstall(fresh), ['started']);
    assert.deepEqual(sinceInstall({ ...fresh, state: 'expired' }), ['started', 'expired']);
    assert.deepEqual(sinceInstall({ ...fresh, state: 'expired', startsAt: null }), ['expired']);
    assert.deepEqual(sinceInstall({ ...fresh, state: 'future' }), ['changed']);
  });
});
