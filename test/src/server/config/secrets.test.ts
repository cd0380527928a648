import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { readEnvFile } from '../../../../src/server/config/index.js';
import { addMissingTokens, secretsPath } from '../../../../src/server/config/secrets.js';
import { scratchFolder } from '../../../support/scratch.js';

describe('the secrets of an earlier release', () => {
  function addTo(text) {
    const folder = scratchFolder();
    writeFileSync(secretsPath(folder), text);
    return { added: [addMissingTokens(folder), addMissingTokens(folder)], env: readEnvFile(secretsPath(folder)) };
  }

  it("gain the support team's and the application's tokens once, and keep the rest", () => {
    const { added, env } = addTo('BILLHOOK_ENCRYPTION_KEY=kept');
    assert.deepEqual(added, [['BILLHOOK_SUPPORT_TOKEN', 'BILLHOOK_APP_TOKEN'], []]);
    assert.deepEqual(
      [env.BILLHOOK_ENCRYPTION_KEY, env.BILLHOOK_SUPPORT_TOKEN.length, env.BILLHOOK_APP_TOKEN.length],
      ['kept', 52, 52],
    );
  });

  it('keep a token off whose line has no value', () => {
    const { added, env } = addTo('BILLHOOK_SUPPORT_TOKEN=\n');
    assert.deepEqual([added[0], Object.keys(env)], [['BILLHOOK_APP_TOKEN'], ['BILLHOOK_APP_TOKEN']]);
  });
});
