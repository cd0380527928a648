import assert from 'node:assert/strict';
import { createRandom } from '../../../../src/dev/fake-providers/random.js';

describe('seeded random numbers', () => {
  const draw = (seed) => Array.from({ length: 1000 }, createRandom(seed));

  it('repeat for one seed and differ for another', () => {
    assert.deepEqual(draw(7), draw(7));
    assert.notDeepEqual(draw(7), draw(8));
  });

  it('fall in every tenth of the range from 0 to 1, and nowhere else', () => {
    const tenths = new Set(draw(0).map((number) => Math.floor(number * 10)));
    assert.deepEqual([...tenths].sort(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });
});
