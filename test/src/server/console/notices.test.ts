import assert from 'node:assert/strict';
import { accessDocument } from '../../../../src/billing/access.js';
import { detailsOf } from '../../../../src/billing/details.js';
import { createCatalog, NO_FEATURES } from '../../../../src/billing/features.js';
import { explainProblem } from '../../../../src/server/console/problems.js';
import { refreshNotice } from '../../../../src/server/console/refresh-notice.js';
import { day, evaluated, invoice } from '../../billing/samples.js';

describe('the notice after asking Recurly', () => {
  const owing = { invoices: [invoice(1031, 'unpaid', '01-01')] };
  const ended = { state: 'expired', expiresAt: day('01-05') };
  const unread = { on: '01-10' };
  function reading(facts, on, override = null) {
    const all = facts.map((each, n) => evaluated({ id: `s${n}`, on, ...each }));
    const state = { override, sequence: 1, subscriptions: all.map(({ subscription }) => subscription) };
    const document = accessDocument('recurly', 'acme', state, createCatalog(NO_FEATURES), Date.parse(day(on)));
    return { document, details: all.map(({ snapshot }) => detailsOf(snapshot)) };
  }

  for (const [what, before, after, words, isGreen, override] of [
    ['no subscription', [], [], /has no subscription/, false],
    ['no change', [{}], [{}], /no news\. The account has access/, false],
    ['a payment', [owing], [{}], /had news.*has access/, true],
    ['a new purchase', [ended], [ended, {}], /had news.*has access/, true],
    ['a declined payment', [{}], [owing], /had news/, false],
    ['a cancellation', [{}], [{ state: 'canceled' }], /had news/, false],
    ['one of two debts paid', [owing, owing], [{}, owing], /had news/, false],
    [
      'a second debt',
      [owing],
      [{ invoices: [...owing.invoices, invoice(1040, 'unpaid', '01-09')] }],
      /had news/,
      false,
    ],
    ['a payment by a blocked account', [owing], [{}], /is blocked/, false, { access: false, until: null }],
    ['nothing', [{}], [unread], /did not find this account's/, false],
    ['one of two subscriptions', [{}, {}], [{}, unread], /did not find all/, false],
    ['all but an ended subscription', [{}, ended], [{}, { ...ended, ...unread }], /no news/, false],
  ]) {
    it(`is ${isGreen ? 'green' : 'not green'} if Recurly shows ${what}`, () => {
      const { text, isGoodNews = false } = refreshNotice(reading(before, '01-10'), reading(after, '01-11', override));
      assert.match(text, words);
      assert.equal(isGoodNews, isGreen);
    });
  }
});

describe("the API's refusals, in the console", () => {
  for (const [status, code, message, words] of [
    [503, 'key_refused', 'Check RECURLY_API_KEY.', /^billhook cannot read from Recurly until an engineer/],
    [503, 'not_found', 'Recurly answered 404.', /^Recurly did not answer properly/],
    [503, 'a_new_code', 'Run `billhook doctor`.', /^billhook is not working properly/],
    [403, 'forbidden', 'For this, use BILLHOOK_API_TOKEN.', /^You are not allowed/],
    [400, 'invalid_request', 'forSeconds: Too small.', /^Nothing was done/],
  ]) {
    it(`put "${message}" in plain words, and keep it for an admin`, () => {
      const plain = explainProblem({ status, code, message }, 'support');
      assert.match(plain, words);
      assert.ok(!plain.includes(message));
      assert.equal(explainProblem({ status, code, message }, 'admin'), `${plain} For an engineer: ${message}`);
    });
  }

  it('stay as they are if they are plain already', () => {
    const problem = { status: 403, code: 'forbidden', message: 'Only an admin may block an account.' };
    for (const role of ['support', 'admin']) assert.equal(explainProblem(problem, role), problem.message);
  });
});
