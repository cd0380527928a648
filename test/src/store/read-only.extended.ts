import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../../../chaos/postgres.js';
import { parseSettings } from '../../../src/server/config/index.js';
import { serve } from '../../../src/server/serve.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { request } from '../../support/api.js';
import { sql } from '../../support/postgres.js';
import { until, useSystem } from '../../support/system.js';
import { apiSettings, run } from '../cli/in-process.js';
import { doctorOf } from '../cli/standalone/doctor-checks.js';

const MINUTE = 60_000;

describe('a PostgreSQL that answers reads and refuses writes', function () {
  this.timeout(4 * MINUTE);
  let postgres;
  const urlWith = (parts) => Object.assign(new URL(postgres.url), parts).href;
  const system = useSystem(async () => {
    postgres = await startPostgres();
    await sql(postgres.url, `create role app login password 'app'`);
    await sql(postgres.url, 'create database billing owner app');
    return { env: { DATABASE_URL: urlWith({ username: 'app', password: 'app', pathname: '/billing' }) } };
  });
  after(() => postgres?.stop());
  const doctor = doctorOf(system);
  const admin = (text) => sql(urlWith({ pathname: '/billing' }), text);

  const storeUp = async () => /^billhook_store_up (\d)$/m.exec((await request(system, 'GET', '/metrics')).body)[1];
  /** Several scrapes at once keep several pooled connections in use, as an application's reads do. */
  const untilStoreUp = (value) =>
    until(
      `billhook_store_up is ${value}`,
      async () => (await Promise.all(Array.from({ length: 6 }, storeUp))).every((each) => each === value),
      MINUTE,
    );

  async function assertReported(why) {
    await untilStoreUp('0');
    await until('status says why', async () => {
      const { code, stdout } = await run(['status'], apiSettings(system));
      return code === 1 && why.test(stdout);
    });
    assert.match((await doctor()).troubles.store, why);
    await until('doctor says why through the API alone', async () =>
      why.test((await doctor({ DATABASE_URL: undefined })).troubles.store),
    );
    const settings = parseSettings(system.env, ['BILLHOOK_ENCRYPTION_KEY']);
    const start = async () => (await serve({ settings, roles: ['api'], log: createLogger('silent') })).stop();
    await assert.rejects(start, { message: why });
    assert.equal((await system.access('payer')).access, true);
  }

  /** Someone subscribes while nothing can be written, and gets access once `cure` has been applied. */
  async function assertRecovers(account, cure) {
    system.site.subscribe({ account });
    const created = system.site.takeNotifications().find(({ type }) => type === 'subscription.created');
    assert.equal((await system.recurly.send(created)).status, 200);
    await cure();
    await untilStoreUp('1');
    await until(`${account} has access`, () => system.assertTrue(account), 2 * MINUTE);
  }

  before(() => system.subscribe({ account: 'payer' }));

  it('is reported when only new connections are read-only, and billhook recovers when only old ones are', async () => {
    await untilStoreUp('1');
    await sql(postgres.url, 'alter database billing set default_transaction_read_only = on');
    await assertReported(/default_transaction_read_only is on\. .*primary/);
    await until('a write is refused with the reason', async () => {
      const refusal = await system.api
        .call('PUT', '/features', { query: { force: 'true' }, body: { plans: {} } })
        .catch((error) => error);
      return /read-only.*primary/.test(refusal.message);
    });
    await assertRecovers('ann', () => sql(postgres.url, 'alter database billing reset all'));
  });

  it('is reported when it is a standby, and billhook recovers when it is promoted', async () => {
    writeFileSync(join(postgres.data, 'standby.signal'), '');
    await postgres.restart();
    await assertReported(/read-only standby\. .*primary/);
    await assertRecovers('bob', () => sql(postgres.url, 'select pg_promote()'));
  });

  it('is reported when a right has been revoked, and billhook recovers when it is granted', async () => {
    await admin('revoke insert on billhook.subscriptions from app');
    await assertReported(/app lacks INSERT on billhook\.subscriptions\. Give it/);
    await assertRecovers('cat', () => admin('grant insert on billhook.subscriptions to app'));
  });

  it('is looked for without a write', async () => {
    await system.restart({}, ['api']);
    const nextTransaction = () => admin('select pg_snapshot_xmax(pg_current_snapshot())::text');
    // Autovacuum's ANALYZE takes a transaction id too.
    await until('a scrape and a status take no transaction id', async () => {
      const before = await nextTransaction();
      assert.deepEqual([await storeUp(), (await system.status()).storeProblem], ['1', null]);
      assert.deepEqual(await nextTransaction(), before);
      return true;
    });
  });
});
