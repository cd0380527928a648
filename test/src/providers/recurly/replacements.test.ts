import assert from 'node:assert/strict';
import { updateInstallation } from '../../../../src/store/installation.js';
import { useActivities } from '../../../support/activities.js';

describe("an expiry's replacements", () => {
  const worker = useActivities();

  it('are only those that the store lacks, however many the account has', async () => {
    const { site } = worker;
    await updateInstallation(worker.db, { installedAt: new Date(Date.now() + 5000) });
    const [ending] = Array.from({ length: 50 }, () => site.subscribe({ account: 'reseller', agoSeconds: 600 }));
    await worker.runImport();
    const unheard = site.subscribe({ account: 'reseller' });
    site.expire(ending.uuid);

    const { replacements } = await worker.run('fetchSnapshot', { provider: 'recurly', id: ending.uuid }, []);
    assert.deepEqual(
      replacements.map(({ id }) => id),
      [unheard.uuid],
    );
  });
});
