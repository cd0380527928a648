/** One service and one Chromium for all the tests in this folder, and the steps that they share. */
import { launchBrowser } from '../../../../support/browser.js';
import { useSystem } from '../../../../support/system.js';

export const DAY = 86_400_000;
export const MOMENT = String.raw`\d+ \w{3} \d{4} at \d\d:\d\d UTC`;

export async function search(page, text) {
  await page.getByRole('link', { name: 'billhook', exact: true }).click();
  await page.getByLabel('Find an account').fill(text);
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
}

export const press = (page, name) =>
  Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).click()]);
export const said = (page) => page.locator('main > .notice').first().textContent();
export const verdict = (page) => page.locator('.verdict').innerText();
export const isGreen = (page) =>
  page
    .locator('main > .notice')
    .first()
    .evaluate(({ classList }) => classList.contains('good'));

export function useConsole() {
  const system = useSystem({
    env: { BILLHOOK_GRACE: '3d', TEMPORAL_UI_URL: 'https://temporal.example' },
    prepare: ({ site }) => site.expire(site.subscribe({ account: 'long-gone', agoSeconds: 3600 }).uuid),
  });
  const [requested, complaints] = [[], []];
  let browser;

  async function signIn(token, name) {
    const page = await browser.newPage();
    page.on('request', (request) => requested.push(request.url()));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && complaints.push(message.text()));
    await page.goto(`${system.service.apiUrl}/console`);
    await page.locator('input:focus').waitFor();
    await page.keyboard.type(name);
    await page.keyboard.press('Tab');
    await page.keyboard.type(system.env[token]);
    await page.keyboard.press('Enter');
    await page.getByRole('search').waitFor();
    return page;
  }
  const open = (page, code) => page.goto(`${system.service.apiUrl}/console/account?provider=recurly&code=${code}`);
  const quote = () => pages.support.locator('blockquote').innerText();
  const card = () => pages.support.getByRole('article').first().innerText();
  /** Has billhook read the account from Recurly, and opens its page. */
  async function look(code) {
    system.site.takeNotifications();
    await system.api.call('POST', `/accounts/recurly/${code}/refresh`);
    await open(pages.support, code);
  }
  function declined(order) {
    const { uuid } = system.site.subscribe(order);
    system.site.renew(uuid, { declined: true });
    return uuid;
  }

  const pages = { support: undefined, admin: undefined };
  before(async () => {
    browser = await launchBrowser();
    pages.support = await signIn('BILLHOOK_SUPPORT_TOKEN', 'Sam <b>');
    pages.admin = await signIn('BILLHOOK_API_TOKEN', 'Alex');
  });
  after(() => browser?.close());
  return { system, pages, requested, complaints, signIn, open, quote, card, look, declined };
}
