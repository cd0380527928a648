import assert from 'node:assert/strict';
import { accessDocument } from '../../../../src/billing/access.js';
import { detailsOf } from '../../../../src/billing/details.js';
import { createCatalog, NO_FEATURES } from '../../../../src/billing/features.js';
import { createRandom, pick } from '../../../../src/dev/fake-providers/random.js';
import { verdictOf } from '../../../../src/server/console/verdict.js';
import { day, evaluated, invoice, policy, withGrace } from '../../billing/samples.js';

const NOW = Date.parse(day('01-10'));
const debt = { invoices: [invoice(1031, 'unpaid', '01-01')] };
const inGrace = { invoices: [invoice(1031, 'unpaid', '01-05')] };
const ended = (date, endCause) => ({ state: 'expired', expiresAt: day(date), endCause });
const canceled = { state: 'canceled', expiresAt: day('01-30') };
const inApp = (facts) => ({ invoices: [], inApp: { store: 'google', inGracePeriod: false, ...facts } });
const by = { quantity: 1, addOns: [], actor: 'Sam', reason: 'Seems shady' };
const grant = { ...by, access: true, plan: 'pro', until: day('01-20') };
const block = { ...by, access: false, plan: null, until: null };

const deal = (name, value, until = null) => ({ name, value, until, actor: 'Sam', reason: 'Seems shady' });
const moreDays = (facts) => ({
  ...grant,
  plan: facts[0]?.plan ?? 'pro',
  gives: facts.map(({ plan = 'pro', quantity = 1 }, n) => ({ id: `s${n}`, plan, quantity, addOns: [], newest: 's9' })),
});

function accountOf(facts, override = null, under = withGrace, customFeatures = []) {
  const all = facts.map(({ paidAfterEnd, ...each }, n) => ({
    ...evaluated({ id: `s${n}`, ...each }, under),
    paidAfterEnd,
  }));
  const state = { override, customFeatures, sequence: 1, subscriptions: all.map(({ subscription }) => subscription) };
  const document = accessDocument('recurly', 'acme', state, createCatalog(NO_FEATURES), NOW);
  const details = all.map(({ snapshot, paidAfterEnd }) => detailsOf(snapshot, undefined, paidAfterEnd));
  return { document, details, verdict: verdictOf(document, NOW, details) };
}

