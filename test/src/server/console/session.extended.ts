/** Needs Chromium, and no Temporal server. */
import assert from 'node:assert/strict';
import { serveApi, useApi } from '../../../support/api.js';
import { launchBrowser } from '../../../support/browser.js';
import { subscribe } from '../../../support/store.js';

describe('signing out of the console, in Chromium', () => {
  const system = useApi();
  const ACME = '/console/account?provider=recurly&code=acme';
  let browser, replica, profile;

  before(async () => {
    await subscribe(system.store, 'acme');
    [browser, replica] = await Promise.all([launchBrowser(), serveApi(system.store, system.env)]);
  });
  beforeEach(async () => (profile = await browser.newContext({ baseURL: system.service.apiUrl })));
  afterEach(() => profile.close());
  after(() => Promise.all([browser?.close(), replica?.stop()]));

  const press = (tab, name) => Promise.all([tab.waitForEvent('load'), tab.getByRole('button', { name }).click()]);
  async function openTab() {
    const tab = await profile.newPage();
    await tab.goto(ACME);
    return tab;
  }
  /** Returns the session's cookie, as someone who had copied it would send it. */
  async function signIn(tab) {
    await tab.getByLabel('Your name').fill('Sam');
    await tab.getByLabel('Token').fill(system.env.BILLHOOK_SUPPORT_TOKEN);
    await press(tab, 'Sign in');
    const { name, value } = (await profile.cookies()).find((each) => each.name === 'billhook_session');
    return `${name}=${value}`;
  }
  const statusOnEachProcess = (path, request) =>
    Promise.all(
      [system, replica].map(
        async ({ service }) => (await fetch(service.apiUrl + path, { redirect: 'manual', ...request })).status,
      ),
    );
  const reads = (cookie) => statusOnEachProcess(ACME, { headers: { cookie } });

  it('leaves a copy of the cookie unable to read or grant, on every API process', async () => {
    const tab = await openTab();
    const cookie = await signIn(tab);
    const form = await tab.locator('form[action$=grant]').evaluate((each) => Object.fromEntries(new FormData(each)));
    assert.deepEqual(await reads(cookie), [200, 200]);

    await press(tab, 'Sign out');
    assert.equal(await tab.getByRole('heading').textContent(), 'Sign in');
    assert.deepEqual(await reads(cookie), [401, 401]);
    const grant = { method: 'POST', headers: { cookie }, body: new URLSearchParams({ ...form, reason: 'A ticket' }) };
    assert.deepEqual(await statusOnEachProcess('/console/grant', grant), [401, 401]);
  });

  it('works from a tab that was opened before the latest sign-in, and ends both sessions', async () => {
    const [older, newer] = [await openTab(), await openTab()];
    const cookies = [await signIn(older), await signIn(newer)];
    await press(older, 'Sign out');
    assert.equal(await older.getByRole('heading').textContent(), 'Sign in');
    for (const cookie of cookies) assert.deepEqual(await reads(cookie), [401, 401]);
  });

  it('is no error in a second tab', async () => {
    const first = await openTab();
    await signIn(first);
    const second = await openTab();
    for (const tab of [first, second]) await press(tab, 'Sign out');
    assert.deepEqual(
      [await second.getByRole('heading').textContent(), await second.getByRole('alert').count()],
      ['Sign in', 0],
    );
  });
});
