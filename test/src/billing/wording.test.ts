import assert from 'node:assert/strict';
import { describeMoney } from '../../../src/billing/wording.js';

describe('an amount in words', () => {
  for (const [amount, currency, words] of [
    [4980, 'JPY', '4,980 JPY'],
    [-4980, 'krw', '-4,980 krw'],
    [20, 'USD', '20.00 USD'],
    [1.5, 'KWD', '1.500 KWD'],
    [0.5, 'JPY', '0.5 JPY'],
    [20, 'US dollars', '20.00 US dollars'],
    [20, null, '20.00'],
  ]) {
    it(`is ${words}`, () => assert.equal(describeMoney(amount, currency), words));
  }
});
