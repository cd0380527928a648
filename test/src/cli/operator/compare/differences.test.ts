import assert from 'node:assert/strict';
import { findDifferences } from '../../../../../src/cli/operator/compare/differences.js';
import { createFileAccounts } from '../../../../../src/cli/operator/compare/file-accounts.js';

const row = (account, more = {}) => ({ account, access: true, plan: '', seats: null, ...more });
const paying = (account, more = {}) => ({ account, access: true, plans: ['pro'], seats: 1, reason: 'active', ...more });
const ended = (account) => paying(account, { access: false, plans: [], seats: 0, reason: 'ended' });

/** Each of billhook's accounts is on a page of its own. */
async function differences(rows, summaries) {
  const file = createFileAccounts();
  for (const [index, each] of rows.entries()) file.add({ line: index + 2, ...each });
  const found = [];
  await findDifferences(
    file,
    summaries.map((each) => [each]),
    (cause, { account, billhookAccount }) => found.push([cause, account, billhookAccount]),
  );
  return found;
}

const causesOf = async (rows, summary) => (await differences(rows, [summary])).map(([cause]) => cause);

describe('the differences between a table and billhook', () => {
  it('has none where neither side gives access, whichever side lacks the account', async () => {
    const rows = [
      row('a', { access: false, plan: 'pro', seats: 3 }),
      row('b', { access: false }),
      row('D', { access: false }),
    ];
    assert.deepEqual(await differences(rows, [ended('a'), ended('c'), ended('d')]), []);
  });

  for (const [plan, plans, causes] of [
    ['', ['pro'], []],
    ['PRO', ['pro'], []],
    ['Team, pro', ['pro', 'team'], []],
    ['{team,pro,pro}', ['pro', 'team'], []],
    ['pro plan', ['Pro Plan'], []],
    ['pro', ['pro', 'team'], ['more_plans']],
    ['pro team', ['pro'], ['other_plan']],
    ['pro', ['pro-yearly'], ['other_plan']],
    ['pro', [], ['no_plan']],
    ['e\u0301quipe', ['\u00e9quipe'], []],
  ]) {
    it(`compares the plan "${plan}" with [${plans}]`, async () => {
      assert.deepEqual(await causesOf([row('a', { plan })], paying('a', { plans })), causes);
    });
  }

  it('compares a count of zero seats, and not an empty one', async () => {
    assert.deepEqual(await causesOf([row('a', { seats: 0 })], paying('a')), ['more_seats']);
    assert.deepEqual(await causesOf([row('a')], paying('a', { seats: 9 })), []);
  });

  it("takes an account's rows as its subscriptions, in any order", async () => {
    const rows = [
      row('a', { access: false, plan: 'old', seats: 50 }),
      row('a', { plan: 'pro', seats: 2 }),
      row('a', { plan: 'pro', seats: 2 }),
      row('a', { plan: 'team', seats: 1 }),
    ];
    for (const order of [rows, rows.toReversed()]) {
      assert.deepEqual(await causesOf(order, paying('a', { plans: ['pro', 'team'], seats: 5 })), []);
      assert.deepEqual(await causesOf(order, paying('a', { plans: ['pro', 'team'], seats: 3 })), ['fewer_seats']);
    }
  });

  it("does not compare seats that only some of an account's rows give", async () => {
    const rows = [row('a', { seats: 3 }), row('a'), row('a', { seats: 1 })];
    for (const order of [rows, rows.slice(1)]) assert.deepEqual(await causesOf(order, paying('a', { seats: 5 })), []);
  });

  it('does not blame the code if the account would have no access under the right code either', async () => {
    assert.deepEqual(await differences([row('Acme')], [ended('acme')]), [['ended', 'Acme', 'acme']]);
  });

  it('prefers the exact code, even on a later page, and then a similar one that has access', async () => {
    assert.deepEqual(await differences([row('Acme')], [paying('acme'), paying('Acme')]), [
      ['not_in_file', 'acme', 'acme'],
    ]);
    assert.deepEqual(await differences([row('Acme')], [ended('ACME'), paying('acme')]), [
      ['letter_case', 'Acme', 'acme'],
    ]);
  });

  it('pairs a number that a spreadsheet has shortened, and no other code', async () => {
    const rows = [row('4915112'), row('0'), row('7a')];
    assert.deepEqual(await differences(rows, [paying('+4915112'), paying('000'), paying('07a')]), [
      ['not_in_file', '07a', '07a'],
      ['leading_zeros', '4915112', '+4915112'],
      ['leading_zeros', '0', '000'],
      ['no_subscription', '7a', null],
    ]);
  });

  it('keeps every code of a long list in which all differ', async () => {
    const codes = Array.from({ length: 5001 }, (_, n) => `müller-${n}`);
    assert.deepEqual(
      await differences(
        codes.map((code) => row(code.toUpperCase())),
        codes.map((code) => paying(code)),
      ),
      codes.map((code) => ['letter_case', code.toUpperCase(), code]),
    );
  });
});
