import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { updateInstallation } from '../../../../../src/store/installation.js';
import { findSubscription } from '../../../../../src/store/subscriptions.js';
import { useActivities } from '../../../../support/activities.js';

/** Long enough to count as a backlog, and short enough that each was received after the import. */
const WAITED_MS = 1600;

describe('a backlog of notifications', () => {
  const worker = useActivities();
  const lists = () => worker.simulator.requests.filter(({ query }) => query.sort);
  const stored = ({ uuid }) => findSubscription(worker.db, { provider: 'recurly', id: uuid });

  async function renew(count, billing = () => ({})) {
    await updateInstallation(worker.db, { installedAt: new Date(Date.now() + 5000) });
    const all = Array.from({ length: count }, (_, n) => worker.site.subscribe({ account: `a${n}`, agoSeconds: 3600 }));
    await worker.runImport();
    await updateInstallation(worker.db, { importedAt: new Date() });
    worker.site.takeNotifications();
    for (const [n, { uuid }] of all.entries()) worker.site.renew(uuid, billing(n));
    worker.simulator.requests.length = 0;
    return { all, sent: worker.site.takeNotifications() };
  }

  it('is answered from pages of what changed, but only by pages read after each was received', async () => {
    const { all, sent } = await renew(25, (n) => ({ declined: n === 24 }));
    await sleep(WAITED_MS);
    const received = Date.now() - WAITED_MS;
    const handle = (each) => worker.handle(each, Date.now() - received);
    const handled = await Promise.all(sent.splice(0, 12).map(handle));
    // One at a time, as from a slow Temporal, so that a batch by id would have nothing to gather.
    const before = worker.simulator.requests.length;
    for (const each of sent.splice(0, 84)) handled.push(await handle(each));
    const requests = worker.simulator.requests.length - before;
    handled.push(...(await Promise.all(sent.map(handle))));

    assert.ok(requests <= 4, `${requests} requests for 84 notifications`);
    assert.deepEqual(new Set(handled.map(({ state }) => state)), new Set(['done']));
    for (const each of all)
      assert.equal((await stored(each)).status, worker.site.truth(each.account.code).subscriptions[0].status);

    const { snapshot } = await stored(all[20]);
    assert.ok(
      Date.parse(snapshot.fetchedAt) <= lists().find(({ path }) => path === '/invoices').at,
      'Dated by its oldest read',
    );

    // The pages still show these two as they were.
    worker.site.cancel(all[0].uuid);
    worker.site.pay(all[24].uuid);
    const later = worker.site.takeNotifications().filter(({ type }) => /canceled|paid/.test(type));
    await Promise.all(later.map((each) => worker.handle(each)));
    assert.deepEqual([(await stored(all[0])).status, (await stored(all[24])).status], ['canceled', 'active']);
  });

  it('is never assumed of a quiet site, whose reads go by id', async () => {
    const { sent } = await renew(3);
    for (const each of sent) await worker.handle(each);
    assert.deepEqual(lists(), []);
  });
});
