import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitSnapshots } from '../../../src/store/commit-snapshots.js';
import { createBudget } from '../../../src/providers/recurly/api/budget.js';
import { isComplete } from '../../../src/providers/index.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { eraseFromStore } from '../../../src/store/erase.js';
import { requestErasure } from '../../../src/store/erasures.js';
import { listEvents } from '../../../src/store/events.js';
import { install } from '../../../src/store/installation.js';
import { openPostgres } from '../../../src/store/open.js';
import { saveResolution } from '../../../src/store/routing.js';
import { openDump } from '../../support/dump.js';
import { freshDatabase } from '../../support/postgres.js';
import { storeNotification, subscribe } from '../../support/store.js';
import { policy, snapshot } from '../billing/samples.js';

describe('several processes on one PostgreSQL', () => {
  const sealer = createSealer(Buffer.alloc(32));
  let stores;

  before('migrate it at the same time', async () => {
    const url = await freshDatabase();
    stores = await Promise.all(Array.from({ length: 4 }, () => openPostgres(url)));
    await Promise.all(stores.map(({ db }) => install(db, sealer)));
  });
  after(() => Promise.all(stores.map((store) => store.close())));

  it("show all of an account's subscriptions in its answer when they commit together", async () => {
    for (let round = 0; round < 20; round++) {
      const account = { provider: 'recurly', code: `together-${round}` };
      const commit = ({ db }, n) => {
        const fresh = snapshot({ id: `${round}-${n}`, plan: `plan-${n}`, createdAt: '2999-01-01T00:00:00Z' });
        return commitSnapshots({ db, sealer, policy, isComplete }, 'recurly', [
          { account: account.code, snapshot: fresh, causes: [] },
        ]);
      };
      await Promise.all(stores.map(commit));

      const { data } = await listEvents(stores[0].db, sealer, {
        account: account.code,
        type: 'access.changed',
        limit: 10,
      });
      const told = data.map((event) => event.data).sort((a, b) => a.sequence - b.sequence);
      assert.deepEqual(
        told.map(({ plans }) => plans.length),
        [1, 2, 3, 4],
      );
    }
  });

  it('leave nothing of an account whose refund is saved while it is being erased', async () => {
    const [first, second] = stores.map(({ db }) => ({ db, sealer, policy, isComplete }));
    for (let round = 0; round < 30; round++) {
      const code = `erased-${round}`;
      const id = await subscribe(first, code, { state: 'expired' });
      const key = await storeNotification(first, { type: 'payment.refunded', state: 'pending' });
      const entry = { provider: 'recurly', account: code, subscription: id, type: 't', summary: 's', cause: 'c' };
      const erasure = await requestErasure(first, { provider: 'recurly', code }, 'operator');
      const refund = { account: code, subscriptions: [id], toFetch: [], entries: [entry], data: `"${code}"` };
      // Each round saves the refund at another point of the erasure's transaction.
      await Promise.all([
        eraseFromStore(first, erasure.id, () => []),
        sleep(round).then(() => saveResolution(second, key, refund)),
      ]);
    }
    const holders = (await openDump(first)).filter((row) => row.includes('erased-') && !row.startsWith('erasures'));
    assert.deepEqual(holders, []);
  });

  it('share one budget, and one pause', async () => {
    const budgets = stores.map(({ db }) => createBudget(db, 0.5));
    const { signal } = new AbortController();
    await budgets[0].recordResponse({ limit: 600, remaining: 600 });
    const permits = await Promise.all(
      budgets.flatMap((budget) => Array.from({ length: 5 }, () => budget.queue('refresh')(signal))),
    );
    const times = permits.map(({ at }) => at);
    // A burst of 15, and then under one a second.
    assert.ok(Math.max(...times) - Math.min(...times) >= 5000);

    await budgets[0].recordResponse({ pauseMs: 3000 });
    assert.ok((await budgets[1].queue('refresh')(signal)).at >= Math.max(...times) + 3000);
  });
});
