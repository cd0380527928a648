/** Needs Chromium, and no Temporal server. */
import assert from 'node:assert/strict';
import { createServer, request as forward } from 'node:http';
import { listen } from '../../../../src/runtime/listen.js';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { consoleSessions } from '../../../../src/store/schema.js';
import { request, serveApi, startApi } from '../../../support/api.js';
import { launchBrowser } from '../../../support/browser.js';
import { CLIENT, startOpenIdProvider } from '../../../support/openid.js';
import { subscribe } from '../../../support/store.js';

const person = (name, groups, claims = { email_verified: true }) => ({
  email: `${name}@example.com`,
  groups,
  ...claims,
});
const PEOPLE = {
  alex: person('alex', ['staff', 'billing-support', 'billing-admins']),
  sam: person('sam', ['staff', 'billing-support']),
  robin: person('robin', ['staff', 'billing-admins-2']),
  groupless: person('groupless', undefined),
  oneGroupAsText: person('text', 'not-billing-admins'),
  unverified: person('unverified', ['billing-admins'], { email_verified: false }),
  unstated: person('unstated', ['billing-admins'], {}),
  entra: person('entra', ['billing-support'], { xms_edov: true }),
};
const ACME = '/console/account?provider=recurly&code=acme';
const BEHIND_TLS = 'https://support.example.com';

