import assert from 'node:assert/strict';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import pg from 'pg';
import { checkStore } from '../../../src/cli/standalone/doctor/store.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { isComplete } from '../../../src/providers/index.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { prepareAccountRead } from '../../../src/store/accounts.js';
import { install, updateInstallation } from '../../../src/store/installation.js';
import { migratePostgres } from '../../../src/store/migrate.js';
import { openPostgres } from '../../../src/store/open.js';
import { MIGRATIONS } from '../../../src/store/rights.js';
import { releases } from '../../releases/recorded.js';
import { spawnScript } from '../../support/cli.js';
import { startPgBouncer } from '../../support/pgbouncer.js';
import { freshDatabase, sql } from '../../support/postgres.js';
import { subscribe } from '../../support/store.js';
import { policy } from '../billing/samples.js';

const sealer = createSealer(Buffer.alloc(32));
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, n) => work(n)));

const LIMITS = `select current_setting('statement_timeout') statement, current_setting('lock_timeout') lock,
  current_setting('idle_in_transaction_session_timeout') idle`;
const LOCKS = 'pg_locks where database = (select oid from pg_database where datname = current_database())';

describe('PostgreSQL behind PgBouncer in transaction mode', () => {
  let direct, url, closers;

  beforeEach(async () => {
    direct = await freshDatabase();
    const pooler = await startPgBouncer(direct);
    ({ url } = pooler);
    closers = [pooler.stop];
  });
  afterEach(async () => {
    for (const close of closers.reverse()) await close();
  });

  async function connect(to) {
    const client = new pg.Client(to).on('error', () => undefined);
    await client.connect();
    closers.push(() => client.end());
    return client;
  }
  async function open(to = url) {
    const { db, apiDb, close } = await openPostgres(to);
    closers.push(close);
    await install(db, sealer);
    await updateInstallation(db, { importedAt: new Date() });
    return { db, apiDb, sealer, policy, isComplete };
  }
  async function assertMigratedOnce() {
    const applied = await sql(direct, 'select hash from billhook_migrations.__drizzle_migrations order by id');
    assert.equal(applied.length, readMigrationFiles(MIGRATIONS).length);
    assert.deepEqual(await sql(direct, `select objid from ${LOCKS} and locktype = 'advisory'`), []);
  }

  it('answers concurrent reads while accounts are committed', async () => {
    const store = await open();
    await subscribe(store, 'payer');
    const read = prepareAccountRead(store);
    const hasAccess = async (code) => (await read({ provider: 'recurly', code })).access;

    const [answers] = await Promise.all([
      times(300, (n) => hasAccess(n % 2 ? 'payer' : 'stranger')),
      times(20, (n) => subscribe(store, `new-${n % 5}`, { invoiceNumber: n + 2 })),
    ]);
    assert.deepEqual(answers, await times(300, (n) => n % 2 === 1));
    assert.deepEqual(await times(5, (n) => hasAccess(`new-${n}`)), Array(5).fill(true));
    assert.equal((await checkStore({ DATABASE_URL: url }, sealer, undefined)).outcome, 'ok');
  });

  it("limits each of billhook's statements, and changes nothing for the pool's other clients", async () => {
    const { db, apiDb } = await open();
    const ways = [db, apiDb].flatMap((on) => [
      () => on.execute(LIMITS),
      () => on.transaction((tx) => tx.execute(LIMITS)),
    ]);
    // Each open transaction takes the server connection that was used last, so billhook's next statement gets a new one.
    const others = [];
    for (const way of ways) {
      const other = await connect(url);
      await other.query('begin');
      others.push(other);
      assert.deepEqual((await way()).rows, [{ statement: '30s', lock: '0', idle: '20s' }]);
    }
    const [defaults] = await sql(direct, LIMITS);
    for (const other of others) assert.deepEqual((await other.query(LIMITS)).rows, [defaults]);
  });

  it('keeps the limits, and prepares the access read, on a direct connection', async () => {
    const { db } = await open(direct);
    await prepareAccountRead({ db, sealer })({ provider: 'recurly', code: 'acme' });
    assert.deepEqual((await db.execute('select name from pg_prepared_statements')).rows, [{ name: 'read_account' }]);
    assert.deepEqual((await db.execute(LIMITS)).rows, [{ statement: '30s', lock: '0', idle: '20s' }]);
  });

  it('applies each migration once when several processes start together, and leaves no lock', async () => {
    await times(4, () => migratePostgres(url));
    await assertMigratedOnce();
  });

  it('goes on after a `migrate` that was killed, and keeps no read waiting meanwhile', async () => {
    await sql(direct, releases.find(({ version }) => version === '0.2.0').dump);
    const backup = await connect(direct);
    await backup.query('begin; lock table billhook.accounts in access share mode');
    const { child, ended } = spawnScript('src/cli/main.ts', ['migrate'], { env: { DATABASE_URL: url } });
    closers.push(() => child.kill('SIGKILL'));
    const untilWaiting = () =>
      until('the migration waits', async () => (await sql(direct, `select from ${LOCKS} and not granted`)).length > 0);
    await untilWaiting();
    await sql(direct, "set lock_timeout = '20s'; select count(*) from billhook.accounts");
    await untilWaiting();
    child.kill('SIGKILL');
    await ended;
    await backup.query('commit');

    assert.equal(await migratePostgres(url), true);
    await assertMigratedOnce();
  });

  it('migrates although 0.2.0 has left its lock and its time limit on a server connection', async () => {
    await sql(direct, releases.find(({ version }) => version === '0.2.0').dump);
    await (await connect(direct)).query(`select pg_advisory_lock(hashtext('billhook migrations'))`);
    await sql(url, `set statement_timeout = '100ms'`);
    // This trigger makes a statement of the first migration outlast that limit.
    await sql(
      direct,
      `create function slow() returns trigger language plpgsql as 'begin perform pg_sleep(0.2); return null; end';
      create trigger slow after update on billhook.installation execute function slow()`,
    );
    assert.equal(await migratePostgres(url), true);
  });

  it("names the cause of each of PgBouncer's refusals", async () => {
    const refusal = (changes) => migratePostgres(Object.assign(new URL(url), changes).href);
    await assert.rejects(refusal({ password: 'wrong' }), /the password is wrong/);
    await assert.rejects(refusal({ pathname: '/absent' }), /the database does not exist/);
    await assert.rejects(refusal({ search: 'options=-c%20jit%3Doff' }), /the pooler refuses a parameter/);
    await times(100, () => connect(url).catch(() => undefined));
    await assert.rejects(refusal({}), /no connection to spare/);
  });
});
