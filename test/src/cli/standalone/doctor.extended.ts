import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSealer } from '../../../../src/runtime/seal.js';
import { install } from '../../../../src/store/installation.js';
import { openPostgres } from '../../../../src/store/open.js';
import { randomSecrets } from '../../../../src/server/config/secrets.js';
import { freshDatabase, sql } from '../../../support/postgres.js';
import { scratchFolder } from '../../../support/scratch.js';
import { useSystem } from '../../../support/system.js';
import { doctorOf } from './doctor-checks.js';

describe('billhook doctor, on PostgreSQL', () => {
  const system = useSystem(async () => ({ env: { DATABASE_URL: await freshDatabase() } }));
  const doctor = doctorOf(system);

  it('passes every check on a healthy service', async () => {
    assert.deepEqual(await doctor(), { code: 0, troubles: {} });
  });

  it('notices a store that another key has sealed', async () => {
    const { BILLHOOK_ENCRYPTION_KEY } = randomSecrets();
    assert.match((await doctor({ BILLHOOK_ENCRYPTION_KEY })).troubles.store, /^failed.*sealed with another key/);
  });

  it('checks a key that is given as a file', async () => {
    const BILLHOOK_ENCRYPTION_KEY_FILE = join(scratchFolder(), 'key');
    writeFileSync(BILLHOOK_ENCRYPTION_KEY_FILE, randomSecrets().BILLHOOK_ENCRYPTION_KEY);
    const { troubles } = await doctor({ BILLHOOK_ENCRYPTION_KEY: '', BILLHOOK_ENCRYPTION_KEY_FILE });
    assert.match(troubles.store, /^failed.*sealed with another key/);
  });

  it('says that an empty database is not migrated, and leaves it empty', async () => {
    const DATABASE_URL = await freshDatabase();
    assert.match((await doctor({ DATABASE_URL })).troubles.store, /^failed.*none of billhook's tables/);
    assert.deepEqual(await sql(DATABASE_URL, `select 1 from pg_namespace where nspname like 'billhook%'`), []);
  });

  it('says that a database does not exist', async () => {
    const { troubles } = await doctor({
      DATABASE_URL: Object.assign(new URL(system.env.DATABASE_URL), { pathname: '/absent' }).href,
    });
    assert.match(troubles.store, /^failed.*does not exist/);
  });

  it("notices another store than the namespace's, and one of another version", async () => {
    const DATABASE_URL = await freshDatabase();
    const { db, close } = await openPostgres(DATABASE_URL);
    await install(db, createSealer(Buffer.from(system.env.BILLHOOK_ENCRYPTION_KEY, 'hex'))).finally(close);
    assert.match((await doctor({ DATABASE_URL })).troubles.schedule, /^failed.*another store/);

    const shift = (by) =>
      sql(DATABASE_URL, 'update billhook_migrations.__drizzle_migrations set created_at = created_at + $1', [by]);
    await shift(1);
    assert.match((await doctor({ DATABASE_URL })).troubles.store, /^warning.*newer billhook/);
    await shift(-2);
    assert.match((await doctor({ DATABASE_URL })).troubles.store, /^failed.*behind/);
  });
});
