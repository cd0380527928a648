import assert from 'node:assert/strict';
import { faultKinds, planFaults } from '../../chaos/faults.js';
import { createRandom } from '../../src/dev/fake-providers/random.js';

describe('the faults of a chaos run', () => {
  it('begin with one of each kind, and restore a backup only once, after the only loss of Temporal’s data', () => {
    for (const seed of [1, 2, 3]) {
      const faults = planFaults(26, createRandom(seed));
      assert.equal(faults.length, 26);
      assert.deepEqual(faults.slice(0, 9).sort(), [...faultKinds].sort());
      assert.equal(faults.lastIndexOf('erase temporal'), 7);
      assert.equal(faults.lastIndexOf('restore backup'), 8);
    }
  });
});
