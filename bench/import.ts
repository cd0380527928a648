/** The first import, and the start of the subscriptions' workflows that follows it. */
import assert from 'node:assert/strict';
import type { Process } from '../chaos/process.js';
import { until } from '../src/dev/fake-providers/until.js';
import { checkWorkflows } from '../src/jobs/check-workflows.js';
import { only } from '../src/store/rows.js';
import { RECONCILE_SCHEDULE, workflowIds } from '../workflows/messages.js';
import type { BillhookDeployment } from './billhook.js';
import { assertStoreMatchesSite } from './deployment.js';
import { totalOf, untilIdle, untilMatching } from './executions.js';
import { STALLED_MS, untilCount } from './load.js';
import { say } from './rig.js';
import { peakResidentMb } from './usage.js';

const RUNNING = 'ExecutionStatus = "Running"';
const IN_BACKGROUND = `${RUNNING} AND WorkflowType != "subscriptionLifecycle"`;

/** The cost of one step of an installation's first day. */
export interface Step {
  step: string;
  subscriptions: number;
  requests: number;
  seconds: number;
  transitions: number;
}

/** Returns the time at which the import finished, in epoch milliseconds. Leaves the reconcile Schedule paused. */
async function untilImported({ client, pool }: BillhookDeployment): Promise<number> {
  const readRun = async (): Promise<{ state: string; subscriptions: number } | undefined> =>
    (await pool.query<{ state: string; subscriptions: number }>('select * from billhook.reconciles')).rows[0];
  await until('the import has begun', readRun, STALLED_MS);
  await client.schedule.getHandle(RECONCILE_SCHEDULE).pause('A quarter-hourly run would land in a measurement');
  await untilCount('subscriptions imported', Infinity, async () => {
    const run = await readRun();
    return run?.state === 'running' ? run.subscriptions : Infinity;
  });
  assert.equal((await readRun())?.state, 'succeeded', 'The import failed.');
  const { rows } = await pool.query<{ imported_at: Date }>('select imported_at from billhook.installation');
  return only(rows).imported_at.getTime();
}

/** Leaves every subscription stored, and nothing running that would start their workflows. */
export async function importOnly(
  deployment: BillhookDeployment,
  meanwhile?: (imported: Promise<unknown>) => Promise<void>,
): Promise<Step & { workerPeakMb: number }> {
  const { client, simulator } = deployment;
  const subscriptions = simulator.site
    .accountCodes()
    .flatMap((code) => simulator.site.truth(code).subscriptions).length;
  say(`Importing ${subscriptions} subscriptions`);
  const requestsBefore = simulator.requests.length;
  const worker = await deployment.startWorker();
  const readyAt = Date.now();
  const imported = untilImported(deployment);
  const [finishedAt] = await Promise.all([imported, meanwhile?.(imported)]);
  const workerPeakMb = peakResidentMb(worker.pid);

  await untilMatching(client, `${RUNNING} AND WorkflowType = "reconcile"`, 0);
  await worker.stop();
  // The import has started this job, which would otherwise start every subscription's workflow during a measurement.
  const check = client.workflow.getHandle(workflowIds.job(checkWorkflows.name));
  if ((await check.describe()).status.name === 'RUNNING') await check.terminate();
  await assertStoreMatchesSite(deployment);

  // Requests about a single account come from access reads, not from the import.
  const requests = simulator.requests.slice(requestsBefore).filter(({ path }) => !path.startsWith('/accounts/'));
  return {
    step: meanwhile ? 'The import, under reads' : 'The import',
    subscriptions,
    requests: requests.length,
    seconds: (finishedAt - Math.min(readyAt, requests[0]?.at ?? readyAt)) / 1000,
    transitions: (await totalOf(client, 'WorkflowType = "reconcile"')).transitions,
    workerPeakMb,
  };
}

/** Every subscription on the site must be due. Leaves each one stored with its workflow idle, and the worker running. */
export async function importAndStartWorkflows(deployment: BillhookDeployment): Promise<Step & { worker: Process }> {
  const { client, simulator, due } = deployment;
  say(`Importing ${due.length} subscriptions, and starting their workflows`);
  const worker = await deployment.startWorker();
  const finishedAt = await untilImported(deployment);
  await untilMatching(client, `${RUNNING} AND WorkflowType = "subscriptionLifecycle"`, due.length);
  await untilMatching(client, IN_BACKGROUND, 0);
  const runs = await untilIdle(client, due);
  const seconds = (Date.now() - finishedAt) / 1000;
  await assertStoreMatchesSite(deployment);
  return {
    worker,
    step: 'Starting the workflows',
    subscriptions: due.length,
    requests: simulator.requests.filter(({ at }) => at > finishedAt).length,
    seconds,
    transitions: runs.reduce((sum, { transitions }) => sum + transitions, 0),
  };
}
