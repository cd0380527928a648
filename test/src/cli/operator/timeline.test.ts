import assert from 'node:assert/strict';
import { updateInstallation } from '../../../../src/store/installation.js';
import { useActivities } from '../../../support/activities.js';
import { useApi } from '../../../support/api.js';
import { operatorOf } from '../in-process.js';

describe('billhook timeline', () => {
  const { succeeds, fails, json } = operatorOf(useApi());
  const worker = useActivities();

  async function notify() {
    for (const sent of worker.site.takeNotifications()) await worker.handle(sent);
  }

  it("gives finance an account's year, with each payment once and a refund negative", async () => {
    await updateInstallation(worker.db, { importedAt: new Date() });
    const { uuid } = worker.site.subscribe({ account: 'audited' });
    await notify();
    for (const step of ['renew', 'refund']) {
      worker.site[step](uuid);
      await notify();
    }
    const year = new Date().getUTCFullYear();
    const { stdout, stderr } = await succeeds(`timeline audited --year ${year} --money --csv`);
    const amounts = stdout
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => Number(line.split(',')[4]));
    const [price] = amounts;
    assert.deepEqual(
      amounts.toSorted((a, b) => b - a),
      [price, price, -price],
    );
    assert.equal(stderr, `3 entries, ${price.toFixed(2)} USD in all.\n`);
    assert.deepEqual(await json(`timeline audited --year ${year - 1}`), []);
    assert.ok((await json('timeline audited --since 1h')).length > 3);
    await fails('timeline audited --since 1d --until 2d', /earlier than/);
  });
});
