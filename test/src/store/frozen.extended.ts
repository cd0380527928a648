import assert from 'node:assert/strict';
import { sql as statement } from 'drizzle-orm';
import { startPostgres } from '../../../chaos/postgres.js';
import { openPostgres } from '../../../src/store/open.js';
import { sql } from '../../support/postgres.js';
import { until, useSystem } from '../../support/system.js';

describe('a frozen PostgreSQL', () => {
  let postgres;
  const system = useSystem(async () => ({ env: { DATABASE_URL: (postgres = await startPostgres()).url } }));
  afterEach(() => postgres.thaw());
  after(() => postgres?.stop());

  const get = (route) =>
    fetch(`${system.service.apiUrl}${route}`, {
      headers: { authorization: `Bearer ${system.env.BILLHOOK_API_TOKEN}` },
      signal: AbortSignal.timeout(3000),
    });
  const reads = ['/accounts/recurly/acme/access', '/status', '/subscriptions', '/events', '/search?q=acme'];
  /** More at once than there are connections. */
  const statuses = async () =>
    new Set(await Promise.all(Array.from({ length: 40 }, async (_, n) => (await get(`/v1${reads[n % 5]}`)).status)));

  it('gets 503 for reads and an answer from /metrics in 3 s, and leaves no connection behind', async () => {
    await system.subscribe({ account: 'acme' });
    postgres.freeze();
    // The first round finds open connections, and the second none to spare.
    for (let round = 0; round < 2; round++) {
      const [answered, metrics] = await Promise.all([statuses(), get('/metrics')]);
      assert.deepEqual(answered, new Set([503]));
      assert.match(await metrics.text(), /^billhook_store_up 0$/m);
    }

    postgres.thaw();
    await until('every read is answered', async () => !(await statuses()).has(503));
    assert.match(await (await get('/metrics')).text(), /^billhook_store_up 1$/m);
    await system.subscribe({ account: 'later' });
    await system.assertTrue('later');
    // The pool closes what it has had back for 10 s, so whatever stays was never given back.
    const others = `select from pg_stat_activity where backend_type = 'client backend' and pid <> pg_backend_pid()`;
    await until('no connection is left', async () => (await sql(postgres.url, others)).length === 0, 25_000);
  });

  it("leaves a worker's reads, and the API's transactions, their longer limit", async () => {
    const { db, apiDb, close } = await openPostgres(postgres.url);
    const slow = (on) => on.execute(statement`select pg_sleep(2.5)`);
    const outcomes = await Promise.allSettled([slow(db), apiDb.transaction(slow), slow(apiDb)]).finally(close);
    assert.deepEqual(
      outcomes.map(({ status }) => status),
      ['fulfilled', 'fulfilled', 'rejected'],
    );
  });
});
