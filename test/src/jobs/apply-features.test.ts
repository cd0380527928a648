import assert from 'node:assert/strict';
import { NO_FEATURES } from '../../../src/billing/features.js';
import { commitSnapshots } from '../../../src/store/commit-snapshots.js';
import { listEvents } from '../../../src/store/events.js';
import { readFeaturesStatus, saveFeaturesFile } from '../../../src/store/features.js';
import { updateInstallation } from '../../../src/store/installation.js';
import { applyFeatures } from '../../../src/jobs/apply-features.js';
import { runToEnd } from '../../../src/jobs/job.js';
import { commit, freshStore, subscribe } from '../../support/store.js';
import { snapshot } from '../billing/samples.js';

describe('announcing a features file', () => {
  let store;
  const apply = (file) => saveFeaturesFile(store.db, { ...NO_FEATURES, ...file });
  const announceAll = () => runToEnd(store, applyFeatures);
  /** Returns whether the job has more to do. */
  const announceSome = async () => (await applyFeatures.step(store)).next !== undefined;
  const told = async () =>
    (await listEvents(store.db, store.sealer, { type: 'access.changed', limit: 1000 })).data
      .filter(({ data }) => Object.keys(data.features).length > 0)
      .map(({ data }) => [data.account, data.features]);
  beforeEach(async () => (store = await freshStore()));

  it('tells once of each account that it changes, a page at a time, and of no other', async () => {
    const plans = Array.from({ length: 210 }, (_, n) => (n % 2 ? 'team' : 'pro'));
    const snapshots = plans.map((plan, n) => ({
      account: `a${n}`,
      snapshot: snapshot({ id: `s${n}`, plan }),
      causes: [],
    }));
    await commitSnapshots(store, 'recurly', snapshots);
    await apply({ plans: { team: { sso: true }, pro: {} } });

    assert.equal(await announceSome(), true);
    assert.equal((await readFeaturesStatus(store.db)).announcing, true);
    await announceAll();
    const expected = plans.flatMap((plan, n) => (plan === 'team' ? [[`a${n}`, { sso: true }]] : []));
    assert.deepEqual(
      [(await told()).sort(), (await readFeaturesStatus(store.db)).announcing],
      [expected.sort(), false],
    );
  });

  it('does not repeat what a commit has told meanwhile, nor anything for the same file', async () => {
    const id = await subscribe(store, 'acme');
    await apply({ plans: { pro: { projects: 5 } } });
    await commit(store, 'acme', snapshot({ id }));
    await apply({ plans: { pro: { projects: 5 } } });
    assert.deepEqual([await announceSome(), await told()], [false, [['acme', { projects: 5 }]]]);
  });

  it('is not lost to an import that commits the account first', async () => {
    const at = '2020-01-01T00:00:00Z';
    const imported = (id) => ({ ...snapshot({ id, createdAt: at, startsAt: at, periodStartedAt: at }), updatedAt: at });
    await commit(store, 'veteran', imported('first'));
    await apply({ plans: { pro: { projects: 5 } } });
    await commit(store, 'veteran', imported('second'));
    await commit(store, 'unheard', imported('third'));
    assert.deepEqual(await told(), [['veteran', { projects: 5 }]]);
  });

  it('takes the floor for no news of an account that is new and has no access', async () => {
    await apply({ everyone: { projects: 1 } });
    await subscribe(store, 'later', { state: 'future' });
    assert.deepEqual(await told(), []);
  });

  it('waits while a restore or an import leaves the store behind', async () => {
    await subscribe(store, 'acme');
    await apply({ everyone: { projects: 1 } });
    for (const behind of [
      { announceDue: 'all' },
      { announceDue: null, importStartedAt: new Date(), importedAt: null },
    ]) {
      await updateInstallation(store.db, behind);
      assert.deepEqual([await announceSome(), await told()], [false, []]);
    }
    await updateInstallation(store.db, { importedAt: new Date() });
    await announceAll();
    assert.deepEqual(await told(), [['acme', { projects: 1 }]]);
  });
});
