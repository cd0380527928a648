import assert from 'node:assert/strict';
import fc from 'fast-check';
import { takeToken, WINDOW } from '../../../../../src/providers/recurly/api/token-bucket.js';

const START = 1e12;
const full = (limit) => ({ limit, tokens: 0, filledAt: 0, pausedUntil: 0 });

/** The times at which a greedy caller of one priority gets its permits. */
function spend(bucket, priority, share, forMs) {
  const granted = [];
  for (let now = START; now < START + forMs;) {
    const result = takeToken(bucket, priority, share, now);
    if ('waitMs' in result) now += result.waitMs;
    else granted.push(Object.assign(bucket, { tokens: result.tokens, filledAt: now }).filledAt);
  }
  return granted;
}

describe('the budget', () => {
  it('fills its share of any five minutes, and never more', () => {
    const property = fc.property(fc.integer({ min: 100, max: 5000 }), fc.constantFrom(0.1, 0.5, 1), (limit, share) => {
      const granted = spend(full(limit), 'refresh', share, 2 * WINDOW);
      const most = Math.floor(limit * share);
      assert.ok(granted.every((at, n) => n < most || at - granted[n - most] >= WINDOW - 1));
      assert.ok(granted.length >= 1.75 * most);
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });

  it('lets a surge take only a twentieth of the share at once', () => {
    assert.equal(spend(full(600), 'refresh', 0.5, 1).length, 15);
  });

  it('keeps permits for notifications when reconcile has run dry, and for refresh when they have', () => {
    const property = fc.property(fc.integer({ min: 400, max: 100_000 }), (limit) => {
      const burstsOf = (bucket, ...priorities) => priorities.map((each) => spend(bucket, each, 0.5, 1).length);
      const lowestFirst = burstsOf(full(limit), 'reconcile', 'notification', 'refresh');
      assert.ok(lowestFirst.every((permits) => permits > 0));
      // Refresh may take what the three took together, and then leaves the others nothing.
      const total = lowestFirst.reduce((sum, permits) => sum + permits);
      assert.deepEqual(burstsOf(full(limit), 'refresh', 'notification', 'reconcile'), [total, 0, 0]);
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });

  it('pauses even a refresh until the reset', () => {
    assert.deepEqual(takeToken({ ...full(600), pausedUntil: START + 9000 }, 'refresh', 0.5, START), {
      waitMs: 9000,
      paused: true,
    });
  });
});
