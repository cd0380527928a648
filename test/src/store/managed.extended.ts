import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, chownSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '../../../chaos/postgres.js';
import { checkStore } from '../../../src/cli/standalone/doctor/store.js';
import { isComplete } from '../../../src/providers/index.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { addEndpoint } from '../../../src/store/endpoints.js';
import { listEvents } from '../../../src/store/events.js';
import { install } from '../../../src/store/installation.js';
import { openPostgres } from '../../../src/store/open.js';
import { sql } from '../../support/postgres.js';
import { commit } from '../../support/store.js';
import { policy, snapshot } from '../billing/samples.js';
import { run } from '../cli/in-process.js';

const sealer = createSealer(Buffer.alloc(32));
const doctor = (DATABASE_URL) => checkStore({ DATABASE_URL }, sealer, undefined);

/** `serve` and `doctor` both refuse, in the same words. */
async function assertRefused(url, message) {
  await assert.rejects(async () => (await openPostgres(url)).close(), { message });
  await assert.rejects(doctor(url), { message });
}

async function assertRuns(url) {
  const { db, close } = await openPostgres(url);
  try {
    await install(db, sealer);
    await addEndpoint(db, sealer, 'http://127.0.0.1:1', ['*']);
    await commit({ db, sealer, policy, isComplete }, 'acme', snapshot({ createdAt: '2999-01-01T00:00:00Z' }));
    assert.equal((await listEvents(db, sealer, { limit: 10 })).data.length, 2);
  } finally {
    await close();
  }
  assert.equal((await doctor(url)).outcome, 'ok');
}

describe('a managed PostgreSQL', () => {
  let postgres;
  const urlWith = (changes) => Object.assign(new URL(postgres.url), changes).href;

  before(async () => (postgres = await startPostgres()));
  after(() => postgres?.stop());

  describe("with the manual's grants", () => {
    const manual = readFileSync(new URL('../../../docs/guides/postgresql.md', import.meta.url), 'utf8');
    // The server's administrator already has the name that the manual gives the owner.
    const [oneRole, lesserRole, lesserGrants] = [...manual.matchAll(/```sql\n(.*?)```/gs)].map(([, block]) =>
      block.replace(/(role|to) billhook\b/g, '$1 keeper'),
    );
    const admin = () => urlWith({ pathname: '/billing' });
    const owner = () => urlWith({ pathname: '/billing', username: 'keeper', password: 'one-password' });
    const app = () => urlWith({ pathname: '/billing', username: 'billhook_app', password: 'another-password' });
    const migrate = (DATABASE_URL) => run(['migrate'], { DATABASE_URL });

    beforeEach(async () => {
      await sql(postgres.url, 'drop database if exists billing with (force)');
      await sql(postgres.url, 'drop role if exists keeper, billhook_app');
      await sql(postgres.url, 'create database billing');
      await sql(admin(), `revoke all on database billing from public; ${oneRole} ${lesserRole}`);
    });

    it('runs under one role, which needs no CREATE once nothing is pending', async () => {
      await assertRuns(owner());
      await sql(admin(), 'revoke create on database billing from keeper');
      await assertRuns(owner());
    });

    it('is migrated by the owner and runs under the lesser role, which gets later tables too', async () => {
      assert.deepEqual(await migrate(owner()), { code: 0, stdout: 'Migrated.\n', stderr: '' });
      await sql(owner(), lesserGrants);
      await sql(owner(), 'create table billhook.later (position bigserial)');
      assert.match((await doctor(app())).detail, /is migrated. No billhook has started/);
      await assertRuns(app());
      assert.equal((await migrate(owner())).stdout, 'Nothing was pending.\n');
    });

    it('names what the lesser role lacks for a pending migration', async () => {
      await assertRefused(app(), /billhook_app lacks CREATE on the database billing\. .*`billhook migrate`/);
      await migrate(owner());
      await sql(owner(), `${lesserGrants} update billhook_migrations.__drizzle_migrations set created_at = 1`);
      await assertRefused(app(), /CREATE on the schema billhook\b.*ownership of the tables, which belong to keeper/);
    });

    it('names each right that running lacks', async () => {
      await migrate(owner());
      await assertRefused(app(), /lacks USAGE on the schema billhook_migrations; SELECT on .*__drizzle_migrations/);
      await sql(owner(), `${lesserGrants} revoke delete on billhook.events from billhook_app`);
      await assertRefused(app(), /lacks DELETE on billhook\.events\. /);
      await sql(owner(), `${lesserGrants} revoke all on billhook.events_position_seq from billhook_app`);
      await assertRefused(app(), /lacks USAGE on billhook\.events_position_seq\. /);
      await sql(admin(), 'revoke connect on database billing from billhook_app');
      await assertRefused(app(), /lacks CONNECT on the database/);
    });

    it('says that a server is read-only', async () => {
      await sql(admin(), 'alter database billing set default_transaction_read_only = on');
      await assert.rejects(openPostgres(owner()), /read-only.*primary/);
    });
  });

  it('says that the server has no TLS, whichever mode asks for it', async () => {
    for (const mode of ['prefer', 'verify-full'])
      await assertRefused(urlWith({ search: `sslmode=${mode}` }), /the server has none.*sslmode=disable/);
  });

  describe('that demands TLS, under a private authority', () => {
    let authority;
    const named = (search) => urlWith({ hostname: 'localhost', search });

    before(async () => {
      const { data } = postgres;
      const certify = (name, more) =>
        execFileSync(
          'openssl',
          `req -x509 -newkey rsa:2048 -nodes -keyout ${name}.key -out ${name}.crt -subj /CN=${name} ${more}`.split(' '),
          { cwd: data, stdio: 'pipe' },
        );
      certify('authority', '-days 1');
      certify('server', '-CA authority.crt -CAkey authority.key -addext subjectAltName=DNS:localhost');
      const { uid, gid } = statSync(data);
      chownSync(join(data, 'server.key'), uid, gid);
      appendFileSync(join(data, 'postgresql.conf'), 'ssl = on\n');
      writeFileSync(join(data, 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256\n');
      authority = `sslrootcert=${join(data, 'authority.crt')}`;
      await sql(postgres.url, 'select pg_reload_conf()');
      await until('it takes TLS', () => sql(named('sslmode=no-verify'), 'select 1'));
    });

    it('says to turn TLS on', async () => {
      for (const search of ['', 'sslmode=disable'])
        await assertRefused(named(search), /refuses this connection without TLS.*sslmode=verify-full/);
    });

    it("asks for the authority's certificate, in each mode that checks it", async () => {
      for (const mode of ['prefer', 'require', 'verify-ca', 'verify-full'])
        await assertRefused(named(`sslmode=${mode}`), /authority that is not trusted.*sslrootcert=/);
    });

    it('says that the certificate is for another host, in each mode that checks it', async () => {
      for (const mode of ['require', 'verify-ca', 'verify-full'])
        await assertRefused(urlWith({ search: `sslmode=${mode}&${authority}` }), /another host name.*verify-ca/);
    });

    it('says that sslrootcert cannot be read, or is needed', async () => {
      await assertRefused(named(`${authority}.absent`), /cannot be read.*sslrootcert/);
      await assertRefused(named('uselibpqcompat=true&sslmode=verify-ca'), /Add sslrootcert/);
    });

    it('runs with each cure', async () => {
      await assertRuns(named(`sslmode=verify-full&${authority}`));
      await assertRuns(named(authority));
      await assertRuns(urlWith({ search: `uselibpqcompat=true&sslmode=verify-ca&${authority}` }));
      await assertRuns(urlWith({ search: 'sslmode=no-verify' }));
    });
  });
});
