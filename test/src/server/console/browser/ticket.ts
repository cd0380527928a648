/** One locked-out customer, from the ticket to the end of a block. Each test goes on from the one before. */
import assert from 'node:assert/strict';
import { until } from '../../../../support/system.js';
import { DAY, press, said, search, verdict } from './shared.js';

const MARKUP = `<img src=x onerror="document.title='run'">&amp;'"</q>`;

export function ticketTests({ system, pages, signIn }) {
  let support, admin;
  before(() => ({ support, admin } = pages));

  let subscription;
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
  });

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
}
