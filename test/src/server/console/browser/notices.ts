/** What the console says after a button is pressed. */
import assert from 'node:assert/strict';
import { until } from '../../../../support/system.js';
import { MOMENT, isGreen, press, said } from './shared.js';

export function noticeTests({ system, pages, open, look, declined }) {
  let support, admin;
  before(() => ({ support, admin } = pages));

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
}
