/** Whether billhook has finished. This code only reads, and does not check the answers. */
import type { Client } from '@temporalio/client';
import pMap from 'p-map';
import type { ApiClient } from '../src/server/api/client.js';
import { WORKFLOW_CHECK } from './terminations.js';

const TIMEOUT_MS = 60_000;

export async function runningWorkflows(client: Client, type: string): Promise<string[]> {
  const ids: string[] = [];
  const query = `WorkflowType = "${type}" AND ExecutionStatus = "Running"`;
  for await (const { workflowId } of client.workflow.list({ query })) ids.push(workflowId);
  return ids;
}

/** What is still going on, or `undefined`. Work is looked for in the order in which it is handed on. */
export function unfinishedWork(client: Client, api: ApiClient, lastChangeAt: Date): Promise<string | undefined> {
  const count = async (query: string): Promise<number> => (await client.workflow.count(query)).count;

  async function inTheStore(): Promise<string | undefined> {
    const { pending, import: imported, erasures, features } = await api.call('GET', '/status');
    const { notifications, deliveries } = pending;
    if (!imported.finishedAt) return 'the import has not finished';
    if (erasures.unfinished > 0) return `${erasures.unfinished} erasures have not finished`;
    if (features.announcing) return 'the features file is still being announced';
    return notifications + deliveries > 0
      ? `${notifications} notifications and ${deliveries} deliveries are pending`
      : undefined;
  }

  /** A signal that has not been answered shows as a task or an activity. A query would cost a replay. */
  async function isBusy(workflowId: string): Promise<boolean> {
    const { raw } = await client.workflow.getHandle(workflowId).describe();
    return Boolean(raw.pendingWorkflowTask ?? raw.pendingActivities?.length);
  }

  async function inTemporal(): Promise<string | undefined> {
    const since = `StartTime > "${lastChangeAt.toISOString()}"`;
    if ((await count(`WorkflowType = "reconcile" AND ExecutionStatus = "Completed" AND ${since}`)) === 0)
      return 'no reconcile has run from start to end since the last change';

    // The check follows the import, and the full comparison in a Temporal that has lost its data.
    if ((await count(`WorkflowId = "${WORKFLOW_CHECK}"`)) === 0) return 'the workflows have not been checked';

    const passing = await count('WorkflowType IN ("routeNotification", "runJob") AND ExecutionStatus = "Running"');
    if (passing > 0) return `${passing} workflows are routing a notification or running a job`;

    const lifecycles = await runningWorkflows(client, 'subscriptionLifecycle');
    const busy = await pMap(lifecycles, isBusy, { concurrency: 8 });
    return busy.includes(true) ? `${String(lifecycles[busy.indexOf(true)])} has work to do` : undefined;
  }

  // The store is asked first only because that is cheap.
  return client.connection.withDeadline(
    Date.now() + TIMEOUT_MS,
    async () => (await inTheStore()) ?? (await inTemporal()) ?? inTheStore(),
  );
}
