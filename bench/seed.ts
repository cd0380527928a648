/** A large store, made in SQL from copies of rows that billhook wrote, so that each is as large as a real one. */
import assert from 'node:assert/strict';
import pMap from 'p-map';
import type pg from 'pg';
import { startReceiver } from '../src/dev/fake-providers/receiver.js';
import { only } from '../src/store/rows.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, replyOf, type BillhookDeployment } from './billhook.js';
import { paying } from './customers.js';
import { untilCommitted } from './deployment.js';
import { importAndStartWorkflows } from './import.js';
import { postAll, untilCount } from './load.js';
import { say, type Rig } from './rig.js';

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

async function copy(pool: pg.Pool, table: string, count: number, changes: Record<string, string>): Promise<void> {
  const { fields, rowCount } = await pool.query(`select * from billhook.${table} limit 1`);
  assert.equal(rowCount, 1, `billhook wrote no row to ${table}.`);
  const columns = fields.map(({ name }) => name).filter((name) => name !== 'position');
  // The replica role turns off foreign key checks, so the tables can be filled in any order.
  await pool.query(
    `set local session_replication_role = replica;
     insert into billhook.${table} ("${columns.join('", "')}")
     select ${columns.map((name) => changes[name] ?? `"${name}"`).join(', ')}
     from (select * from billhook.${table} limit 1) original, generate_series(1, ${count}) n`,
  );
  await pool.query(`vacuum analyze billhook.${table}`);
}

/** Only accounts and their subscriptions. */
export async function seedAccounts(pool: pg.Pool, rows: number): Promise<void> {
  const { accounts = {}, subscriptions = {} } = changesOf(['', '']);
  await Promise.all([copy(pool, 'accounts', rows, accounts), copy(pool, 'subscriptions', rows, subscriptions)]);
}

/** One renewal, delivered to an endpoint, leaves a row in each table. Returns the endpoints. */
async function writeOriginals(rig: Rig, deployment: BillhookDeployment): Promise<Seeded['endpoints']> {
  const { simulator, env, due } = deployment;
  const receiver = await rig.supervisor.manage(startReceiver, ({ close }) => close());
  const processes = await Promise.all([deployment.startApi(), deployment.startIngress(), deployment.startWorker()]);
  const [api, ingress] = processes;
  const add = async (event: string): Promise<{ id: string; secret: string }> =>
    replyOf(await api.ask('/v1/endpoints', { url: receiver.url, events: [event] }));
  const [common, rare] = [await add('subscription.renewed'), await add('subscription.paused')];
  receiver.secret = common.secret;

  for (const uuid of due) simulator.site.renew(uuid);
  const notifications = simulator.site.takeNotifications();
  await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, notifications);
  await untilCommitted(deployment, notifications.length);
  await untilCount('events received', 1, () => receiver.events.length);
  await Promise.all(processes.map(({ stop }) => stop()));
  return [common.id, rare.id];
}

export async function deploySeeded(rig: Rig, name: string, rows: number): Promise<Seeded> {
  const deployment = await deployBillhook(rig, name, PRODUCTION_RATE_LIMIT, paying(1));
  const { pool } = deployment;
  await importAndStartWorkflows(deployment);
  const endpoints = await writeOriginals(rig, deployment);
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
