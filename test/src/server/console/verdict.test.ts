import assert from 'node:assert/strict';
import { accessDocument } from '../../../../src/billing/access.js';
import { createCatalog, NO_FEATURES } from '../../../../src/billing/features.js';
import { verdictOf } from '../../../../src/server/console/verdict.js';
import { day, evaluated, invoice, withGrace } from '../../billing/samples.js';

const debt = { invoices: [invoice(1031, 'unpaid', '01-01')] };
const ended = (date, endCause) => ({ state: 'expired', expiresAt: day(date), endCause });
const inApp = (facts) => ({ invoices: [], inApp: { store: 'google', inGracePeriod: false, ...facts } });
const by = { quantity: 1, addOns: [], actor: 'Sam', reason: 'Seems shady' };

describe('the sentence for a customer', () => {
  for (const [facts, override, sentence] of [
    [[], null, 'Your account has no access at the moment. We have no subscription on record for it.'],
    [
      [inApp()],
      null,
      'Your account has access to pro. Your subscription is active, and renews on 1 Feb 2027 through Google Play.',
    ],
    [
      [{ ...inApp(), state: 'past_due', plan: 'max' }, {}],
      null,
      'Your account has access to pro. Your pro subscription is active, and renews on 1 Feb 2027. Your last payment through Google Play did not go through. Please update your payment method there. Your max subscription then gives access again.',
    ],
    [
      [inApp({ isTestOnLiveSite: true })],
      null,
      'Your account has no access at the moment. Your subscription is a test purchase, which gives no access.',
    ],
    [
      [ended('01-02', 'other'), { quantity: 5 }],
      null,
      'Your account has access to pro, with 5 seats. Your subscription is active, and renews on 1 Feb 2027.',
    ],
    [
      [{ ...debt, on: '01-03' }],
      null,
      'Your account has access to pro. Invoice 1031, due on 1 Jan 2027, has 30.00 USD unpaid. Your subscription stops giving access on 8 Jan 2027, as things stand.',
    ],
    [
      [debt],
      null,
      'Your account has no access at the moment. Invoice 1031, due on 1 Jan 2027, has 30.00 USD unpaid. Your subscription gives access again once all overdue invoices are paid.',
    ],
    [
      [{ ...debt, plan: 'enterprise' }, {}],
      null,
      'Your account has access to pro. Your pro subscription is active, and renews on 1 Feb 2027. Invoice 1031, due on 1 Jan 2027, has 30.00 USD unpaid. Your enterprise subscription gives access again once all overdue invoices are paid.',
    ],
    [
      [{ ...debt, on: '01-03' }],
      { ...by, access: true, plan: 'pro', until: day('01-20') },
      'Your account has access to pro. We have granted you pro until 20 Jan 2027. Invoice 1031, due on 1 Jan 2027, has 30.00 USD unpaid. Your pro subscription stops giving access on 8 Jan 2027, as things stand.',
    ],
    [
      [ended('01-05', 'nonpayment'), ended('01-02', 'canceled')],
      null,
      'Your account has no access at the moment. Your subscription ended on 5 Jan 2027, because a payment did not go through.',
    ],
    [
      [{ ...ended('01-05', 'nonpayment'), plan: 'enterprise' }, {}],
      null,
      'Your account has access to pro. Your pro subscription is active, and renews on 1 Feb 2027. Your enterprise subscription ended on 5 Jan 2027, because a payment did not go through.',
    ],
    [
      // Of the ended plans, pro was bought again, team was canceled, and enterprise ended long ago.
      [
        ended('01-05', 'nonpayment'),
        { ...ended('01-05', 'canceled'), plan: 'team' },
        { ...ended('01-05', 'nonpayment'), expiresAt: '2026-12-10T00:00:00Z', plan: 'enterprise' },
        {},
      ],
      null,
      'Your account has access to pro. Your subscription is active, and renews on 1 Feb 2027.',
    ],
    [
      // The team plan was bought again and then paused. The plan with no name may have been bought again.
      [
        { ...ended('01-02', 'nonpayment'), plan: 'team' },
        { state: 'paused', plan: 'team' },
        { ...ended('01-02', 'nonpayment'), plan: null },
        { quantity: 2 },
      ],
      null,
      'Your account has access to pro, with 2 seats. Your subscription is active, and renews on 1 Feb 2027.',
    ],
    [
      [ended('01-02', 'nonpayment'), { plan: null }],
      null,
      'Your account has access. Your subscription is active, and renews on 1 Feb 2027.',
    ],
    [
      [],
      { ...by, access: true, plan: 'team', until: day('01-13') },
      'Your account has access to team. We have granted you team until 13 Jan 2027.',
    ],
    [[{}], { ...by, access: false, plan: null, until: null }, 'Access to your account is suspended.'],
  ]) {
    it(`can be "${sentence}"`, () => {
      const state = {
        override,
        sequence: 1,
        subscriptions: facts.map((each) => evaluated(each, withGrace).subscription),
      };
      const now = Date.parse(day('01-10'));
      const document = accessDocument('recurly', 'acme', state, createCatalog(NO_FEATURES), now);
      assert.equal(verdictOf(document, now), sentence);
    });
  }
});
