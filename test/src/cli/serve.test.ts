import assert from 'node:assert/strict';
import { billhook } from '../../support/cli.js';

describe('billhook serve', () => {
  it('refuses to start without Temporal, a database, the key and a token, and names them all', async () => {
    const { code, stderr } = await billhook(['serve']);
    assert.equal(code, 1);
    assert.deepEqual(stderr.match(/\w+(?= is not set)/g).sort(), [
      'BILLHOOK_API_TOKEN',
      'BILLHOOK_ENCRYPTION_KEY',
      'DATABASE_URL',
      'TEMPORAL_ADDRESS',
    ]);
  });
});
