import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSettings } from '../../../../src/server/config/index.js';
import { scratchFolder } from '../../../support/scratch.js';

describe('the OpenID settings', () => {
  const whole = {
    BILLHOOK_OIDC_ISSUER: 'https://id.example.com/tenant/',
    BILLHOOK_OIDC_CLIENT_ID: 'billhook',
    BILLHOOK_OIDC_CLIENT_SECRET: 'hunter2',
    BILLHOOK_OIDC_ADMIN_GROUP: 'Billing admins',
  };
  const withIssuer = (BILLHOOK_OIDC_ISSUER) => parseSettings({ ...whole, BILLHOOK_OIDC_ISSUER });

  it('are refused when one is missing, which is named', () => {
    for (const name of Object.keys(whole))
      assert.throws(() => parseSettings({ ...whole, [name]: '' }), new RegExp(`needs ${name} `));
    assert.throws(
      () => parseSettings({ BILLHOOK_OIDC_SUPPORT_GROUP: 'support' }),
      /needs BILLHOOK_OIDC_ISSUER .*needs BILLHOOK_OIDC_CLIENT_ID .*needs BILLHOOK_OIDC_CLIENT_SECRET /s,
    );
  });

  it('take either group alone, and not one group for both roles', () => {
    const support = { BILLHOOK_OIDC_SUPPORT_GROUP: 'Billing admins' };
    const settings = parseSettings({ ...whole, ...support, BILLHOOK_OIDC_ADMIN_GROUP: '' });
    assert.equal(settings.BILLHOOK_OIDC_SUPPORT_GROUP, 'Billing admins');
    assert.throws(() => parseSettings({ ...whole, ...support }), /SUPPORT_GROUP must differ/);
  });

  it('take the secret from a file', () => {
    const path = join(scratchFolder(), 'secret');
    writeFileSync(path, 'from a file\n');
    const settings = parseSettings({
      ...whole,
      BILLHOOK_OIDC_CLIENT_SECRET: '',
      BILLHOOK_OIDC_CLIENT_SECRET_FILE: path,
    });
    assert.equal(settings.BILLHOOK_OIDC_CLIENT_SECRET, 'from a file');
  });

  it('take plain http only for an issuer on loopback, and keep a trailing slash', () => {
    for (const url of ['https://id.example.com/a/', 'http://localhost:8080/a', 'http://127.0.0.1/', 'http://[::1]:81/'])
      assert.equal(withIssuer(url).BILLHOOK_OIDC_ISSUER.href, url);
    for (const host of ['id.example.com', '10.0.0.1', 'localhost.example.com', '127.0.0.1.example.com', 'keycloak'])
      assert.throws(() => withIssuer(`http://${host}`), /BILLHOOK_OIDC_ISSUER must be an https:\/\/ URL\. Plain/);
  });

  it('say what is wrong with any other issuer', () => {
    for (const url of ['id.example.com', 'ftp://localhost']) assert.throws(() => withIssuer(url), /must be an https/);
    for (const rest of ['id.example.com/.well-known/openid-configuration', 'id.example.com?a', 'a:b@id.example.com'])
      assert.throws(() => withIssuer(`https://${rest}`), /must be the issuer alone/);
  });
});
