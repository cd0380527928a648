import { TASK_QUEUE, workflowIds } from '../../workflows/messages.js';
import type { Customers } from '../customers.js';
import { assertStoreMatchesSite, prepareGround, type Deployment } from '../deployment.js';
import { untilIdle } from '../executions.js';
import { inLanes } from '../load.js';
import { say, type Rig } from '../rig.js';
import { startScript } from '../script.js';
import { SENDERS } from '../surge.js';
import { SCHEMA } from './activities.js';

const NEVER_REACHED = 1_000_000;

/** Leaves every subscription stored, its workflow idle, and no worker running. */
export async function deployBaseline(rig: Rig, customers: Customers): Promise<Deployment> {
  const ground = await prepareGround(rig, 'baseline', NEVER_REACHED, customers);
  const { client, pool, env, due } = ground;
  await pool.query(SCHEMA);
  const deployment: Deployment = {
    ...ground,
    schema: 'baseline',
    startIngress: () => rig.owner.run("The baseline's ingress", () => startScript('baseline/ingress.ts', env)),
    startWorker: () => rig.owner.run("The baseline's worker", () => startScript('baseline/worker.ts', env)),
  };

  say(`Starting ${due.length} subscriptions in the baseline`);
  const worker = await deployment.startWorker();
  await inLanes(due, SENDERS, (id) =>
    client.workflow.start('subscriptionLifecycle', {
      workflowId: workflowIds.subscription({ provider: 'recurly', id }),
      taskQueue: TASK_QUEUE,
      args: [id],
    }),
  );
  await untilIdle(client, due);
  await assertStoreMatchesSite(deployment);
  await worker.stop();
  return deployment;
}
