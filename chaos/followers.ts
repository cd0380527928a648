/** An endpoint that is a workflow: its worker, and what its runs hold at the end. */
import { fileURLToPath } from 'node:url';
import type { Client } from '@temporalio/client';
import { defaultPayloadConverter, fromPayloadsAtIndex } from '@temporalio/common';
import type { WorkflowSignal } from '../src/billing/events.js';
import { bundleExample, startExampleWorker, TASK_QUEUE } from '../src/dev/demo/example-worker.js';
import { until } from '../src/dev/fake-providers/until.js';
import { createLogger } from '../src/runtime/telemetry.js';
import { installRuntime } from '../src/temporal/runtime.js';
import { clientFor } from '../src/temporal/user-workflows.js';
import type { Cluster } from './cluster.js';
import type { Answer, FollowerRun } from './observations.js';

/** The server makes it, also after it has lost its data. */
const NAMESPACE = 'default';

/** Returns the way to stop its worker. */
export async function startFollowers(cluster: Cluster): Promise<() => Promise<void>> {
  const body = { workflow: { type: 'followDebt', taskQueue: TASK_QUEUE }, events: ['subscription.past_due'] };
  await cluster.api().call('POST', '/endpoints', { body });
  installRuntime(createLogger('silent'));
  const bundle = await bundleExample(fileURLToPath(new URL('workflows.ts', import.meta.url)));
  return startExampleWorker({ address: cluster.temporalAddress }, NAMESPACE, {}, bundle);
}

export async function readFollowers(billhook: Client): Promise<FollowerRun[]> {
  const { workflow } = clientFor(billhook, NAMESPACE);
  const runs: FollowerRun[] = [];
  for await (const { workflowId, runId } of workflow.list()) {
    const handle = workflow.getHandle(workflowId, runId);
    const { status } = await until(`${workflowId} is idle`, async () => {
      const description = await handle.describe();
      return !description.raw.pendingWorkflowTask && description;
    });
    const { events } = await handle.fetchHistory();
    const first = events?.find((each) => each.workflowExecutionSignaledEventAttributes);
    const payloads = first?.workflowExecutionSignaledEventAttributes?.input?.payloads;
    const { event, access } = fromPayloadsAtIndex<WorkflowSignal>(defaultPayloadConverter, 0, payloads);
    const document = status.name === 'RUNNING' ? await handle.query<Answer>('document') : null;
    runs.push({ account: access.account, startedBy: event.id, document });
  }
  return runs;
}
