/** More days and deals. */
import assert from 'node:assert/strict';
import { DAY, MOMENT, isGreen, press, said, search, verdict } from './shared.js';

export function grantTests({ system, pages, open, quote, card, look, declined }) {
  let support, admin;
  before(() => ({ support, admin } = pages));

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
    assert.match(await said(support), RegExp(`^Granted (?=.*basic × 2)(?=.*team × 5 \\+ sso).* until ${MOMENT}\\.$`));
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
  });
}
