/** How many rows each read takes from tables and indexes, by the database's own counters. */
import assert from 'node:assert/strict';
import { sql } from 'drizzle-orm';
import { readStatus } from '../../../src/server/api/status.js';
import { createCatalog, NO_FEATURES } from '../../../src/billing/features.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { countRows, obstacleTo } from '../../../src/store/account-rows.js';
import { accountsAfter, accountsWithEndWithin, prepareAccountRead } from '../../../src/store/accounts.js';
import { findDeliveries, listDeliveries } from '../../../src/store/deliveries.js';
import { endpointsToWake, readDue } from '../../../src/store/delivery-queue.js';
import { eraseFromStore } from '../../../src/store/erase.js';
import { findErased } from '../../../src/store/erased.js';
import { requestErasure } from '../../../src/store/erasures.js';
import { listEvents } from '../../../src/store/events.js';
import { accountsBehindFeatures, unlistedPlans } from '../../../src/store/features.js';
import { install } from '../../../src/store/installation.js';
import { findNotification, listNotifications, strandedNotifications } from '../../../src/store/notifications.js';
import { openPostgres } from '../../../src/store/open.js';
import { pruneOldRows } from '../../../src/store/prune.js';
import { readReport } from '../../../src/store/reconciles.js';
import { search } from '../../../src/store/search.js';
import { findSubscription, listSubscriptions, overdueSubscriptions } from '../../../src/store/subscriptions.js';
import { readTimeline } from '../../../src/store/timeline.js';
import { freshDatabase } from '../../support/postgres.js';
import { policy } from '../billing/samples.js';

/**
 * The planner's worst case: each value is common, yet all in the older or the newer half of its table, and so never
 * found with a value of the other half. A fifth of each half belongs to one account.
 */
async function fill({ db, sealer }, rows) {
  const half = (older, newer) => `case when n <= ${rows / 2} then '${older}' else '${newer}' end`;
  const account = `case when n % 5 = 0 then ${half('old', 'new')} else 'Account-' || n end`;
  const provider = half('rebatepay', 'recurly');
  const time = `now() - ${half('200 days', '1 day')}::interval + n * interval '1 ms'`;
  const tables = {
    accounts: { provider, code: `'Account-' || n` },
    subscriptions: {
      provider,
      id: `'s' || n`,
      short_id: `'short' || n`,
      // A read about an account may take all of its subscriptions, as its access answer does.
      account: `case when n % ${rows / 100} = 0 then ${half('old', 'new')} else 'Account-' || n end`,
      status: half('expired', 'active'),
      plan: half('old', 'new'),
      snapshot: `'{}'`,
      subscription: `'{}'`,
      wake_at: `case when n > ${rows / 2} then now() + interval '1 day' end`,
    },
    invoices: { id: `'i' || n`, number: 'n', account, subscription_short_ids: `'{}'`, created_at: time },
    timeline: { provider, account, subscription: `'s' || n % 1000`, at: time, type: `''`, summary: `''`, cause: `''` },
    notifications: {
      id: `'n' || n`,
      provider,
      type: `''`,
      received_at: time,
      notification: `'{}'`,
      state: half('done', 'pending'),
      account,
      subscriptions: `array['s' || n]`,
    },
    events: { id: `'e' || n`, type: half('old', 'new'), provider, account, sealed_body: `'${sealer.seal('{}')}'` },
    deliveries: {
      id: `'d' || n`,
      event: `'e' || n`,
      endpoint: half('old', 'new'),
      state: half('dead', 'pending'),
      next_attempt_at: time,
    },
    reconciles: { id: `'r' || n`, dry_run: 'false', state: half('succeeded', 'failed'), finished_at: time },
    drift: { run: `'r${rows / 2}'`, subscription: `'s' || n`, account, stored: `''`, found: `''` },
  };
  await db.execute(`insert into billhook.endpoints (id, sealed_url, sealed_secret, secret_prefix, events)
    values ('old', '', '', '', '{}'), ('new', '', '', '', '{}')`);
  for (const [table, values] of Object.entries(tables)) {
    await db.execute(
      `insert into billhook.${table} (${Object.keys(values)}) select ${Object.values(values)} from generate_series(1, ${rows}) n`,
    );
    await db.execute(`analyze billhook.${table}`);
  }
}

/** Every way to give each filter one of its values, or to leave it out. */
function combinations(filters) {
  return Object.entries(filters).reduce(
    (earlier, [name, values]) =>
      earlier.flatMap((each) => [each, ...values.map((value) => ({ ...each, [name]: value }))]),
    [{}],
  );
}

