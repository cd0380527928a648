import assert from 'node:assert/strict';
import { launchBrowser } from '../../../support/browser.js';
import { until, useSystem } from '../../../support/system.js';

const MARKUP = `<img src=x onerror="document.title='run'">&amp;'"</q>`;
const DAY = 86_400_000;

describe('the console, in Chromium', () => {
  const system = useSystem();
  const [requested, complaints] = [[], []];
  let browser, support, admin, subscription;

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
  async function search(page, text) {
    await page.getByRole('link', { name: 'billhook', exact: true }).click();
    await page.getByLabel('Find an account').fill(text);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  }
  const press = (page, name) =>
    Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).click()]);
  const said = (page) => page.locator('main > .notice').first().textContent();
  const verdict = (page) => page.locator('.verdict').innerText();

  before(async () => {
    subscription = await system.subscribe({
      account: MARKUP,
      plan: 'enterprise',
      quantity: 10,
      addOns: [{ code: 'sso', quantity: 1 }],
    });
    system.site.renew(subscription.uuid, { declined: true });
    await system.notifyOnly('payment.failed');
    system.site.failDunning(subscription.uuid);
    await system.notifyOnly('subscription.expired');
    browser = await launchBrowser();
    support = await signIn('BILLHOOK_SUPPORT_TOKEN', 'Sam <b>');
  });
  after(() => browser?.close());

  it('answers "I paid and I am locked out" from an invoice number', async () => {
    await search(support, `#${subscription.invoices[1].number}`);
    assert.equal(await support.getByRole('heading', { level: 1 }).textContent(), MARKUP);
    assert.match(
      await verdict(support),
      /^No access\s+Your account has no access.* because a payment did not go through\./,
    );
    assert.match(await support.getByRole('table').innerText(), /Declined payment.*\d+\.00 USD/);
  });

  it('gives three days once for a double click, and the API agrees', async () => {
    await support.getByLabel('Reason').fill(MARKUP);
    // A browser may send a double click once or twice, so the form is also sent by itself at the same moment.
    const form = await support
      .locator('form[action$=grant]')
      .evaluate((each) => Object.fromEntries(new FormData(each)));
    const again = support.request.post(`${system.service.apiUrl}/console/grant`, { form, maxRedirects: 0 });
    await Promise.all([
      again,
      support.waitForEvent('load'),
      support.getByRole('button', { name: 'Give more days' }).dblclick(),
    ]);
    assert.match(await said(support), /^Granted enterprise × 10 \+ sso until/);
    assert.match(await verdict(support), /^Has access/);

    const { access, seats, override } = await system.access(MARKUP);
    const days = Math.round((Date.parse(override.until) - Date.now()) / DAY);
    assert.deepEqual([access, seats, days, override.actor, override.reason], [true, 10, 3, 'Sam <b>', MARKUP]);
    assert.equal((await system.timeline(MARKUP)).filter(({ type }) => type === 'override.granted').length, 1);
  });

  it('shows markup as text, in a code, a name and a reason', async () => {
    assert.deepEqual(await support.locator('q').allTextContents(), [MARKUP, MARKUP]);
    assert.deepEqual([await support.locator('img, b').count(), await support.title()], [0, `${MARKUP} · billhook`]);
    await search(support, '<IMG');
    await support.getByRole('link', { name: MARKUP }).click();
  });

  it('ends that grant, says when Recurly is down, and then finds the payment whose webhook was lost', async () => {
    await press(support, 'End this grant');
    assert.equal(await said(support), 'Ended. The account has no access.');
    system.site.subscribe({ account: MARKUP });
    system.simulator.intercept(() => ({ status: 503 }));
    await press(support, 'Ask Recurly now');
    assert.match(await support.getByRole('alert').textContent(), /Recurly answered 503/);
    system.simulator.intercept(undefined);
    await press(support, 'Ask Recurly now');
    assert.match(await said(support), /Recurly had news.*has access/);
  });

  it('adds days to a grant of another plan, and leaves the rest of it', async () => {
    const path = `/accounts/recurly/${encodeURIComponent(MARKUP)}/override`;
    const gives = { plan: 'pilot', quantity: 2, addOns: [] };
    const body = { access: true, ...gives, forSeconds: 20 * 86_400, actor: 'a', reason: 'r' };
    await system.api.call('PUT', path, { body });
    admin = await signIn('BILLHOOK_API_TOKEN', 'Alex');
    await admin.goto(support.url());
    await admin.getByLabel('Reason').first().fill('A longer pilot');
    await press(admin, 'Give more days');
    const { plan, quantity, addOns, until } = (await system.access(MARKUP)).override;
    assert.deepEqual([{ plan, quantity, addOns }, Math.round((Date.parse(until) - Date.now()) / DAY)], [gives, 23]);
  });

  it('lets nobody undo a block from a page that was open before it', async () => {
    const earlier = await signIn('BILLHOOK_API_TOKEN', 'Robin');
    await earlier.goto(support.url());
    await admin.getByText('Block this account').click();
    await admin.locator('details').getByLabel('Reason').fill('A chargeback');
    await press(admin, 'Block');
    await press(earlier, 'End this grant');
    assert.match(await said(earlier), /^Nothing was done: Alex has changed it/);

    await support.getByLabel('Reason').fill('They ask nicely');
    await press(support, 'Give more days');
    assert.match(await said(support), /a block, which only an admin/);
    assert.deepEqual(
      [await support.getByRole('button', { name: /End|Give/ }).count(), (await system.access(MARKUP)).access],
      [0, false],
    );
    assert.doesNotMatch(await verdict(support), /chargeback/);
  });

  it('lets the admin retry a dead letter, and replay a failed notification', async () => {
    const receiver = await system.addReceiver(['access.changed']);
    receiver.answer = () => ({ status: 410 });
    await press(admin, 'End this block');
    system.site.takeNotifications();
    system.site.charge('one-off');
    system.simulator.intercept(({ path }) => (path.startsWith('/transactions/') ? { status: 404 } : undefined));
    const payment = system.site.takeNotifications().find(({ type }) => type === 'payment.succeeded');
    await system.untilProcessed([
      await system.recurly.send({ ...payment, body: payment.body.replace(/"id":"\w+"/, '"id":"lagging"') }),
    ]);
    await until('it is dead', async () => (await system.status()).failures.deadLetters === 1);

    system.simulator.intercept(undefined);
    receiver.answer = () => ({ status: 204 });
    await admin.getByRole('link', { name: 'Failures' }).click();
    await press(admin, 'Retry');
    const form = await admin.locator('form[action$=replay]').evaluate((each) => Object.fromEntries(new FormData(each)));
    await Promise.all([
      admin.request.post(`${system.service.apiUrl}/console/replay`, { form }),
      press(admin, 'Replay'),
    ]);
    await until(
      'both have gone through',
      async () => receiver.events.length === 1 && (await system.status()).failures.notifications === 0,
    );
    const ids = [];
    for await (const { workflowId } of system.client.workflow.list()) ids.push(workflowId);
    assert.equal(ids.filter((id) => id.includes(':replay-')).length, 1);
  });

  it('says when more days add nothing, but not while dunning could end the subscription', async () => {
    const { uuid } = await system.subscribe({ account: 'paying' });
    async function giveDays() {
      await search(support, 'paying');
      await support.getByLabel('Reason').fill('To be safe');
      await press(support, 'Give more days');
      return said(support);
    }
    assert.match(await giveDays(), /That adds no days/);
    system.site.renew(uuid, { declined: true });
    await system.notifyOnly('payment.failed');
    assert.match(await giveDays(), /^Granted [^.]*\.$/);
  });

  it('names the plan that was lost beside one that runs, and gives more days of it', async () => {
    await system.subscribe({ account: 'two', plan: 'storage' });
    const { uuid } = await system.subscribe({ account: 'two', plan: 'enterprise', quantity: 10 });
    system.site.renew(uuid, { declined: true });
    await system.notifyOnly('payment.failed');
    system.site.failDunning(uuid);
    await system.notifyOnly('subscription.expired');
    await search(support, 'two');
    assert.match(await verdict(support), /access to storage\..* enterprise subscription ended.* did not go through\./);
    assert.deepEqual(await support.getByLabel('Plan').locator('option').allTextContents(), ['enterprise', 'storage']);
    await support.getByLabel('Reason').fill('Paid by transfer');
    await press(support, 'Give more days');
    assert.match(await said(support), /^Granted enterprise × 10 until [^.]*\.$/);
    assert.deepEqual((await system.access('two')).plans, ['enterprise', 'storage']);
  });

  it('grants to an unknown code only on purpose, and doubts a plan that nobody has', async () => {
    await search(support, 'newcomer');
    await support.getByRole('link', { name: 'Open it, and ask Recurly' }).click();
    await press(support, 'Ask Recurly now');
    assert.match(await verdict(support), /^Unknown account/);
    assert.equal(await support.getByRole('button', { name: 'Give more days' }).isVisible(), false);
    await support.getByText('Grant to this code anyway').click();
    await support.getByLabel('Plan').fill('Pro plan');
    await support.getByLabel('Reason').fill('Recurly is slow');
    await press(support, 'Give more days');
    assert.match(
      await said(support),
      /^Granted Pro plan until .* The plan Pro plan is unknown: no subscription has it\./,
    );
    await search(support, MARKUP);
  });

  it('fits a phone, and has fetched nothing from elsewhere or against its policy', async () => {
    await admin.setViewportSize({ width: 360, height: 740 });
    for (const url of [support.url(), `${system.service.apiUrl}/console`, admin.url()]) {
      await admin.goto(url);
      assert.equal(await admin.locator('html').evaluate(({ scrollWidth }) => scrollWidth), 360, url);
    }
    assert.deepEqual([requested.filter((url) => !url.startsWith(system.service.apiUrl)), complaints], [[], []]);
  });
});
