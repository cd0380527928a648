/** Finding and deleting the histories of an erased account. */
import type { Client, WorkflowExecutionInfo } from '@temporalio/client';
import { searchAttributes, workflowIds, type Provider } from '../../workflows/messages.js';
import { GRPC, ignoreCode } from './busy.js';

const IDS_IN_A_QUERY = 100;

/** billhook's ids and labels never hold a quote or a backslash, so they need no escaping. */
const among = (values: string[]): string => `IN ("${values.join('", "')}")`;

/**
 * Finds every run of the workflows `ids`, and every finished run, refresh and timer that is tagged with the account.
 * Any other tagged run belongs to a new record of the account, or to a notification that has yet to be routed. If a
 * timer belongs to a new record, a reconcile sets it again.
 */
export async function findHistories(
  client: Client,
  provider: Provider,
  labels: string[],
  ids: string[],
): Promise<WorkflowExecutionInfo[]> {
  const finished = `WorkflowId STARTS_WITH "${provider}:" AND (ExecutionStatus != "Running" OR WorkflowType IN ("reconcileAccount", "holdOverride"))`;
  // Up to 0.2.0 each delivery had a workflow that was tagged with its account. Temporal may still have those.
  const queries = [
    `${searchAttributes.account.name} ${among(labels)} AND ((${finished}) OR WorkflowType = "deliverEvent")`,
  ];
  for (let start = 0; start < ids.length; start += IDS_IN_A_QUERY) {
    const some = ids.slice(start, start + IDS_IN_A_QUERY);
    // A further run of a notification has a suffix to its id, and has no tag if its account was not known yet.
    const furtherRuns = some
      .filter((id) => id.startsWith(workflowIds.notification({ provider, id: '' })))
      .map((id) => `WorkflowId STARTS_WITH "${id}:"`);
    queries.push([`WorkflowId ${among(some)}`, ...furtherRuns].join(' OR '));
  }

  const runs = new Map<string, WorkflowExecutionInfo>();
  for (const query of queries) for await (const run of client.workflow.list({ query })) runs.set(run.runId, run);
  return [...runs.values()];
}

/** Terminates the run if it is running. Temporal deletes the history a little later. `runId` defaults to the latest run. */
export async function deleteHistory(
  client: Client,
  { workflowId, runId }: { workflowId: string; runId?: string },
): Promise<void> {
  await client.workflowService
    .deleteWorkflowExecution({ namespace: client.options.namespace, workflowExecution: { workflowId, runId } })
    .catch(ignoreCode(GRPC.notFound));
}