describe('signing in through an OpenID provider, in Chromium', () => {
  const [others, logged] = [[], []];
  const log = createLogger('info', { write: (line) => logged.push(line) });
  let provider, system, browser, proxy, redirects, tab;

  before(async () => {
    provider = await startOpenIdProvider(PEOPLE);
    const env = {
      BILLHOOK_OIDC_ISSUER: provider.issuer,
      BILLHOOK_OIDC_CLIENT_ID: CLIENT.client_id,
      BILLHOOK_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      BILLHOOK_OIDC_ADMIN_GROUP: 'billing-admins',
      BILLHOOK_OIDC_SUPPORT_GROUP: 'billing-support',
      BILLHOOK_SUPPORT_TOKEN: '',
    };
    [system, browser] = await Promise.all([startApi(env, { log }), launchBrowser()]);
    await subscribe(system.store, 'acme');

    // As nginx does by default, this proxy replaces the Host header and adds none. It takes turns between two replicas.
    const replicas = [system, await anotherProcess()];
    const server = createServer((incoming, outgoing) => {
      const to = new URL(incoming.url, replicas[incoming.method === 'POST' ? 0 : 1].service.apiUrl);
      const options = { method: incoming.method, headers: { ...incoming.headers, host: to.host } };
      incoming.pipe(
        forward(to, options, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers))),
      );
    });
    proxy = await listen(server, 'a port', 0, '127.0.0.1');
    redirects = [system.service.apiUrl, proxy.url, BEHIND_TLS].map((origin) => `${origin}/console/callback`);
    provider.register(redirects);
    tab = await browser.newPage({ baseURL: system.service.apiUrl });
  });
  beforeEach(async () => {
    [provider.intercept, logged.length] = [undefined, 0];
    await Promise.all([tab.context().clearCookies(), system.store.db.delete(consoleSessions)]);
  });
  after(async () => {
    await browser?.close();
    await Promise.all([proxy?.close(), provider?.close(), ...[system, ...others].map((each) => each?.stop())]);
  });

  async function anotherProcess(env = {}) {
    others.push(await serveApi(system.store, { ...system.env, ...env }, { log }));
    return others.at(-1);
  }
  const press = (name) => Promise.all([tab.waitForEvent('load'), tab.getByRole('button', { name }).click()]);
  async function begin(url = ACME) {
    await tab.goto(url);
    await press('Sign in');
  }
  async function logInAs(login) {
    await tab.getByLabel('Login').fill(login);
    await press('Continue');
  }
  async function signIn(login, url) {
    await begin(url);
    await logInAs(login);
  }
  /** Changes one parameter of the request that the provider gets. With no value, the parameter is removed. */
  function replaceParameter(name, value) {
    provider.intercept = (incoming) => {
      const url = new URL(incoming.url, provider.issuer);
      if (url.pathname !== '/auth') return;
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
      incoming.url = url.pathname + url.search;
    };
  }
  const cookies = async () => (await tab.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const send = (path, { to = system, form, ...headers } = {}) =>
    fetch(to.service.apiUrl + path, {
      redirect: 'manual',
      headers,
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
  async function assertRefused(said, cause) {
    assert.equal((await send(ACME, { cookie: await cookies() })).status, 401);
    assert.match(await tab.getByRole('alert').textContent(), said);
    assert.match(logged.join(''), cause);
    assert.doesNotMatch(logged.join(''), /@example\.com|odd\/characters|eyJ/);
  }

  it('gives the support group its role where no support token is set, on the page that was asked for', async () => {
    await signIn('sam');
    assert.equal(tab.url(), system.service.apiUrl + ACME);
    assert.match(await tab.locator('header').textContent(), /sam@example\.com/);
    assert.equal(await tab.locator('form[action$=grant]').count(), 1);
    assert.equal((await tab.goto('/console/failures')).status(), 403);
  });

  it('records the verified email as the actor of a grant', async () => {
    await signIn('sam');
    const form = tab.locator('form[action$=grant]');
    await form.locator('[name=reason]').fill('Promised on the phone');
    await Promise.all([tab.waitForEvent('load'), form.getByRole('button').click()]);
    const { override } = (await request(system, 'GET', '/v1/accounts/recurly/acme/access')).body;
    assert.deepEqual([override?.actor, override?.reason], ['sam@example.com', 'Promised on the phone']);
  });

  it("gives the admin's role to someone in both groups, until they sign out", async () => {
    await signIn('alex');
    assert.equal((await tab.goto('/console/failures')).status(), 200);
    const cookie = await cookies();
    await press('Sign out');
    assert.equal((await send(ACME, { cookie })).status, 401);
  });

  for (const login of ['robin', 'groupless', 'oneGroupAsText']) {
    it(`refuses someone in neither group (${login})`, async () => {
      await signIn(login);
      await assertRefused(new RegExp(`^${PEOPLE[login].email} is in no group that may use`), /in neither group/);
    });
  }

  for (const login of ['unverified', 'unstated']) {
    it(`refuses an email that is not verified (${login})`, async () => {
      await signIn(login);
      await assertRefused(/no verified email address/, /no_verified_email/);
    });
  }

  it('says so when the provider turns someone away', async () => {
    await signIn('a stranger');
    await assertRefused(/did not let you in/, /access_denied/);
  });

  it('refuses a wrong state', async () => {
    replaceParameter('state', 'of another sign-in');
    await signIn('alex');
    await assertRefused(/did not begin in this tab/, /state/);
  });

  it('refuses a wrong nonce, and a second try opens the page that was asked for', async () => {
    replaceParameter('nonce', 'of another sign-in');
    await signIn('alex');
    await assertRefused(/could not confirm who you are/, /nonce/);
    provider.intercept = undefined;
    await tab.getByRole('button', { name: 'Sign in' }).click();
    await tab.waitForURL(ACME);
  });

  it('refuses an ID token with no nonce', async () => {
    replaceParameter('nonce');
    await signIn('alex');
    await assertRefused(/could not confirm who you are/, /nonce/);
  });

  it('refuses a code that was issued for another PKCE challenge', async () => {
    replaceParameter('code_challenge', 'x'.repeat(43));
    await signIn('alex');
    await assertRefused(/could not confirm who you are/, /invalid_grant/);
  });

  it('refuses a code that was used, with or without the cookie of its sign-in', async () => {
    await begin();
    await tab.getByLabel('Login').waitFor();
    const pending = (await tab.context().cookies()).filter(({ name }) => name === 'billhook_sign_in');
    const [callback] = await Promise.all([tab.waitForRequest(/\/console\/callback\?code=/), logInAs('alex')]);
    assert.equal(tab.url(), system.service.apiUrl + ACME);

    await tab.context().clearCookies({ name: 'billhook_session' });
    await tab.goto(callback.url());
    await assertRefused(/did not begin in this tab/, /state/);
    await tab.context().addCookies(pending);
    await tab.goto(callback.url());
    await assertRefused(/could not confirm who you are/, /invalid_grant/);
  });

  it("refuses an ID token that the provider's published key did not sign", async () => {
    const { keys } = await (await fetch(`${provider.issuer}/jwks`)).json();
    const wrong = JSON.stringify({
      keys: keys.map((key) => ({ ...key, n: key.n.replace(/(?<=^.{9}).{8}/, 'AAAAAAAA') })),
    });
    provider.intercept = ({ url }, response) =>
      url === '/jwks' && response.setHeader('content-type', 'application/json').end(wrong);
    await signIn('alex');
    await assertRefused(/could not confirm who you are/, /signature/);
  });

  it('starts, answers reads and keeps its sessions while the provider is down, and signs in once it is back', async () => {
    await signIn('sam');
    const cookie = await cookies();
    await tab.context().clearCookies();
    provider.intercept = ({ socket }) => socket.destroy();

    const to = await anotherProcess();
    assert.equal((await request(to, 'GET', '/v1/accounts/recurly/acme/access')).body.access, true);
    assert.equal((await send(ACME, { to, cookie })).status, 200);
    await begin();
    await assertRefused(/cannot reach your company's sign-in service/, /UND_ERR_SOCKET|ECONNRESET/);

    provider.intercept = undefined;
    await press('Sign in');
    await logInAs('sam');
    assert.equal(tab.url(), system.service.apiUrl + ACME);
  });

  it('says so when the provider fails in the middle of a sign-in', async () => {
    provider.intercept = ({ url }, response) => url === '/token' && response.writeHead(502).end('Bad gateway');
    await signIn('sam');
    await assertRefused(/cannot reach your company's sign-in service/, /answered 502/);
  });

  it('takes no token, and the API still does', async () => {
    await tab.goto('/console');
    assert.equal(await tab.getByLabel('Token').count(), 0);
    await send('/console/sign-in', { form: { name: 'Sam', token: system.env.BILLHOOK_API_TOKEN } });
    assert.equal(await system.store.db.$count(consoleSessions), 0);
    assert.equal((await request(system, 'GET', '/v1/accounts')).status, 200);
  });

  it("ends the tokens' sessions when it is turned on, and its own when the secret or the group changes", async () => {
    const off = Object.keys(system.env).flatMap((name) => (name.includes('_OIDC_') ? [[name, '']] : []));
    const to = await anotherProcess(Object.fromEntries(off));
    const byToken = await send('/console/sign-in', { to, form: { name: 'Sam', token: system.env.BILLHOOK_API_TOKEN } });
    const [cookie] = byToken.headers.get('set-cookie').split(';');
    assert.deepEqual([(await send(ACME, { to, cookie })).status, (await send(ACME, { cookie })).status], [200, 401]);

    await signIn('sam');
    for (const change of [{ BILLHOOK_OIDC_CLIENT_SECRET: 'new' }, { BILLHOOK_OIDC_SUPPORT_GROUP: 'new' }])
      assert.equal((await send(ACME, { to: await anotherProcess(change), cookie: await cookies() })).status, 401);
  });

  it('comes back through a proxy that hides its address, to another replica', async () => {
    await signIn('sam', proxy.url + ACME);
    assert.deepEqual(
      [tab.url(), await tab.getByRole('heading', { level: 1 }).textContent()],
      [proxy.url + ACME, 'acme'],
    );
  });

  /** Begins as a browser at another address would. The provider's answer is taken to billhook as a proxy would take it. */
  async function signInByProxy(next, headers, to = system) {
    const begun = await send('/console/sign-in', { to, form: { next }, 'sec-fetch-site': 'same-origin', ...headers });
    const browsing = { maxRedirects: 0 };
    const follow = async (url) => new URL((await tab.request.get(String(url), browsing)).headers().location, url);
    const question = await follow(begun.headers.get('refresh').replace('0; url=', ''));
    const callback = await follow(await follow(`${question}?login=sam`));
    const [cookie] = begun.headers.get('set-cookie').split(';');
    return { begun, callback, finished: await send(callback.pathname + callback.search, { to, cookie }) };
  }

  for (const [how, headers] of Object.entries({
    "the browser's Origin": { origin: BEHIND_TLS },
    "the proxy's headers": { origin: 'null', 'x-forwarded-proto': 'https', 'x-forwarded-host': 'support.example.com' },
  })) {
    it(`has an https redirect address and Secure cookies behind a TLS proxy, by ${how}`, async () => {
      const { begun, callback, finished } = await signInByProxy(ACME, headers);
      assert.deepEqual([callback.origin, finished.headers.get('location')], [BEHIND_TLS, ACME]);
      assert.match(begun.headers.get('set-cookie'), /; secure; httponly/);
      assert.match(finished.headers.getSetCookie().at(-1), /^billhook_session=[\w-]{43};.*; secure; httponly/);
    });
  }

  it('goes on to no other site, and takes a page of any length', async () => {
    const long = `${ACME}&${'x'.repeat(5000)}`;
    for (const next of ['https://app.example/console', '//app.example', '/console/../..//app.example', long]) {
      await tab.context().clearCookies();
      const { begun, finished } = await signInByProxy(next, { origin: BEHIND_TLS });
      assert.deepEqual(
        [finished.headers.get('location'), begun.headers.get('set-cookie').length < 4096],
        ['/console', true],
      );
    }
  });

  it('logs the cause of a wrong client secret or issuer', async () => {
    const to = await anotherProcess({ BILLHOOK_OIDC_CLIENT_SECRET: 'wrong' });
    assert.equal((await signInByProxy(ACME, { origin: BEHIND_TLS }, to)).finished.status, 401);
    assert.match(logged.join(''), /invalid_client/);
    const misnamed = await anotherProcess({ BILLHOOK_OIDC_ISSUER: provider.issuer.replace('localhost', '127.0.0.1') });
    assert.equal((await send('/console/sign-in', { to: misnamed, form: {} })).status, 401);
    assert.match(logged.at(-1), /issuer does not match/);
  });

  it('works with a provider that has no user info, takes only Basic credentials, and verifies as Entra ID does', async () => {
    const features = { devInteractions: { enabled: false }, userinfo: { enabled: false } };
    provider.register(redirects, { features, clientAuthMethods: ['client_secret_basic'] });
    try {
      await signIn('entra');
      assert.match(await tab.locator('header').textContent(), /entra@example\.com/);
    } finally {
      provider.register(redirects);
    }
  });

  it('fits its sign-in and refusal pages on a screen of 320 px', async () => {
    await tab.setViewportSize({ width: 320, height: 640 });
    for (const open of [() => tab.goto('/console'), () => signIn('groupless')]) {
      await open();
      assert.equal(await tab.locator('html').evaluate(({ scrollWidth }) => scrollWidth), 320);
    }
  });
});
