import assert from 'node:assert/strict';
import { accessDocument, entitlementOf, nextSequence, paidIn } from '../../../src/billing/access.js';
import { createCatalog, NO_FEATURES } from '../../../src/billing/features.js';
import { day, invoice, evaluated } from './samples.js';

const now = Date.parse(day('01-10'));
const catalog = createCatalog(NO_FEATURES);
const documentOf = (facts, override = null) =>
  accessDocument(
    'recurly',
    'acme',
    { override, sequence: 1, subscriptions: facts.map((each) => evaluated(each).subscription) },
    catalog,
    now,
  );
const mayUse = (...args) => {
  const { access, plans } = documentOf(...args);
  return [access, plans];
};
const override = (access, plan, until = day('01-11')) => ({
  access,
  plan,
  quantity: access ? 1 : null,
  addOns: [],
  until,
  actor: 'support',
  reason: 'A ticket',
});

describe("an account's answer", () => {
  it('is unknown and no for an account that billhook does not know', () => {
    const { known, access, plans } = accessDocument('recurly', 'nobody', undefined, catalog, now);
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

  describe('of seats and add-ons', () => {
    const sso = (quantity) => ({ code: 'sso', quantity });
    const held = (...args) => {
      const { seats, addOns } = documentOf(...args);
      return [seats, addOns];
    };
    const paid = [
      { plan: 'team', quantity: 3, addOns: [sso(1)] },
      { plan: 'team', quantity: 2, addOns: [sso(2), { code: 'unused', quantity: 0 }] },
      { plan: null },
      { quantity: 100, addOns: [sso(100)], state: 'paused' },
    ];

    it('sums whatever gives access, and nothing else', () => assert.deepEqual(held(paid), [6, [sso(3)]]));

    it('counts what is both granted and paid for once, at the larger quantity', () => {
      const grant = (plan, quantity, addOns) => ({ ...override(true, plan), quantity, addOns });
      assert.deepEqual(held(paid, grant('team', 4, [sso(2)])), [6, [sso(3)]]);
      assert.deepEqual(held(paid, grant('Team', 10, [{ code: 'SSO', quantity: 4 }])), [11, [sso(4)]]);
      assert.deepEqual(held(paid, grant('enterprise', 10, [])), [16, [sso(3)]]);
    });

    it('has none under a block', () => assert.deepEqual(held(paid, override(false, null)), [0, []]));

    it('can be read back from the stored entitlement', () => {
      const team = { plan: 'team "x"', quantity: 3, addOns: [sso(1)] };
      assert.deepEqual(
        [paidIn(entitlementOf(documentOf([team]))), paidIn(entitlementOf(documentOf([])))],
        [[team], []],
      );
    });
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
