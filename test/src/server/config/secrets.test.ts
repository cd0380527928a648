import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { readEnvFile } from '../../../../src/server/config/index.js';
import { addSupportToken, secretsPath } from '../../../../src/server/config/secrets.js';
import { scratchFolder } from '../../../support/scratch.js';

describe('the secrets of an earlier release', () => {
  it('gain a support token once, and keep the rest', () => {
    const folder = scratchFolder();
    writeFileSync(secretsPath(folder), 'BILLHOOK_ENCRYPTION_KEY=kept');
    assert.deepEqual([addSupportToken(folder), addSupportToken(folder)], [true, false]);
    const { BILLHOOK_ENCRYPTION_KEY, BILLHOOK_SUPPORT_TOKEN } = readEnvFile(secretsPath(folder));
    assert.deepEqual([BILLHOOK_ENCRYPTION_KEY, BILLHOOK_SUPPORT_TOKEN.length], ['kept', 52]);
  });
});
