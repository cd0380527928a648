/** Search, the keyboard and a narrow screen. */
import assert from 'node:assert/strict';
import { search } from './shared.js';

export function gettingAroundTests({ system, pages, open, quote, look, declined }) {
  let support, admin;
  before(() => ({ support, admin } = pages));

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

  it('fits 320 px, header and all', async () => {
    declined({ account: 'narrow' });
    await look('narrow');
    await admin.setViewportSize({ width: 320, height: 740 });
    for (const page of ['', '/failures', '/account?provider=recurly&code=narrow']) {
      await admin.goto(`${system.service.apiUrl}/console${page}`);
      assert.equal(await admin.locator('html').evaluate(({ scrollWidth }) => scrollWidth), 320, page);
      const { x, width } = await admin.getByRole('button', { name: 'Sign out' }).boundingBox();
      assert.ok(x + width <= 320 - 16, `The header ends at ${x + width}`);
    }
  });
}
