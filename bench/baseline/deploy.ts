import pMap from 'p-map';
import { TASK_QUEUE, workflowIds } from '../../workflows/messages.js';
import type { Customers } from '../customers.js';
import { assertStoreMatchesSite, prepareEnvironment, type Deployment } from '../deployment.js';
import { toEndpoint, type Endpoint } from '../endpoint.js';
import { untilIdle } from '../executions.js';
import { SENDERS } from '../load.js';
import type { Receiver } from '../receiver.js';
import { say, type Rig } from '../rig.js';
import { startScript } from '../script.js';
import { SCHEMA } from './activities.js';

const NEVER_REACHED = 1_000_000;

/** Leaves every subscription stored, its workflow idle, and no worker running. */
export async function deployBaseline(rig: Rig, customers: Customers): Promise<Deployment> {
  const environment = await prepareEnvironment(rig, 'baseline', NEVER_REACHED, customers);
  const { client, pool, env, due } = environment;
  await pool.query(SCHEMA);
  const deployment: Deployment = {
    ...environment,
    schema: 'baseline',
    startIngress: () => rig.supervisor.run("The baseline's ingress", () => startScript('baseline/ingress.ts', env)),
    startWorker: () => rig.supervisor.run("The baseline's worker", () => startScript('baseline/worker.ts', env)),
  };

  say(`Starting ${due.length} subscriptions in the baseline`);
  const worker = await deployment.startWorker();
  await pMap(
    due,
    (id) =>
      client.workflow.start('subscriptionLifecycle', {
        workflowId: workflowIds.subscription({ provider: 'recurly', id }),
        taskQueue: TASK_QUEUE,
        args: [id],
      }),
    { concurrency: SENDERS },
  );
  await untilIdle(client, due);
  await assertStoreMatchesSite(deployment);
  await worker.stop();
  return deployment;
}

/** The endpoint takes every event. */
export async function addBaselineEndpoint(deployment: Deployment, receiver: Receiver): Promise<Endpoint> {
  const [id, inbox] = ['ep_baseline', receiver.newInbox()];
  const { url, secret } = await inbox.expect();
  await deployment.pool.query('insert into baseline.endpoints values ($1, $2, $3)', [id, url, secret]);
  return toEndpoint(deployment, id, inbox);
}
