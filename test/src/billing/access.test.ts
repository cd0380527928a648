import assert from 'node:assert/strict';
import { accessDocument, entitlementOf, nextSequence } from '../../../src/billing/access.js';
import { day, invoice, evaluated } from './samples.js';

const now = Date.parse(day('01-10'));
const documentOf = (facts, override = null) =>
  accessDocument(
    'recurly',
    'acme',
    { override, sequence: 1, subscriptions: facts.map((each) => evaluated(each).subscription) },
    now,
  );
const mayUse = (...args) => {
  const { access, plans } = documentOf(...args);
  return [access, plans];
};
const override = (access, plan, until = day('01-11')) => ({
  access,
  plan,
  until,
  actor: 'support',
  reason: 'A ticket',
});

describe("an account's answer", () => {
  it('is unknown and no for an account that billhook does not know', () => {
    const { known, access, plans } = accessDocument('recurly', 'nobody', undefined, now);
    assert.deepEqual([known, access, plans], [false, false, []]);
  });

  it('lists each plan that gives access once', () => {
    assert.deepEqual(mayUse([{ plan: 'team' }, {}, {}, { plan: 'old', state: 'expired' }]), [true, ['pro', 'team']]);
  });

  it('adds a granted plan to those paid for, and loses them all to a block', () => {
    assert.deepEqual(mayUse([{}], override(true, 'team')), [true, ['pro', 'team']]);
    assert.deepEqual(mayUse([], override(true, 'team')), [true, ['team']]);
    assert.deepEqual(mayUse([{}], override(false, null, null)), [false, []]);
  });

  it('ignores an override that has lapsed', () => {
    const { access, override: shown } = documentOf([{}], override(false, null, day('01-10')));
    assert.deepEqual([access, shown], [true, null]);
  });

  it('changes what may be used with seats and add-ons, but not with a debt or a cancellation', () => {
    const of = (facts) => entitlementOf(documentOf([facts]));
    assert.notEqual(of({ quantity: 2 }), of({}));
    assert.notEqual(of({ addOns: [{ code: 'sso', quantity: 1 }] }), of({}));
    assert.equal(of({ state: 'canceled', invoices: [invoice(1, 'unpaid', '01-01')] }), of({}));
  });

  it('has a sequence that rises whatever the clock does', () => {
    assert.deepEqual([nextSequence(5, now), nextSequence(now + 9, now)], [now, now + 10]);
  });
});
