import assert from 'node:assert/strict';
import pg from 'pg';
import { until } from '../../../src/dev/fake-providers/until.js';
import { migratePostgres } from '../../../src/store/migrate.js';
import { releases } from '../../releases/recorded.js';
import { freshDatabase, sql } from '../../support/postgres.js';
import { run } from '../cli/in-process.js';

describe('a migration that has to wait for a long read, such as a backup', () => {
  it("keeps none of the running API's reads waiting behind it, and says why it waits", async () => {
    const url = await freshDatabase();
    await sql(url, releases.find(({ version }) => version === '0.2.0').dump);
    const backup = new pg.Client(url);
    await backup.connect();
    await backup.query('begin; lock table billhook.accounts in access share mode');

    const migrated = run(['migrate'], { DATABASE_URL: url });
    try {
      const waiting =
        'select from pg_locks where not granted and database = (select oid from pg_database where datname = current_database())';
      await until('the migration waits for the backup', async () => (await sql(url, waiting)).length > 0);
      // Were the migration to go on waiting, this read would wait for as long as the backup.
      await sql(url, "set lock_timeout = '20s'; select count(*) from billhook.accounts");
    } finally {
      await backup.end();
    }
    const { stdout, stderr } = await migrated;
    assert.equal(stdout, 'Migrated.\n');
    assert.match(stderr, /^Waiting for a lock .* backup/);
  });

  it('locks no reads out while it builds an index', async () => {
    const url = await freshDatabase();
    await sql(url, releases.find(({ version }) => version === '0.2.0').dump);
    // An open write keeps the index from being finished, as a large table would.
    const writer = new pg.Client(url);
    await writer.connect();
    await writer.query('begin; lock table billhook.drift in row exclusive mode');

    const migrated = migratePostgres(url);
    try {
      const lockedWhileWaiting = `
        with locks as (select * from pg_locks where database = (select oid from pg_database where datname = current_database()))
        select array(select relname::text from locks join pg_class on oid = relation where mode = 'AccessExclusiveLock' and relkind = 'r') tables
        from locks where not granted and relation = 'billhook.drift'::regclass`;
      const { tables } = await until('the index waits', async () => (await sql(url, lockedWhileWaiting))[0]);
      assert.deepEqual(tables, []);
    } finally {
      await writer.end();
      await migrated;
    }
  });
});
