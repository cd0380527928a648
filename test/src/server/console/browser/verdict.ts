/** What an account's page tells support and the customer. */
import assert from 'node:assert/strict';
import { until } from '../../../../support/system.js';
import { MOMENT, press, said } from './shared.js';

export function verdictTests({ system, pages, open, quote, card, look, declined }) {
  let support;
  before(() => ({ support } = pages));

  it('tells of the seats that a second subscription lost, and of a pause', async () => {
    const { uuid } = system.site.subscribe({ account: 'seats', plan: 'team', quantity: 2 });
    system.site.schedulePause(uuid);
    system.site.failDunning(declined({ account: 'seats', plan: 'team', quantity: 10 }));
    await look('seats');
    assert.match(await quote(), RegExp(`\\(10 seats\\) ended on ${MOMENT}.*\\(2 seats\\).* pauses on ${MOMENT}`));
  });

  it('tells of a cancellation and of each overdue invoice, and has a card that agrees', async () => {
    const uuid = declined({ account: 'leaving' });
    system.site.renew(uuid, { declined: true });
    system.site.cancel(uuid);
    await look('leaving');
    const [ends] = RegExp(`is canceled and ends on ${MOMENT}\\..* no access after ${MOMENT}`).exec(await quote()) ?? [];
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
    await press(support, 'Ask Recurly now');
    assert.equal(await said(support), 'Recurly had news, which is now shown here. The account has no access.');
    assert.match(await quote(), RegExp(`no access.* We received a payment for invoice \\d+ on ${MOMENT}, but`));
  });

  it('gives each moment its time and zone', async () => {
    declined({ account: 'timed' });
    await look('timed');
    await support.getByLabel('Reason').fill('A ticket');
    await press(support, 'Give more days');
    assert.match(await said(support), RegExp(`until ${MOMENT}`));
    const texts = await support.locator('blockquote, article > p, .actions, table').allInnerTexts();
    await support.getByRole('link', { name: 'Search' }).click();
    texts.push(await support.getByRole('table').innerText());
    assert.doesNotMatch(texts.join('\n'), /\d \w{3} \d{4}(?! at \d\d:\d\d UTC)/);
  });

  it('does not say that a blocked account is given access', async () => {
    declined({ account: 'barred' });
    await system.api.call('PUT', '/accounts/recurly/barred/override', {
      body: { access: false, actor: 'a', reason: 'r' },
    });
    await look('barred');
    const ofCard = await card();
    await support.getByRole('link', { name: 'Search' }).click();
    assert.match(await support.getByRole('row', { name: 'barred' }).innerText(), /^(?!.*ives access).*Blocked/s);
    assert.match(ofCard, /^(?!.*access after).*account is blocked/s);
  });

  it("links to an ended subscription's workflow only if there is one", async () => {
    const links = async (code) => (await open(support, code), support.locator('article a[href^=https]').count());
    assert.deepEqual([await links('long-gone'), (await card()).includes('expired')], [0, true]);
    const { uuid } = await system.subscribe({ account: 'just-gone' });
    system.site.expire(uuid);
    await system.notifyOnly('subscription.expired');
    await until('Temporal lists the workflow', async () => (await links('just-gone')) === 1);
  });
}
