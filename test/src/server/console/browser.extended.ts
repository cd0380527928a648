import assert from 'node:assert/strict';
import { launchBrowser } from '../../../support/browser.js';
import { until, useSystem } from '../../../support/system.js';

const MARKUP = `<img src=x onerror="document.title='run'">&amp;'"</q>`;
const DAY = 86_400_000;
const MOMENT = String.raw`\d+ \w{3} \d{4} at \d\d:\d\d UTC`;

describe('the console, in Chromium', () => {
  const system = useSystem({
    env: { BILLHOOK_GRACE: '3d', TEMPORAL_UI_URL: 'https://temporal.example' },
    prepare: ({ site }) => site.expire(site.subscribe({ account: 'long-gone', agoSeconds: 3600 }).uuid),
  });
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
    assert.equal(await said(support), 'The grant has ended. The account has no access.');
    system.site.subscribe({ account: MARKUP });
    system.simulator.intercept(() => ({ status: 503 }));
    await press(support, 'Ask Recurly now');
    assert.match(await support.getByRole('alert').textContent(), /^Recurly did not answer properly/);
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
    await admin.locator('form[action$=block]').getByLabel('Reason').fill('A chargeback');
    await press(admin, 'Block');
    await press(earlier, 'End this grant');
    assert.match(await said(earlier), /^Nothing was done: Alex has changed this account's grant or block/);

    await support.getByLabel('Reason').fill('They ask nicely');
    await press(support, 'Give more days');
    assert.match(await said(support), /^Nothing was done: Alex has changed/);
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
    assert.match(
      await verdict(support),
      /access to storage\. Your enterprise subscription \(10 seats\) ended.* not go through\./,
    );
    assert.equal(await support.getByLabel('Plan').count(), 0);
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
    assert.match(await said(support), /^Granted Pro plan until .* billhook knows no plan called Pro plan\./);
    await search(support, MARKUP);
  });

  describe('as support would try it', () => {
    const open = (page, code) => page.goto(`${system.service.apiUrl}/console/account?provider=recurly&code=${code}`);
    const quote = () => support.locator('blockquote').innerText();
    const card = () => support.getByRole('article').first().innerText();
    const isGreen = (page) =>
      page
        .locator('main > .notice')
        .first()
        .evaluate(({ classList }) => classList.contains('good'));
    /** Has billhook read the account from Recurly, and opens its page. */
    async function look(code) {
      system.site.takeNotifications();
      await system.api.call('POST', `/accounts/recurly/${code}/refresh`);
      await open(support, code);
    }
    function declined(order) {
      const { uuid } = system.site.subscribe(order);
      system.site.renew(uuid, { declined: true });
      return uuid;
    }
    const block = (code) =>
      system.api.call('PUT', `/accounts/recurly/${code}/override`, {
        body: { access: false, actor: 'a', reason: 'r' },
      });

    before(async () => (admin ??= await signIn('BILLHOOK_API_TOKEN', 'Alex')));

    it('tells of the seats that a second subscription lost, and of a pause', async () => {
      const { uuid } = system.site.subscribe({ account: 'seats', plan: 'team', quantity: 2 });
      system.site.schedulePause(uuid);
      system.site.failDunning(declined({ account: 'seats', plan: 'team', quantity: 10 }));
      await look('seats');
      assert.match(await quote(), RegExp(`\\(10 seats\\) ended on ${MOMENT}.*\\(2 seats\\).* pauses on ${MOMENT}`));
    });

    it('tells of a cancellation and of each overdue invoice, and has a card that agrees', async () => {
      const uuid = declined({ account: 'leaving' });
      await look('leaving');
      system.site.renew(uuid, { declined: true });
      system.site.cancel(uuid);
      await look('leaving');
      const [ends] =
        RegExp(`is canceled and ends on ${MOMENT}\\..* no access after ${MOMENT}`).exec(await quote()) ?? [];
      assert.ok(ends && (await card()).includes(ends), await card());
      for (const text of [await quote(), await card()]) assert.equal(text.match(/Invoice \d+, due/g).length, 2);
    });

    it('states a shared invoice once', async () => {
      const both = system.site.subscribeTogether({ account: 'shared', plans: ['team', 'storage'] });
      system.site.renewTogether([both[0].uuid, both[1].uuid], { declined: true });
      await look('shared');
      assert.match(await quote(), /^(?=.*Your team subscription)(?=.*Your storage subscription)/);
      assert.equal((await quote()).match(/Invoice/g).length, 1);
    });

    it('tells of a payment that came after the end', async () => {
      const uuid = declined({ account: 'too-late' });
      system.site.failDunning(uuid);
      const endedAt = system.site.now();
      await look('too-late');
      await until('the next second', () => system.site.now() > endedAt);
      system.site.pay(uuid);
      await system.notifyOnly('payment.succeeded');
      await open(support, 'too-late');
      assert.match(await quote(), RegExp(`no access.* We received a payment for invoice \\d+ on ${MOMENT}, but`));
    });

    it('gives each moment its time and zone', async () => {
      declined({ account: 'timed' });
      await look('timed');
      await support.getByLabel('Reason').fill('A ticket');
      await press(support, 'Give more days');
      assert.match(await said(support), RegExp(`until ${MOMENT}`));
      const texts = await support.locator('blockquote, article > p, .actions, time').allInnerTexts();
      await support.getByRole('link', { name: 'Search' }).click();
      texts.push(await support.getByRole('table').innerText());
      assert.doesNotMatch(texts.join('\n'), /\d \w{3} \d{4}(?! at \d\d:\d\d UTC)/);
    });

    it('does not claim an answer from Recurly after a 404', async () => {
      system.site.subscribe({ account: 'missing' });
      await look('missing');
      system.simulator.intercept(({ path }) => (path.includes('code-missing') ? { status: 404 } : undefined));
      await press(support, 'Ask Recurly now');
      assert.match(await said(support), /^Recurly did not find .* what billhook last knew/);
      assert.equal(await isGreen(support), false);
    });

    it('is green only for good news', async () => {
      const uuid = declined({ account: 'news' });
      await look('news');
      await press(support, 'Ask Recurly now');
      assert.deepEqual([await isGreen(support), /no news/.test(await said(support))], [false, true]);
      system.site.pay(uuid);
      await press(support, 'Ask Recurly now');
      assert.equal(await isGreen(support), true);
      system.site.expire(uuid);
      await press(support, 'Ask Recurly now');
      assert.deepEqual([await isGreen(support), /had news.*no access/.test(await said(support))], [false, true]);
    });

    it('does not say that a blocked account is given access', async () => {
      declined({ account: 'barred' });
      await block('barred');
      await look('barred');
      const ofCard = await card();
      await support.getByRole('link', { name: 'Search' }).click();
      assert.match(await support.getByRole('row', { name: 'barred' }).innerText(), /^(?!.*ives access).*Blocked/s);
      assert.match(ofCard, /^(?!.*access after).*account is blocked/s);
    });

    it('shows support no command and no setting', async () => {
      system.simulator.intercept(() => ({ status: 401 }));
      await open(support, 'long-gone');
      await press(support, 'Ask Recurly now');
      const texts = [await said(support)];
      for (const page of ['', '/failures']) {
        await support.goto(`${system.service.apiUrl}/console${page}`);
        texts.push(await support.locator('main').innerText());
      }
      system.simulator.intercept(undefined);
      await look('long-gone');
      for (const text of texts) assert.match(text, /^(?!.*(`|[A-Z]_[A-Z]|billhook doctor)).*(engineer|admin)/s);
    });

    describe('with a dead letter', () => {
      let receiver;
      const row = () => admin.getByRole('row', { name: 'unheard' });
      const letter = async () => (await system.list('/deliveries', { endpoint: receiver.id }))[0];
      const pause = (paused) => system.api.call('PATCH', `/endpoints/${receiver.id}`, { body: { paused } });
      const retry = () => Promise.all([admin.waitForEvent('load'), row().first().getByRole('button').click()]);

      // The second event finds the endpoint disabled, and so has no attempt.
      beforeEach(async () => {
        receiver = await system.addReceiver(['subscription.started']);
        receiver.answer = () => ({ status: 410 });
        for (let n = 0; n < 2; n++) {
          system.site.subscribe({ account: 'unheard' });
          await look('unheard');
          await until('it is dead', async () => (await letter()).state === 'dead');
        }
        receiver.answer = () => ({ status: 204 });
        await admin.goto(`${system.service.apiUrl}/console/failures`);
      });
      afterEach(() => system.api.call('DELETE', `/endpoints/${receiver.id}`, { query: { discard: true } }));

      it("shows its time and its receiver's host, and says that a paused endpoint is paused", async () => {
        const shown = await row().first().innerText();
        await pause(true);
        await retry();
        assert.deepEqual([/is paused/.test(await said(admin)), await isGreen(admin)], [true, false]);
        assert.match(shown, RegExp(`^${MOMENT}.*${new URL(receiver.url).host}`, 's'));
      });

      it('does not send it twice from a page that was open before it was delivered', async () => {
        await system.api.call('POST', `/deliveries/${(await letter()).id}/retry`);
        await until('it is delivered', async () => (await letter()).state === 'delivered');
        await retry();
        assert.match(await said(admin), /delivered already, and was not sent again/);
        assert.deepEqual([(await letter()).state, (await letter()).attempts.length], ['delivered', 1]);
      });
    });

    it("links to an ended subscription's workflow only if there is one", async () => {
      const links = async (code) => (await open(support, code), support.locator('article a[href^=https]').count());
      assert.deepEqual([await links('long-gone'), (await card()).includes('expired')], [0, true]);
      const { uuid } = await system.subscribe({ account: 'just-gone' });
      system.site.expire(uuid);
      await system.notifyOnly('subscription.expired');
      await until('Temporal lists the workflow', async () => (await links('just-gone')) === 1);
    });

    it('finds what was pasted from a ticket, and says when there are more matches', async () => {
      const { invoices } = system.site.subscribe({ account: 'ann@example.com' });
      await look('ann@example.com');
      const { number } = invoices[0];
      for (const text of [`No. ${number}`, `Invoice ${number}`, '<ann@example.com>', '\u200eann@example.com\u200b']) {
        await search(support, text);
        assert.equal(await support.getByRole('heading', { level: 1 }).textContent(), 'ann@example.com', text);
      }
      for (let n = 0; n < 21; n++) system.site.subscribe({ account: `many-${n}` });
      await system.reconcile();
      await search(support, 'many');
      assert.match(await support.locator('main').innerText(), /More accounts match than are shown/);
    });

    it('lets the keyboard alone copy the verdict', async () => {
      await open(support, 'long-gone');
      const text = await quote();
      const isInVerdict = async () => (await support.locator('.verdict :focus').count()) > 0;
      for (let n = 0; n < 10 && !(await isInVerdict()); n++) await support.keyboard.press('Tab');
      await support.keyboard.press('Control+C');
      await support.getByLabel('Reason').focus();
      await support.keyboard.press('Control+V');
      assert.equal(await support.getByLabel('Reason').inputValue(), text);
    });

    describe('with more days and deals', () => {
      async function giveDays(page) {
        await page.locator('form[action$=grant]').getByLabel('Reason').fill('A ticket');
        await press(page, 'Give more days');
      }
      async function setDeal(page, fields) {
        const form = page.locator('form[action$=set-deal]');
        if (!(await form.isVisible())) await page.getByText('Set a deal').click();
        for (const [label, value] of Object.entries({ Reason: 'A contract', ...fields }))
          await form.getByLabel(label).fill(value);
        await press(page, 'Set this deal');
      }
      before(() =>
        system.api.call('PUT', '/features', { query: { force: true }, body: { everyone: { projects: 1, sso: 0 } } }),
      );

      it('gives back every unpaid subscription from the end of grace, and says so', async () => {
        declined({ account: 'both', plan: 'basic', quantity: 2 });
        declined({ account: 'both', plan: 'team', quantity: 5, addOns: [{ code: 'sso', quantity: 1 }] });
        await look('both');
        assert.equal(await support.getByLabel('Plan').count(), 0);
        await giveDays(support);
        assert.match(
          await said(support),
          RegExp(`^Granted (?=.*basic × 2)(?=.*team × 5 \\+ sso).* until ${MOMENT}\\.$`),
        );
        const { override } = await system.access('both');
        assert.equal(Math.round((Date.parse(override.until) - Date.now()) / DAY), 3 + 3);
        assert.match(await quote(), /7 seats\. We have granted you basic and team until/);
        assert.doesNotMatch((await quote()) + (await card()), /no access after \d/);
      });

      it('lets only an admin set and end a deal, shows it to support, and doubts an unknown name', async () => {
        system.site.subscribe({ account: 'dealt' });
        await look('dealt');
        await open(admin, 'dealt');
        await setDeal(admin, { Feature: 'projects', Limit: '500', Days: '14' });
        assert.match(await said(admin), RegExp(`^The deal is set: a limit of 500 for projects, until ${MOMENT}\\.$`));
        await setDeal(admin, { Feature: 'soo' });
        assert.deepEqual([/knows no feature called soo/.test(await said(admin)), await isGreen(admin)], [true, false]);
        await setDeal(admin, { Feature: 'Projects', Limit: '7' });
        assert.match(await said(admin), /only in letter case/);
        assert.equal(await admin.getByLabel('Limit').inputValue(), '7');

        await open(support, 'dealt');
        assert.match(await quote(), RegExp(`^(?!.*contract).*a limit of 500 for projects, until ${MOMENT}\\.`));
        assert.match(await support.locator('.deals').innerText(), /500 for projects.*Alex.*A contract/s);
        assert.equal(await support.locator('.deals form').count(), 0);

        await press(admin, 'End the deal for soo');
        assert.equal(await said(admin), 'The deal for soo has ended.');
        assert.deepEqual((await system.access('dealt')).features, { projects: 500, sso: 0 });
      });

      it("refuses more days or a block from a page that was open before somebody else's grant", async () => {
        declined({ account: 'twice' });
        await look('twice');
        await open(admin, 'twice');
        await giveDays(admin);
        const { override } = await system.access('twice');
        await giveDays(support);
        assert.match(await said(support), /^Nothing was done: Alex has changed/);

        await system.api.call('DELETE', '/accounts/recurly/twice/override', { body: { actor: 'Robin' } });
        await admin.getByText('Block this account').click();
        await admin.locator('form[action$=block]').getByLabel('Reason').fill('A chargeback');
        await press(admin, 'Block');
        assert.match(await said(admin), /^Nothing was done: Robin has changed/);
        assert.deepEqual([override.actor, (await system.access('twice')).override], ['Alex', null]);
      });

      it("refuses to replace or end a deal from a page that was open before somebody else's", async () => {
        const setByRobin = (value) =>
          system.api.call('PUT', '/accounts/recurly/contested/features/projects', {
            body: { value, actor: 'Robin', reason: 'r' },
          });
        system.site.subscribe({ account: 'contested' });
        await look('contested');
        await open(admin, 'contested');
        await setByRobin(100);
        await setDeal(admin, { Feature: 'projects', Limit: '5' });
        assert.match(await said(admin), /^Nothing was done: Robin has changed/);
        await setByRobin(200);
        await press(admin, 'End the deal for projects');
        assert.match(await said(admin), /^Nothing was done: Robin has changed/);
        assert.equal((await system.access('contested')).features.projects, 200);
      });
    });

    it('fits 320 px, header and all', async () => {
      await admin.setViewportSize({ width: 320, height: 740 });
      for (const page of ['', '/failures', '/account?provider=recurly&code=leaving']) {
        await admin.goto(`${system.service.apiUrl}/console${page}`);
        assert.equal(await admin.locator('html').evaluate(({ scrollWidth }) => scrollWidth), 320, page);
        const { x, width } = await admin.getByRole('button', { name: 'Sign out' }).boundingBox();
        assert.ok(x + width <= 320 - 16, `The header ends at ${x + width}`);
      }
    });
  });

  it('has fetched nothing from elsewhere or against its policy', () => {
    assert.deepEqual([requested.filter((url) => !url.startsWith(system.service.apiUrl)), complaints], [[], []]);
  });
});
