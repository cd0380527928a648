/** Whether billhook has finished. It only reads, and does not check the answers. */
import type { Client } from '@temporalio/client';
import type { ApiClient } from '../src/api/client.js';
import { statusQuery } from '../workflows/messages.js';

const TIMEOUT_MS = 60_000;

/** What is still going on, or `undefined`. Work is looked for in the order in which it is handed on. */
export function unfinishedWork(client: Client, api: ApiClient, lastChangeAt: Date): Promise<string | undefined> {
  const count = async (query: string): Promise<number> => (await client.workflow.count(query)).count;
  const running = (type: string): string => `WorkflowType = "${type}" AND ExecutionStatus = "Running"`;

  async function inTheStore(): Promise<string | undefined> {
    const { notifications, deliveries } = (await api.call('GET', '/status')).pending;
    return notifications + deliveries > 0
      ? `${notifications} notifications and ${deliveries} deliveries are pending`
      : undefined;
  }

  async function inTemporal(): Promise<string | undefined> {
    const since = `StartTime > "${lastChangeAt.toISOString()}"`;
    if ((await count(`WorkflowType = "reconcile" AND ExecutionStatus = "Completed" AND ${since}`)) === 0)
      return 'no reconcile has run from start to end since the last change';

    const routing = await count(running('routeNotification'));
    if (routing > 0) return `${routing} notifications are being routed`;

    for await (const { workflowId } of client.workflow.list({ query: running('subscriptionLifecycle') })) {
      const { pending } = await client.workflow.getHandle(workflowId).query(statusQuery);
      if (pending > 0) return `${workflowId} has ${pending} signals to answer`;
    }
    return undefined;
  }

  // The store is asked first only because that is cheap.
  return client.connection.withDeadline(
    Date.now() + TIMEOUT_MS,
    async () => (await inTheStore()) ?? (await inTemporal()) ?? inTheStore(),
  );
}
