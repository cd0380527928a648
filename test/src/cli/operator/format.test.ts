import assert from 'node:assert/strict';
import fc from 'fast-check';
import { csv, table } from '../../../../src/cli/operator/format.js';
import { moneyMoved, totalsOf } from '../../../../src/cli/operator/money.js';
import { printable } from '../../../../src/cli/operator/terminal.js';

const field = (cell) => csv([cell], { value: (row) => row })[1];

describe("an operator's tables and CSV", () => {
  it('shows no control or bidi character, and JSON still reads back the same', () => {
    const steering = fc.constantFrom('\x1b', '\r', '\n', '\x7f', '\x9b', '\u202e', '\u2066', '\u2028', '\\', 'é');
    const text = fc.string({ unit: fc.oneof(steering, fc.string({ unit: 'binary', maxLength: 1 })) });
    fc.assert(
      fc.property(text, (account) => {
        const json = printable(JSON.stringify(account));
        assert.doesNotMatch(
          [json, field(account), ...table([account], { account: String })].join(),
          /[\p{Cc}\p{Bidi_C}\u2028]/u,
        );
        assert.equal(JSON.parse(json), account);
      }),
      { seed: 4 },
    );
  });

  it('never hands a spreadsheet a formula', () => {
    assert.deepEqual(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '＝1', 'a;=1', '"=1",x'].map(field), [
      "'=1+1",
      "'+1",
      "'-1",
      "'@SUM(A1)",
      "' =1",
      "'＝1",
      `"a;'=1"`,
      `"'""=1"",x"`,
    ]);
  });

  it('keeps a refund a negative number, and an email as it is', () => {
    assert.deepEqual([-29.5, 'a+b@example.com', null, false].map(field), ['-29.5', 'a+b@example.com', '', 'false']);
  });
});

describe('money that moved', () => {
  const entry = (type, amount, more = {}) => ({ type, amount, currency: 'USD', at: 'noon', invoice: '1', ...more });

  it('counts a renewal once, and no declined payment', () => {
    const entries = [entry('subscription.renewed', 29), entry('payment.failed', 29), entry('payment.succeeded', 29)];
    assert.deepEqual(totalsOf(moneyMoved([...entries, entry('billing_record.paid', 29)])), [['USD', 29]]);
  });

  it("takes off either provider's refunds, and keeps currencies apart", () => {
    const back = [entry('payment.refunded', -0.1), entry('refund.succeeded', 0.2), entry('payment.chargeback', -1)];
    assert.deepEqual(totalsOf(moneyMoved([...back, entry('payment.succeeded', 5, { currency: 'EUR' })])), [
      ['USD', -1.3],
      ['EUR', 5],
    ]);
  });

  const paid = entry('payment.succeeded', 40, { at: '2026-12-31' });
  const voided = entry('payment.voided', -40, { at: '2027-01-01' });

  it('takes off a voided payment when it was voided, even in the next year', () => {
    assert.deepEqual(moneyMoved([paid, voided]), [paid, voided]);
    assert.deepEqual(moneyMoved([voided], [paid]), [voided]);
  });

  it('gives back a voided refund', () => {
    const entries = [entry('payment.refunded', -40), entry('payment.voided', 40)];
    assert.deepEqual(moneyMoved(entries), entries);
  });

  it('leaves out a void whose payment was never recorded, whatever was paid later or on another invoice', () => {
    const others = [{ ...paid, invoice: '2' }, entry('payment.succeeded', 40, { at: '2027-01-02' })];
    assert.deepEqual(moneyMoved([others[0], voided, others[1]]), others);
  });

  it('leaves out a void as 0.1.0 wrote it, with its payment or refund and no other', () => {
    const kept = entry('payment.succeeded', 29, { at: 'evening' });
    const voids = [entry('payment.voided', 29), entry('payment.voided', 29, { at: 'morning' })];
    assert.deepEqual(moneyMoved([kept, entry('payment.succeeded', 29), ...voids]), [kept]);
    const refund = [entry('payment.refunded', -5), entry('payment.voided', -5)];
    assert.deepEqual(moneyMoved([kept, ...refund, entry('payment.voided', -7)]), [kept]);
  });
});
