import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { readEnvFile } from '../../../src/server/config/index.js';
import { secretsPath } from '../../../src/server/config/secrets.js';
import { billhook } from '../../support/cli.js';
import { scratchFolder } from '../../support/scratch.js';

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

  it("with --dev, adds the application's token to older secrets, and refuses half of the OpenID settings", async () => {
    const folder = scratchFolder();
    writeFileSync(secretsPath(folder), `BILLHOOK_ENCRYPTION_KEY=${'ab'.repeat(32)}\n`);
    const env = { BILLHOOK_DATA_DIR: folder, BILLHOOK_OIDC_CLIENT_ID: 'billhook' };
    const { code, stderr } = await billhook(['serve', '--dev'], { env });
    assert.equal(code, 1);
    assert.match(stderr, /BILLHOOK_OIDC_CLIENT_ID needs BILLHOOK_OIDC_ISSUER too/);
    assert.match(readEnvFile(secretsPath(folder)).BILLHOOK_APP_TOKEN, /^bha_/);
  });
});
