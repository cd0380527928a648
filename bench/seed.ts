/** A large store, made in SQL from copies of rows that billhook wrote, so that each is as large as a real one. */
import assert from 'node:assert/strict';
import pMap from 'p-map';
import type pg from 'pg';
import { only } from '../src/store/rows.js';
import type { BillhookDeployment } from './billhook.js';
import { countRows, untilCommitted } from './deployment.js';
import { addEndpoint } from './endpoint.js';
import { postAll } from './load.js';
import { say } from './rig.js';
import { startService, type Host, type Service } from './service.js';

export interface Seeded extends BillhookDeployment {
  rows: number;
  /** Most deliveries go to the first endpoint. */
  endpoints: [common: string, rare: string];
  /** The import's run, which holds the drift. */
  run: string;
}

export const SEEDED =
  'accounts, subscriptions, invoices, timeline entries, notifications, events and deliveries, ' +
  'with a tenth as many rows of drift, a hundredth as many reconciles, and two endpoints';

// Keys that rise with `n`, which the indexes take far faster than random ones.
export const seededId = (n: number, length = 32): string => String(n).padStart(length, '0');
export const seededAccount = (n: number): string => `seeded-${seededId(n, 8)}`;
const id = (length = 32): string => `lpad(n::text, ${length}, '0')`;
const account = `'seeded-' || ${id(8)}`;

/**
 * The rare value is in ten of the oldest rows, which a search from the newest reaches last. A different `nth` gives
 * each column different rows.
 */
function spread(nth: number, common: string, onePercent: string, rare: string): string {
  return `case when (n - 1) / 10 = ${nth} then '${rare}' when n % 100 = ${nth} then '${onePercent}' else '${common}' end`;
}

/** The values that differ from copy to copy, by table and column. */
function changesOf([common, rare]: Seeded['endpoints']): Record<string, Record<string, string>> {
  const earlier = (column: string): string => `${column} - interval '20 days' + n * interval '1 second'`;
  const withId = (column: string): string => `replace(${column}::text, id, ${id()})::json`;
  return {
    subscriptions: {
      id: id(),
      short_id: id(12),
      account,
      status: spread(0, 'active', 'past_due', 'paused'),
      plan: spread(1, 'pro', 'enterprise', 'legacy'),
      snapshot: withId('snapshot'),
      subscription: withId('subscription'),
    },
    notifications: {
      id: `'notification-' || ${id()}`,
      account,
      state: spread(0, 'done', 'failed', 'pending'),
      subscriptions: `array[${id()}]`,
      received_at: earlier('received_at'),
    },
    events: {
      id: `'evt_' || ${id()}`,
      account,
      type: spread(0, 'subscription.renewed', 'access.changed', 'subscription.paused'),
      created_at: earlier('created_at'),
    },
    deliveries: {
      id: `'dlv_' || ${id()}`,
      event: `'evt_' || ${id()}`,
      state: spread(0, 'delivered', 'dead', 'pending'),
      endpoint: spread(1, common, common, rare),
    },
    timeline: { key: `'entry-' || ${id()}`, account, subscription: id(), at: earlier('at') },
    invoices: { id: id(12), number: id(9), account, subscription_short_ids: `array[${id(12)}]` },
    accounts: { code: account },
  };
}

/** Makes the copies that are numbered from `first` to `last`. */
async function copy(
  pool: pg.Pool,
  table: string,
  last: number,
  changes: Record<string, string>,
  first = 1,
): Promise<void> {
  const { fields, rowCount } = await pool.query(`select * from billhook.${table} limit 1`);
  assert.equal(rowCount, 1, `billhook wrote no row to ${table}.`);
  const columns = fields.map(({ name }) => name).filter((name) => name !== 'position');
  // The replica role turns off foreign key checks, so the tables can be filled in any order.
  await pool.query(
    `set local session_replication_role = replica;
     insert into billhook.${table} ("${columns.join('", "')}")
     select ${columns.map((name) => changes[name] ?? `"${name}"`).join(', ')}
     from (select * from billhook.${table} limit 1) original, generate_series(${first}, ${last}) n`,
  );
  await pool.query(`vacuum analyze billhook.${table}`);
}

/** Adds accounts, each with one subscription, until the store has that many. */
export async function seedAccounts(pool: pg.Pool, total: number): Promise<void> {
  const { accounts = {}, subscriptions = {} } = changesOf(['', '']);
  const first = (await countRows(pool, 'billhook.accounts')) + 1;
  await Promise.all([
    copy(pool, 'accounts', total, accounts, first),
    copy(pool, 'subscriptions', total, subscriptions, first),
  ]);
}

/** One renewal, delivered to an endpoint, leaves a row in each table. Returns the endpoints. */
async function writeOriginals(service: Service): Promise<Seeded['endpoints']> {
  const { simulator, env, due, ingress } = service;
  const common = await addEndpoint(service, 'subscription.renewed');
  const rare = await addEndpoint(service, 'subscription.paused');

  for (const uuid of due) simulator.site.renew(uuid);
  const notifications = simulator.site.takeNotifications();
  await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, notifications);
  await untilCommitted(service, notifications.length);
  await common.assertDelivered({ events: 1 });
  return [common.id, rare.id];
}

export async function deploySeeded(host: Host, name: string, rows: number): Promise<Seeded> {
  const deployment = await startService(host, name);
  const { pool } = deployment;
  const endpoints = await writeOriginals(deployment);
  await deployment.stop();
  const { id: run } = only((await pool.query<{ id: string }>('select id from billhook.reconciles')).rows);

  say(`Seeding ${rows} rows in each table`);
  const tables = Object.entries(changesOf(endpoints));
  await pMap(tables, ([table, changes]) => copy(pool, table, rows, changes), { concurrency: 2 });
  await copy(pool, 'reconciles', Math.ceil(rows / 100), {
    id: `'reconcile-' || ${id()}`,
    started_at: `started_at - n * interval '15 minutes'`,
    finished_at: `finished_at - n * interval '15 minutes'`,
  });
  await pool.query(
    `insert into billhook.drift (run, subscription, account, stored, found)
     select $1, ${id()}, ${account}, 'unknown', 'active' from generate_series(1, $2) n`,
    [run, Math.ceil(rows / 10)],
  );
  await pool.query('vacuum analyze billhook.drift');
  await pool.query('checkpoint');
  say('  seeded');
  return { ...deployment, rows, endpoints, run };
}
