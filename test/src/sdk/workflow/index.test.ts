import assert from 'node:assert/strict';
import { owesNothing, owesNothingItself } from '../../../../src/sdk/workflow/index.js';

describe('owesNothingItself', () => {
  const owing = (payer) => ({ status: 'past_due', unpaid: { payer } });
  const passes = (...subscriptions) => [owesNothingItself({ subscriptions }), owesNothing({ subscriptions })];

  it("passes for a child whose only debt is on its parent's invoice", () => {
    assert.deepEqual(passes(owing('parent'), { status: 'active', unpaid: null }), [true, false]);
  });

  it("fails for an account's own debt, with or without an invoice, and in a signal from an older billhook", () => {
    for (const own of [owing(null), owing(undefined), { status: 'past_due', unpaid: null }])
      assert.deepEqual(passes(owing('parent'), own), [false, false]);
  });
});
