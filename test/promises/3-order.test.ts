import assert from 'node:assert/strict';
import fc from 'fast-check';
import { updateInstallation } from '../../src/store/installation.js';
import { useActivities } from '../support/activities.js';
import { assertTruth, useApi } from '../support/api.js';
import { liveInDisorder } from './disorder.js';

describe('promise 3: order does not matter to the activities', () => {
  const system = useApi();
  const worker = useActivities();

  it("ends in the simulator's state from any order, with any repeats", async () => {
    await updateInstallation(worker.db, { importedAt: new Date() });
    let lives = 0;
    const property = fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
      const account = `life-${lives++}`;
      const handled = [];
      for (const sends of liveInDisorder(worker.site, account, seed))
        handled.push(...(await Promise.all(sends.map((each) => worker.handle(each)))));
      assert.deepEqual(new Set(handled.map(({ state }) => state)), new Set(['done']));
      assertTruth(await system.api.call('GET', `/accounts/recurly/${account}/access`), worker.site.truth(account));
    });
    await fc.assert(property, { seed: 2027, numRuns: 6, endOnFailure: true });
  });
});
