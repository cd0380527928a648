/** The parts that billhook and the baseline both have: a site, a namespace, a database, and two kinds of process. */
import assert from 'node:assert/strict';
import type pg from 'pg';
import { settingsFor, type Process, type ProcessSettings } from '../chaos/process.js';
import { only } from '../src/store/rows.js';
import { isoTime } from '../src/dev/fake-providers/recurly/records.js';
import { startRecurlySimulator, type RecurlySimulator } from '../src/dev/fake-providers/recurly/simulator.js';
import type { Customers } from './customers.js';
import { untilCount } from './load.js';
import type { Rig, Tenant } from './rig.js';

export interface Environment extends Tenant {
  simulator: RecurlySimulator;
  env: Tenant['env'] & ProcessSettings;
  /** The uuids of the subscriptions that are due to renew. */
  due: string[];
}

export interface Deployment extends Environment {
  startIngress: () => Promise<Process & { url: string }>;
  startWorker: () => Promise<Process>;
  /**
   * In both schemas, `subscriptions` has `id`, `account` and `subscription` (JSON), `notifications` has `state`, and
   * `deliveries` has `event`, `endpoint` and `state`.
   */
  schema: 'billhook' | 'baseline';
}

export async function prepareEnvironment(
  rig: Rig,
  name: string,
  allowance: number,
  customers: Customers,
): Promise<Environment> {
  const simulator = await rig.supervisor.manage(
    () => startRecurlySimulator({ allowance }),
    ({ close }) => close(),
  );
  const due = customers(simulator.site);
  simulator.site.takeNotifications();

  const tenant = await rig.addTenant(name);
  const env = { ...tenant.env, ...settingsFor(simulator) };
  return { ...tenant, env, simulator, due };
}

/** `from` is the rest of the query, such as a table and its `where`. */
export async function countRows(pool: pg.Pool, from: string, ...values: string[]): Promise<number> {
  return only((await pool.query<{ n: number }>(`select count(*)::int as n from ${from}`, values)).rows).n;
}

export async function countCommitted({ pool, schema }: Deployment): Promise<number> {
  const { rows } = await pool.query<{ done: number; failed: number }>(
    `select count(*) filter (where state = 'done')::int as done, count(*) filter (where state = 'failed')::int as failed
     from ${schema}.notifications`,
  );
  const { done, failed } = only(rows);
  assert.equal(failed, 0, `${failed} notifications were marked failed.`);
  return done;
}

export function untilCommitted(deployment: Deployment, total: number): Promise<void> {
  return untilCount('notifications committed', total, () => countCommitted(deployment));
}

/** Checks every subscription on the site, not only those that were meant to change. */
export async function assertStoreMatchesSite({ pool, schema, simulator: { site } }: Deployment): Promise<void> {
  const { rows } = await pool.query<{ id: string; account: string; subscription: Record<string, unknown> }>(
    `select id, account, subscription from ${schema}.subscriptions`,
  );
  const stored = new Map(rows.map((row) => [row.id, row]));

  for (const account of site.accountCodes()) {
    for (const truth of site.truth(account).subscriptions) {
      const row = stored.get(truth.id);
      const { status, access, plan, quantity, periodEndsAt } = row?.subscription ?? {};
      assert.deepEqual(
        { id: row?.id, account: row?.account, status, access, plan, quantity, periodEndsAt },
        { ...truth, account, periodEndsAt: isoTime(site.subscription(truth.id).periodEndsAt) },
      );
      stored.delete(truth.id);
    }
  }
  assert.deepEqual([...stored.keys()], [], 'The store holds subscriptions that the site does not');
}
