/** Finds which subscriptions have a running workflow. Temporal's lists lag, so acting on a stale result must be harmless. */
import type { Client } from '@temporalio/client';
import { PLAIN_ID, workflowIds, type Provider, type SubscriptionRef } from '../../workflows/messages.js';

const RUNNING = 'ExecutionStatus = "Running"';

export function withoutWorkflow<Ref extends SubscriptionRef>(client: Client, refs: Ref[]): Promise<Ref[]> {
  return withoutRun(client, refs, ` AND ${RUNNING}`);
}

/** The subscriptions for which Temporal has no run at all, running or finished. */
export function withoutHistory<Ref extends SubscriptionRef>(client: Client, refs: Ref[]): Promise<Ref[]> {
  return withoutRun(client, refs, '');
}

async function withoutRun<Ref extends SubscriptionRef>(client: Client, refs: Ref[], filter: string): Promise<Ref[]> {
  const byWorkflowId = new Map(
    refs.filter(({ id }) => PLAIN_ID.test(id)).map((ref) => [workflowIds.subscription(ref), ref]),
  );
  if (byWorkflowId.size === 0) return [];
  const query = `WorkflowId IN (${[...byWorkflowId.keys()].map((id) => `"${id}"`).join(', ')})${filter}`;
  for await (const { workflowId } of client.workflow.list({ query })) byWorkflowId.delete(workflowId);
  return [...byWorkflowId.values()];
}

/** The ids of the subscriptions whose workflow is running, a page at a time. */
export async function* runningSubscriptions(client: Client, provider: Provider): AsyncGenerator<string[]> {
  const prefix = workflowIds.subscription({ provider, id: '' });
  const page: string[] = [];
  for await (const { workflowId } of client.workflow.list({
    query: `WorkflowId STARTS_WITH "${prefix}" AND ${RUNNING}`,
  })) {
    if (page.push(workflowId.slice(prefix.length)) === 1000) yield page.splice(0);
  }
  yield page;
}
