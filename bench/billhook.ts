/** billhook as it ships: built, a process for each role, default settings, no endpoint. */
import assert from 'node:assert/strict';
import { startBillhook, type Billhook } from '../chaos/process.js';
import type { Role } from '../src/config/roles.js';
import { randomSecrets } from '../src/config/secrets.js';
import { until } from '../src/simulator/until.js';
import { RECONCILE_SCHEDULE } from '../workflows/messages.js';
import type { Customers } from './customers.js';
import { assertStoreMatchesSite, prepareEnvironment, type Deployment } from './deployment.js';
import { TIMEOUT_MS, untilIdle } from './executions.js';
import type { Process } from './supervisor.js';
import { say, type Rig } from './rig.js';

/** Recurly's API rate limit for a production site: requests in five minutes. */
export const PRODUCTION_RATE_LIMIT = 5000;

export interface BillhookDeployment extends Deployment {
  startApi: () => Promise<Process & { url: string; token: string }>;
}

export interface Imported extends BillhookDeployment {
  imported: { subscriptions: number; requests: number; seconds: number };
}

export async function deployBillhook(
  rig: Rig,
  name: string,
  allowance: number,
  customers: Customers,
): Promise<BillhookDeployment> {
  const environment = await prepareEnvironment(rig, name, allowance, customers);
  const env = { ...environment.env, ...randomSecrets(), PORT: '0', BILLHOOK_API_PORT: '0' };
  const start = (role: Role): Promise<Billhook> =>
    rig.supervisor.run(`billhook's ${role}`, () => startBillhook([role], env));

  return {
    ...environment,
    schema: 'billhook',
    startWorker: () => start('worker'),
    async startIngress() {
      const ingress = await start('ingress');
      return { ...ingress, url: String(ingress.ready.webhookUrl) };
    },
    async startApi() {
      const api = await start('api');
      return { ...api, url: String(api.ready.apiUrl), token: env.BILLHOOK_READ_TOKEN };
    },
  };
}

/** Leaves every subscription stored, its workflow idle, the reconcile Schedule paused, and no worker running. */
export async function runImport(deployment: BillhookDeployment): Promise<Imported> {
  const { client, pool, simulator } = deployment;
  const subscriptions = simulator.site.accountCodes().length;
  say(`Importing ${subscriptions} subscriptions`);
  const worker = await deployment.startWorker();
  const began = performance.now();

  const states = async (): Promise<string[]> =>
    (await pool.query<{ state: string }>('select state from billhook.reconciles')).rows.map(({ state }) => state);
  await until('the import has begun', async () => (await states()).length > 0);
  await client.schedule.getHandle(RECONCILE_SCHEDULE).pause('A quarter-hourly run would land in a measurement');
  await until('the import has ended', async () => !(await states()).includes('running'), TIMEOUT_MS);
  const imported = { subscriptions, requests: simulator.requests.length, seconds: (performance.now() - began) / 1000 };

  assert.deepEqual(await states(), ['succeeded']);
  await assertStoreMatchesSite(deployment);
  const live = await pool.query<{ id: string }>(`select id from billhook.subscriptions where status <> 'expired'`);
  await untilIdle(
    client,
    live.rows.map(({ id }) => id),
  );
  await worker.stop();
  return { ...deployment, imported };
}
