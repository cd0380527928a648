import assert from 'node:assert/strict';
import { sql } from 'drizzle-orm';
import { advanceWriteCount, detectRestore } from '../../../src/store/write-count.js';
import { updateInstallation } from '../../../src/store/installation.js';
import { pruneOldRows } from '../../../src/store/prune.js';
import { closeRun, openRun } from '../../../src/store/reconciles.js';
import { notifications } from '../../../src/store/schema.js';
import { freshStore, storeNotification, subscribe } from '../../support/store.js';

describe('the write count', () => {
  let store, db;
  const advance = () => advanceWriteCount(db, 0, 'if_written');
  beforeEach(async () => {
    store = await freshStore();
    db = store.db;
    assert.equal(await advanceWriteCount(db, 0, 'always'), 1);
  });

  it('moves once after an insert, an update or a delete', async () => {
    const counts = [];
    for (const write of [
      () => storeNotification(store),
      () => db.update(notifications).set({ state: 'failed' }),
      () => db.delete(notifications),
    ]) {
      await write();
      counts.push(await advance(), await advance());
    }
    assert.deepEqual(counts, [2, 2, 3, 3, 4, 4]);
  });

  it('stays for a reconcile that changes nothing', async () => {
    await subscribe(store, 'acme');
    const before = await advance();
    await openRun(db, 'run', false);
    await updateInstallation(db, { cursor: new Date() });
    await pruneOldRows(db, ['rebatepay']);
    await closeRun(db, 'run', []);
    assert.equal(await advance(), before);
  });

  it('stays for a write that was rolled back', async () => {
    await assert.rejects(db.transaction((tx) => storeNotification({ db: tx }).then(() => tx.rollback())));
    assert.equal(await advance(), 1);
  });

  it("watches every table but billhook's own bookkeeping", async () => {
    const { rows } = await db.execute(sql`
      select relname from pg_class where relnamespace = 'billhook'::regnamespace and relkind = 'r'
      and not exists (select from pg_trigger where tgrelid = pg_class.oid and tgname = 'note_write') order by 1`);
    assert.deepEqual(
      rows.map(({ relname }) => relname),
      ['budget', 'drift', 'installation', 'reconciles', 'refused_keys', 'writes'],
    );
  });

  it('does not hide a restore that has not been found yet', async () => {
    assert.equal(await advanceWriteCount(db, 200, 'always'), undefined);
    assert.equal(await detectRestore(db, 200), true);
    assert.equal(await advanceWriteCount(db, 200, 'always'), 201);
  });
});
