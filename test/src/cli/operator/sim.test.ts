import assert from 'node:assert/strict';
import { startApi } from '../../../support/api.js';
import { operatorOf } from '../in-process.js';

describe('billhook sim', () => {
  const system = {};
  const { succeeds } = operatorOf(system);
  before(async () => {
    const simulation = { clock: { aheadMs: 0 }, take: async () => ({ warnings: [] }) };
    Object.assign(system, await startApi({}, { simulation }));
  });
  after(() => system.stop?.());

  it("says what a step did, where the account's answer may not show it", async () => {
    for (const [step, what] of [
      ['decline', /^The card that pays for acme will be declined from now on\./m],
      ['pay', /^The card that pays for acme works again/m],
      ['refund', /^The latest payment for acme was refunded\./m],
    ])
      assert.match((await succeeds(`sim ${step} acme`)).stdout, what);
  });
});
