import assert from 'node:assert/strict';
import { announce } from '../../../src/jobs/announce.js';
import { listEvents } from '../../../src/store/events.js';
import { readInstallation, updateInstallation } from '../../../src/store/installation.js';
import { declareRestore, finishAnnouncing } from '../../../src/store/restore.js';
import { useActivities } from '../../support/activities.js';

describe('a restore', () => {
  const worker = useActivities();
  const state = () => readInstallation(worker.db);

  it('is not made good by a reconcile that was planned before it', async () => {
    worker.site.subscribe({ account: 'acme', agoSeconds: 600 });
    await worker.runImport();
    const cursor = new Date(Date.now() - 3_600_000);
    await updateInstallation(worker.db, { importedAt: new Date(), cursor, announceDue: 'all' });
    const range = await worker.sweep.chooseRange();
    await declareRestore(worker.db);

    await worker.sweep.finish(range);
    assert.equal(await worker.run('finishCatchingUp', range.restoredAt), false);
    await worker.runJob(announce);
    await finishAnnouncing(worker.db, range.restoredAt);
    assert.deepEqual([(await state()).cursor, (await state()).announceDue], [cursor, 'all']);
    assert.deepEqual((await listEvents(worker.db, worker.sealer, { limit: 1 })).data, []);

    await finishAnnouncing(worker.db, (await state()).restoredAt.toISOString());
    assert.equal((await state()).announceDue, null);
  });
});
