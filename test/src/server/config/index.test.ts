import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { databaseUrl, parseSettings, readEnvFile, targetOf } from '../../../../src/server/config/index.js';
import { settingsSchema } from '../../../../src/server/config/settings.js';
import { scratchFolder } from '../../../support/scratch.js';

function fileOf(content) {
  const path = join(scratchFolder(), 'file');
  writeFileSync(path, content);
  return path;
}

describe('settings', () => {
  it('are all checked at once, and no secret is repeated', () => {
    const wrong = {
      PORT: '70000',
      BILLHOOK_GRACE: '7',
      RECURLY_REGION: 'asia',
      BILLHOOK_API_TOKEN: 'hunter2',
      RECURLY_WEBHOOK_USER: 'u',
      RECURLY_ALLOWED_IPS: '10.0.0.0/99',
    };
    assert.throws(
      () => parseSettings(wrong, ['DATABASE_URL']),
      ({ message }) =>
        [...Object.keys(wrong), 'DATABASE_URL'].every((name) => message.includes(`\n  ${name} `)) &&
        !message.includes('hunter2'),
    );
  });

  it('default to no grace, half the allowance and a loopback API, and take a blank for unset', () => {
    const { BILLHOOK_GRACE, RECURLY_API_SHARE, BILLHOOK_API_HOST, BILLHOOK_RECONCILE_EVERY } = parseSettings({
      BILLHOOK_GRACE: ' ',
      BILLHOOK_API_HOST: '',
    });
    assert.deepEqual(
      [BILLHOOK_GRACE, RECURLY_API_SHARE, BILLHOOK_API_HOST, BILLHOOK_RECONCILE_EVERY],
      [undefined, 0.5, '127.0.0.1', 900_000],
    );
  });

  it('read a .env as people save it', () => {
    const saved =
      '\uFEFFRECURLY_REGION = "EU"\r\n# A comment\r\nexport billhook_grace=7D # a week\r\nRECURLY_WEBHOOK_SECRET=\'a#1, b\'\r\nRECURLY_ALLOW_XML=True';
    const { RECURLY_REGION, BILLHOOK_GRACE, RECURLY_WEBHOOK_SECRET, RECURLY_ALLOW_XML } = parseSettings(
      readEnvFile(fileOf(saved)),
    );
    assert.deepEqual(
      [RECURLY_REGION, BILLHOOK_GRACE, RECURLY_WEBHOOK_SECRET, RECURLY_ALLOW_XML],
      ['eu', 604_800_000, ['a#1', 'b'], true],
    );
    assert.throws(() => readEnvFile(fileOf(Buffer.from(saved, 'utf16le'))), /Save it as UTF-8/);
  });

  it("take the database's password from a file", () => {
    const settings = parseSettings({
      DATABASE_URL: 'postgres://billhook@db/billhook',
      DATABASE_PASSWORD_FILE: fileOf('p@ss/%\n'),
    });
    assert.equal(databaseUrl(settings), 'postgres://billhook:p%40ss%2F%25@db/billhook');
  });

  it('turn TLS on for a Temporal API key or a client certificate, and not otherwise', () => {
    const tlsFor = (env) => targetOf(parseSettings(env), 'host:7233').tls;
    assert.equal(tlsFor({}), false);
    assert.ok(tlsFor({ TEMPORAL_API_KEY: 'key' }));
    const { clientCertPair } = tlsFor({
      TEMPORAL_TLS_CLIENT_CERT_PATH: fileOf('crt'),
      TEMPORAL_TLS_CLIENT_KEY_PATH: fileOf('key'),
    });
    assert.deepEqual([String(clientCertPair.crt), String(clientCertPair.key)], ['crt', 'key']);
  });

  describe('in .env.example', () => {
    const example = readFileSync(new URL('../../../../.env.example', import.meta.url), 'utf8');
    const uncommented = example.replace(/^# (?=[A-Z_]+=)/gm, '');

    it('are each named, and nothing else is', () => {
      assert.deepEqual(uncommented.match(/^[A-Z_]+(?==)/gm).sort(), Object.keys(settingsSchema.shape).sort());
    });

    it('show the real defaults', () => {
      assert.deepEqual(parseSettings(readEnvFile(fileOf(uncommented))), parseSettings({}));
    });
  });
});