describe('the verdict for a customer', () => {
  const [yes, no] = ['Your account has access to pro.', 'Your account has no access at the moment.'];
  const renews = 'is active and renews on 1 Feb.';
  const owed = 'Invoice 1031, due on 1 Jan, has 30.00 USD unpaid.';
  const untilPaid = 'It gives no access until the overdue amount is paid.';
  const paidAfterEnd = { at: day('01-08'), invoice: '1031' };

  for (const [tells, facts, sentences, override, deals] of [
    ['that there is no subscription', [], `${no} We have no subscription on record for it.`],
    [
      'of a renewal in an app',
      [inApp()],
      `${yes} Your subscription is active and renews on 1 Feb through Google Play.`,
    ],
    [
      'where to mend a payment in an app',
      [{ ...inApp(), state: 'past_due', plan: 'max' }, {}],
      `${yes} Your max subscription has an overdue payment. ${untilPaid} Your pro subscription ${renews} Please update your payment method in Google Play.`,
    ],
    [
      'that no payment helps a test purchase',
      [{ ...inApp({ isTestOnLiveSite: true }), state: 'past_due' }],
      `${no} Your subscription is a test purchase, which gives no access.`,
    ],
    [
      'when grace ends',
      [inGrace],
      `${yes} Your subscription has an overdue payment. Unless the overdue amount is paid, it gives no access after 12 Jan. Invoice 1031, due on 5 Jan, has 30.00 USD unpaid.`,
    ],
    ['that grace has ended', [debt], `${no} Your subscription has an overdue payment. ${untilPaid} ${owed}`],
    [
      'of no end in the past, while the provider has yet to confirm it',
      [{ ...debt, on: '01-03' }],
      `${yes} Your subscription has an overdue payment. Unless the overdue amount is paid, it is about to stop giving access. ${owed}`,
    ],
    [
      'of the seats that a second subscription of the same plan lost',
      [{ quantity: 2 }, { ...ended('01-05', 'nonpayment'), quantity: 10, addOns: [{ code: 'sso', quantity: 1 }] }],
      `Your account has access to pro, with 2 seats. Your pro subscription (10 seats, sso) ended on 5 Jan, because a payment did not go through. Your pro subscription (2 seats) ${renews}`,
    ],
    [
      'of two subscriptions that look alike',
      [ended('01-05', 'canceled'), {}],
      `${yes} Your pro subscription ended on 5 Jan, after it was canceled. Another pro subscription ${renews}`,
    ],
    [
      'nothing of a plan that was bought again, or that ended long ago',
      [
        ended('01-05', 'nonpayment'),
        { ...ended('01-05', 'nonpayment'), expiresAt: '2026-12-10T00:00:00Z', plan: 'enterprise' },
        { startsAt: day('01-06') },
      ],
      `${yes} Your subscription ${renews}`,
    ],
    [
      'of the seats that are still lost, if only one of two subscriptions was bought again',
      [ended('01-04', 'nonpayment'), ended('01-05', 'nonpayment'), { startsAt: day('01-06') }],
      `${yes} Your pro subscription ended on 4 Jan, because a payment did not go through. Another pro subscription ${renews}`,
    ],
    [
      'why access ended, if the plan was bought again but has not started',
      [ended('01-05', 'nonpayment'), { state: 'future', startsAt: day('02-01') }],
      `${no} Your pro subscription starts on 1 Feb. Another pro subscription ended on 5 Jan, because a payment did not go through.`,
    ],
    [
      'of an add-on that was lost, if the plan was bought again without it',
      [{ ...ended('01-05', 'nonpayment'), addOns: [{ code: 'sso', quantity: 1 }] }, { startsAt: day('01-06') }],
      `${yes} Your pro subscription (sso) ended on 5 Jan, because a payment did not go through. Your pro subscription ${renews}`,
    ],
    [
      'of no end of access, if a pause is over before the grant is',
      [{ state: 'paused', resumesAt: day('01-15') }],
      `${yes} We have granted you pro until 20 Jan. Your pro subscription is paused and resumes on 15 Jan. The grant covers the pause.`,
      moreDays([{}]),
    ],
    [
      'of the last subscription, however long ago it ended',
      ['2026-10-01', '2026-11-01'].map((date) => ({ ...ended('01-05', 'other'), expiresAt: `${date}T09:30:00Z` })),
      `${no} Your subscription ended on 1 Nov 2026 at 09:30 UTC.`,
    ],
    [
      'of a pause that is ahead',
      [{ pausesAt: day('02-01'), resumesAt: day('03-01') }],
      `${yes} Your subscription is active, pauses on 1 Feb, and resumes on 1 Mar. It gives no access during the pause.`,
    ],
    [
      'of a second subscription that is paused',
      [{}, { state: 'paused', plan: 'team', resumesAt: day('03-01') }],
      `${yes} Your team subscription is paused and resumes on 1 Mar. It gives no access during the pause. Your pro subscription ${renews}`,
    ],
    [
      'of a cancellation in grace',
      [{ ...inGrace, ...canceled }],
      `${yes} Your subscription is canceled and ends on 30 Jan. Unless the overdue amount is paid, it gives no access after 12 Jan. Invoice 1031, due on 5 Jan, has 30.00 USD unpaid.`,
    ],
    [
      'of a cancellation after grace',
      [{ ...debt, ...canceled }],
      `${no} Your subscription is canceled and ends on 30 Jan. ${untilPaid} ${owed}`,
    ],
    [
      'of a second overdue invoice',
      [{ invoices: [...debt.invoices, invoice(1040, 'unpaid', '01-09', { balance: 12 })] }],
      `${no} Your subscription has an overdue payment. ${untilPaid} ${owed} Invoice 1040, due on 9 Jan, has 12.00 USD unpaid.`,
    ],
    [
      'once of an invoice that two subscriptions share',
      [{ ...debt, plan: 'team' }, debt],
      `${no} Your pro subscription has an overdue payment. ${untilPaid} Your team subscription has an overdue payment. ${untilPaid} ${owed}`,
    ],
    [
      'of a payment that came after the end',
      [{ ...ended('01-05', 'nonpayment'), paidAfterEnd }],
      `${no} Your subscription ended on 5 Jan, because a payment did not go through. We received a payment for invoice 1031 on 8 Jan, but a payment does not restart a subscription that has ended.`,
    ],
    [
      'of a trial, and of a start that is ahead',
      [{ trialEndsAt: day('01-15') }, { state: 'future', plan: 'team', startsAt: day('02-01') }],
      `${yes} Your team subscription starts on 1 Feb. Your pro subscription is in a trial that ends on 15 Jan.`,
    ],
    [
      'of a change of plan that is ahead',
      [{ pendingChange: { plan: 'team', quantity: 3, at: day('02-01') } }],
      `${yes} Your subscription is active, renews on 1 Feb, and changes to team × 3 on 1 Feb.`,
    ],
    ['of a grant', [], `${yes} We have granted you pro until 20 Jan.`, grant],
    [
      'that more days outlast grace',
      [inGrace],
      `${yes} We have granted you pro until 20 Jan. Your pro subscription has an overdue payment. Unless the overdue amount is paid, it gives no access after the grant ends. Invoice 1031, due on 5 Jan, has 30.00 USD unpaid.`,
      moreDays([inGrace]),
    ],
    [
      'of each subscription that more days give back',
      [ended('01-05', 'nonpayment'), { ...ended('01-04', 'nonpayment'), plan: 'team' }],
      `Your account has access to pro and team, with 2 seats. We have granted you pro and team until 20 Jan. Your pro subscription ended on 5 Jan, because a payment did not go through. It gives access until the grant ends. Your team subscription ended on 4 Jan, because a payment did not go through. It gives access until the grant ends.`,
      moreDays([{}, { plan: 'team' }]),
    ],
    [
      'of each deal',
      [{}],
      `${yes} Your subscription ${renews} As agreed, you have no use of export. As agreed, you have a limit of 1,500 for projects. As agreed, you have full use of sso, until 15 Jan.`,
      null,
      [deal('export', 0), deal('projects', 1500), deal('sso', true, day('01-15'))],
    ],
    [
      'that a deal needs access',
      [ended('01-05', 'other')],
      `${no} Your subscription ended on 5 Jan. What we agreed for projects applies only while your account has access.`,
      null,
      [deal('projects', 500)],
    ],
    ['only of the block, and not its reason', [debt], 'Access to your account is suspended.', block],
  ]) {
    it(`tells ${tells}`, () => {
      const expected = sentences.replace(/\d+ (Jan|Feb|Mar)\b/g, '$& 2027 at 00:00 UTC');
      assert.equal(accountOf(facts, override, withGrace, deals).verdict, expected);
    });
  }

  it('tells of the troubles first, and counts the rest, if there are many subscriptions', () => {
    const { verdict } = accountOf([ended('01-05', 'nonpayment'), ...Array(40).fill({})]);
    assert.match(verdict, /seats\. Your pro subscription ended on .* There are 36 more subscriptions\.$/);
  });

  it('never contradicts the access document', () => {
    const random = createRandom(25);
    const one = (...items) => pick(items, random);
    const date = () => day(one('01-02', '01-09', '01-11', '01-20', '02-01'));
    const maybeDate = () => one(null, null, date());
    const debts = [invoice(1031, 'unpaid', '01-01'), invoice(1040, 'unpaid', '01-06')];
    const moment = (time) => new Date(time).toUTCString().replace(/^\w+, 0?(.*) (\d\d:\d\d).*/, '$1 at $2 UTC');

    function randomFacts(plan) {
      const state = one('active', 'active', 'past_due', 'canceled', 'paused', 'future', 'expired');
      const isOver = state === 'expired';
      return {
        ...{ plan, state, quantity: one(1, 2, 10), on: one('01-03', '01-10'), startsAt: date() },
        ...{ trialEndsAt: maybeDate(), pausesAt: maybeDate(), resumesAt: maybeDate(), periodEndsAt: maybeDate() },
        expiresAt: isOver ? day(one('01-02', '01-09')) : maybeDate(),
        invoices: isOver || state === 'future' ? [] : one([], [], [debts[0]], [debts[1]], debts),
        ...one({}, {}, {}, inApp({ inGracePeriod: one(true, false), isTestOnLiveSite: one(true, false) })),
      };
    }

    for (let run = 0; run < 1500; run++) {
      const facts = ['pro', 'team', 'storage'].slice(0, one(0, 1, 2, 3)).map(randomFacts);
      const override = one(
        null,
        null,
        null,
        grant,
        { ...grant, plan: 'pilot', until: day('01-02') },
        block,
        ...(facts.length > 0 ? [moreDays(facts), moreDays(facts.slice(0, 1))] : []),
      );
      const deals = one([], [], [deal('projects', 500, maybeDate())]);
      const { document, details, verdict } = accountOf(facts, override, one(policy, withGrace), deals);
      const check = (isTrue, rule) => assert.ok(isTrue, `Run ${run}: ${rule}\n${verdict}\n${JSON.stringify(document)}`);
      const times = (text) => verdict.split(text).length - 1;

      check(verdict.startsWith('Your account has access') === document.access, 'it opens with the answer');
      check(!/Sam|shady|null|undefined/.test(verdict), "it has no operator's words");
      check(!/\b20\d\d(?! at \d\d:\d\d UTC)/.test(verdict), 'each moment has its time and zone');
      check(verdict.includes('suspended') === (document.override?.access === false), 'it tells of a block');
      check(verdict.includes('granted') === (document.override?.access === true), 'it tells of a grant');
      check(verdict.includes('limit of 500') === (document.features.projects === 500), 'it tells of a deal in force');
      if (document.override?.access === false) continue;

      const [, plans = '', seats] = /^Your account has access to (.*?)(?:, with (\d+) seats)?\./.exec(verdict) ?? [];
      check(String(plans.split(/, and |, | and /)) === String(document.plans), 'it names the plans');
      check(Number(seats ?? Number(document.access)) === document.seats, 'it counts the seats');
      for (const [, time] of verdict.matchAll(/(?:(?:starts|renews|pauses|resumes|ends) on|after) (\d.*?) UTC/g))
        check(Date.parse(`${time.replace(' at', '')} UTC`) > NOW, 'it promises nothing for the past');
      for (const { number } of debts) {
        const isOwed = details.some((each) => each.unpaidInvoices.some(({ invoice }) => invoice === number));
        check(times(`Invoice ${number}`) === Number(isOwed), 'it states each unpaid invoice once');
      }

      for (const { id, plan, status, access, accessEndsAt } of document.subscriptions) {
        const own = verdict.split(/(?=Your |Invoice )/).filter((part) => RegExp(`^Your (${plan} )?sub`).test(part));
        check(own.length === 1, `it tells of ${plan} once`);
        if (document.override?.subscriptions.includes(id)) {
          const [, end] = /no access after (\d.*?) UTC/.exec(own[0]) ?? [];
          check(!end || Date.parse(`${end.replace(' at', '')} UTC`) >= Date.parse(grant.until), 'the grant counts');
          check(access || /the grant ends|grant covers the pause/.test(own[0]), `it says that the grant gives ${plan}`);
          check(!/no access until|about to stop/.test(own[0]), `it does not deny ${plan}`);
          continue;
        }
        const saysNo = /gives no access(?! after| during)|is paused|ended on|starts on|due to start/.test(own[0]);
        check(saysNo === !access, `it says whether ${plan} gives access`);
        if (accessEndsAt && Date.parse(accessEndsAt) > NOW)
          check(own[0].includes(moment(accessEndsAt)), `it says when ${plan} stops giving access`);
        if (/access after|about to stop|(ends|pauses) on/.test(own[0].replace(/trial that ends/, '')) && access)
          check(accessEndsAt, `it makes up no end for ${plan}`);
        if (!own[0].includes('test purchase'))
          check(own[0].includes('is canceled') === (status === 'canceled'), `it says whether ${plan} is canceled`);
      }
    }
  });
});
