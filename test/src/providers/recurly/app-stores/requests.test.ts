import assert from 'node:assert/strict';
import { readInstallation } from '../../../../../src/store/installation.js';
import { budget, subscriptions } from '../../../../../src/store/schema.js';
import { useAppStores } from './worker.js';

const [ONE, LIST, PRODUCTS] = ['/external_subscriptions/…', '/external_subscriptions', '/external_products'];

describe('the requests for app stores', () => {
  const { worker, install, deliver, refresh, requestsFor } = useAppStores();
  const sweep = async (request) => {
    const range = await worker.sweep.chooseRange(request);
    return requestsFor(() => worker.sweep.appStores(range));
  };

  it('are three for a purchase and one for a renewal', async () => {
    await install();
    const { uuid } = worker.site.appStores.subscribe({ account: 'acme' });
    assert.deepEqual(await requestsFor(deliver), [ONE, ONE, PRODUCTS]);
    worker.site.appStores.take('renew', uuid);
    assert.deepEqual(await requestsFor(deliver), [ONE]);
  });

  for (const [parameters, pages] of [
    ['honored', 2],
    ['ignored', 11],
  ]) {
    it(`are ${pages + 1} to import 210 where \`limit\` is ${parameters}, and one for a quiet reconcile`, async () => {
      worker.site.appStores.configure({ parameters });
      for (let n = 0; n < 210; n++) worker.site.appStores.subscribe({ account: `a${n}`, agoSeconds: 9000 - n });
      assert.deepEqual((await sweep()).sort(), [PRODUCTS, ...Array(pages).fill(LIST)]);
      assert.equal(await worker.db.$count(subscriptions), 210);
      await install();
      assert.deepEqual(await sweep(), [LIST]);
    });
  }

  it('are none for a renewal on the web, on a site that also sells in apps', async () => {
    worker.site.appStores.subscribe({ account: 'acme' });
    const { uuid } = worker.site.subscribe({ account: 'acme' });
    await install();
    worker.site.renew(uuid);
    assert.deepEqual(await requestsFor(deliver), ['/subscriptions', '/invoices']);
  });

  for (const [refusesWith, forImport, forReconcile] of [
    [null, [LIST, PRODUCTS], [LIST]],
    [404, [LIST], [LIST]],
    [403, [LIST, '/sites'], [LIST, '/sites']],
    [422, [LIST, LIST], [LIST, LIST]],
  ]) {
    it(`are at most two a reconcile, with no error, on a site that answers ${refusesWith ?? 'with empty lists'}`, async () => {
      worker.site.appStores.configure({ refusesWith });
      const { uuid } = worker.site.subscribe({ account: 'acme' });
      assert.deepEqual(await sweep(), forImport);
      await install();
      assert.deepEqual(await sweep(), forReconcile);
      const [{ failures }] = await worker.db.select().from(budget);
      assert.deepEqual([failures, (await readInstallation(worker.db)).keyHealth], [0, 'ok']);

      const paths = await requestsFor(async () => {
        await refresh('acme');
        worker.site.expire(uuid);
        await deliver();
      });
      assert.deepEqual([paths.length > 0, paths.filter((path) => path.includes('external'))], [true, []]);
    });
  }
});