describe('reads of 100,000 rows a table', () => {
  const rows = 100_000;
  let store;
  before(async () => {
    store = { ...(await openPostgres(await freshDatabase())), sealer: createSealer(Buffer.alloc(32)) };
    await install(store.db, store.sealer);
    await fill(store, rows);
  });
  after(() => store.close());

  const counted = sql`(select sum(pg_stat_get_xact_tuples_returned(oid))::int from pg_class where relnamespace = 'billhook'::regnamespace)`;
  const soFar = async (tx) => (await tx.execute(sql`select ${counted} n`)).rows[0].n;

  /** `cached` runs each read once beforehand. */
  async function assertEachReadsAtMost(most, reads, { cached = false } = {}) {
    const over = {};
    await store.db.transaction(async (tx) => {
      // A parallel worker has counters of its own.
      await tx.execute('set local max_parallel_workers_per_gather = 0');
      for (const [name, read] of Object.entries(reads)) {
        if (cached) await read(tx);
        const before = await soFar(tx);
        await read(tx);
        const taken = (await soFar(tx)) - before;
        if (taken > most) over[name] = taken;
      }
    });
    assert.deepEqual(over, {});
  }

  function assertEachPage(list, filters) {
    const queries = combinations({ ...filters, cursor: [rows * 0.75] });
    const read = (query) => (db) => list(db, { ...query, limit: 10 });
    return assertEachReadsAtMost(200, Object.fromEntries(queries.map((each) => [JSON.stringify(each), read(each)])));
  }

  const account = ['old', 'new', 'Account-1', 'absent'];
  const provider = ['recurly', 'rebatepay'];
  const named = ['old', 'new', 'absent'];

  it('is measured by counters that see a scan', () =>
    assert.rejects(
      assertEachReadsAtMost(rows - 1, { scan: (db) => db.execute('select max(summary) from billhook.timeline') }),
    ));

  it('lists subscriptions by any filters from the rows of one page', () =>
    assertEachPage(listSubscriptions, { account, provider, plan: named, status: ['expired', 'active', 'paused'] }));

  it('lists notifications so', () =>
    assertEachPage(listNotifications, { account, provider, state: ['done', 'pending', 'failed'] }));

  it('lists events so', () =>
    assertEachPage((db, query) => listEvents(db, store.sealer, query), { account, type: named }));

  it('lists deliveries so', () =>
    assertEachPage(listDeliveries, {
      event: ['e1', 'absent'],
      endpoint: named,
      state: [['dead'], ['pending'], ['delivered'], ['dead', 'pending']],
    }));

  it("reads a large account's timeline so", () =>
    assertEachPage((db, { code = 'new', ...query }) => readTimeline(db, { provider: 'recurly', code }, query), {
      code: ['Account-1', 'absent'],
      since: [new Date(0), new Date()],
      until: [new Date()],
      subscription: ['s5', 'absent'],
      order: ['desc'],
    }));

  it('finds one thing, or that there is none, from a few rows', async () => {
    const key = { provider: 'rebatepay', code: 'Account-1' };
    assert.deepEqual((await search(store.db, 'aCCOUNT-1')).data, [
      { provider: 'rebatepay', account: 'Account-1', matched: 'account' },
    ]);
    await assertEachReadsAtMost(20, {
      search: (db) => Promise.all(['absent', 'aCCOUNT-1', 's1', 'short1', '#1'].map((text) => search(db, text))),
      access: (db) => prepareAccountRead({ db, sealer: store.sealer })(key),
      subscription: (db) => findSubscription(db, { provider: 'rebatepay', id: 's1' }),
      notification: (db) => findNotification(db, 'n1'),
      delivery: (db) => findDeliveries(db, ['d1']),
    });
  });

  it('counts a large backlog exactly, and not again for each status or report', async () => {
    const { pending, failures, reconcile } = await readStatus(store.db, store.sealer);
    assert.deepEqual(
      [pending.notifications, pending.deliveries, failures.deadLetters, failures.notifications, reconcile.drift],
      [rows / 2, rows / 2, rows / 2, 0, rows],
    );
    await assertEachReadsAtMost(
      5100,
      { status: (db) => readStatus(db, store.sealer), report: (db) => readReport(db, `r${rows / 2}`) },
      { cached: true },
    );
  });

  it("finds and erases an account's rows without reading anyone else's", async () => {
    await store.db
      .execute(`insert into billhook.notifications (id, provider, type, received_at, notification, state, subscriptions)
      select 'unnamed' || n, 'rebatepay', '', now(), '{}', 'done', array['unnamed' || n] from generate_series(1, ${rows / 10}) n`);
    await store.db.execute(`insert into billhook.erasures (id, provider, digest, cause, state, erased_at)
      select n, 'recurly', n, 'provider', 'done', now() from generate_series(1, ${rows / 10}) n`);
    await store.db.execute('vacuum analyze billhook.notifications, billhook.erasures');
    const key = { provider: 'rebatepay', code: 'Account-7' };
    const { id } = await requestErasure(store, key, 'operator');
    await assertEachReadsAtMost(200, {
      dryRun: (db) => countRows({ ...store, db }, key),
      inUse: async (db) => assert.match(await obstacleTo(db, { provider: 'recurly', code: 'new' }), /has not ended/),
      erase: async (db) => assert.equal(await eraseFromStore({ ...store, db, policy }, id, () => []), 'clearing'),
      erased: (db) => findErased({ ...store, db }, undefined, { codes: [key.code] }),
    });
  });

  it("finds a reconcile's work, and the next in a queue, from a batch of rows", () =>
    assertEachReadsAtMost(450, {
      subscriptions: (db) => overdueSubscriptions(db, 0),
      overrides: (db) => accountsWithEndWithin(db, 1_800_000),
      accounts: (db) => accountsAfter(db, 1),
      notifications: (db) => strandedNotifications(db, 0),
      prefix: (db) => search(db, 'aCCOUNT-', true),
      features: (db) => accountsBehindFeatures(db, 200),
      plans: (db) => unlistedPlans(db, createCatalog(NO_FEATURES)),
      deliveries: (db) => endpointsToWake(db, 'due'),
      prune: (db) => pruneOldRows(db, ['rebatepay']),
      queue: (db) => readDue(db, 'new', 100, []),
    }));
});
