import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import { openEmbedded } from '../../../src/store/open.js';
import { scratchFolder } from '../../support/scratch.js';

describe('the embedded store', () => {
  let fsync, synced;
  beforeEach(() => {
    const real = fs.fsyncSync;
    synced = new Set();
    fsync = mock.method(fs, 'fsyncSync', (descriptor) => {
      synced.add(fs.fstatSync(descriptor).ino);
      real(descriptor);
    });
    syncBuiltinESMExports();
  });
  afterEach(() => {
    fsync.mock.restore();
    syncBuiltinESMExports();
  });
  const isSynced = (...path) => synced.has(fs.statSync(join(...path)).ino);

  it('has the operating system write its new files, each commit and each checkpoint to disk', async () => {
    const parent = scratchFolder();
    const folder = join(parent, 'store');
    const { db, close } = await openEmbedded(folder);
    const valueOf = async (expression) => (await db.execute(`select ${expression} as value`)).rows[0].value;
    try {
      for (const path of ['..', '.', 'PG_VERSION', 'base', await valueOf(`pg_relation_filepath('pg_proc')`)])
        assert.ok(isSynced(folder, path), path);

      synced.clear();
      await db.execute('insert into billhook.features default values');
      assert.ok(isSynced(folder, 'pg_wal', await valueOf('pg_walfile_name(pg_current_wal_lsn())')));

      await db.execute('checkpoint');
      assert.ok(isSynced(folder, await valueOf(`pg_relation_filepath('billhook.features')`)));
    } finally {
      await close();
    }
  });
});
