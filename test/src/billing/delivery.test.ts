import assert from 'node:assert/strict';
import { canMatch, matches, waitAfter } from '../../../src/billing/delivery.js';

describe('delivery rules', () => {
  it('match names and patterns', () => {
    const hits = ['*', 'subscription.*', 'subscription.renewed', 'subscription.renew', 'recurly.*'].filter((pattern) =>
      matches(pattern, 'subscription.renewed'),
    );
    assert.deepEqual(hits, ['*', 'subscription.*', 'subscription.renewed']);
  });

  it('refuse a filter that could never hear anything', () => {
    assert.deepEqual(['access.changed', 'access.*', 'recurly.gift_card.*', 'rebatepay.new.type'].map(canMatch), [
      true,
      true,
      true,
      true,
    ]);
    assert.deepEqual(['subscription.cancelled', 'subscription', 'sub*', '*.renewed', ''].filter(canMatch), []);
  });

  it('back off from 5 s, for about three days', () => {
    const waits = Array.from({ length: 13 }, (_, n) => waitAfter(n + 1, 5000));
    assert.deepEqual([waits[0], waits.at(-1)], [5000, null]);
    assert.equal(Math.round(waits.reduce((sum, wait) => sum + wait) / 3_600_000), 73);
  });

  it('honour Retry-After, up to a day', () => {
    assert.deepEqual(
      [1000, 60_000, 1e12].map((asked) => waitAfter(1, 5000, asked)),
      [5000, 60_000, 86_400_000],
    );
  });
});
