import assert from 'node:assert/strict';
import { useOperatorApi } from '../../../../support/operator-api.js';
import { operatorOf } from '../../in-process.js';
import { addAgreeing, expectedCauses, fileOf, plant } from './planted.js';

describe('billhook compare, among 40,000 accounts', () => {
  const system = useOperatorApi();

  it('finds the one difference of each cause, and no other', async () => {
    const planted = await plant(system);
    const rows = await addAgreeing(system, 40_000 - expectedCauses.length);
    for (const [index, row] of planted.entries()) rows.splice(index * 1500, 0, row);
    const { stdout } = await operatorOf(system).fails('compare --json', /for 40,000 accounts/, { input: fileOf(rows) });
    assert.deepEqual(
      JSON.parse(stdout).map(({ cause, account }) => [cause, account]),
      expectedCauses,
    );
  });
});
