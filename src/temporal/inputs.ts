import type { Client } from '@temporalio/client';
import { defaultPayloadConverter, fromPayloadsAtIndex } from '@temporalio/common';
import { workflowIds, type Notification, type Provider } from '../../workflows/messages.js';
import { GRPC, ignoreCode } from './busy.js';

/** The first argument of each workflow that the query lists, oldest first. Temporal lists the newest first. */
export async function* inputsOf(
  client: Client,
  query: string,
  isWanted: (workflowId: string) => Promise<boolean> = () => Promise.resolve(true),
): AsyncGenerator<{ type: string; workflowId: string; input: unknown }> {
  const runs = [];
  for await (const { workflowId, runId, type, startTime } of client.workflow.list({ query }))
    if (await isWanted(workflowId)) runs.push({ workflowId, runId, type, startedAt: startTime.getTime() });

  for (const { workflowId, runId, type } of runs.reverse().sort((a, b) => a.startedAt - b.startedAt)) {
    // The list lags behind a history that was deleted.
    const history = await client.workflow.getHandle(workflowId, runId).fetchHistory().catch(ignoreCode(GRPC.notFound));
    const payloads = history?.events?.[0]?.workflowExecutionStartedEventAttributes?.input?.payloads;
    if (history) yield { type, workflowId, input: fromPayloadsAtIndex(defaultPayloadConverter, 0, payloads) };
  }
}

/**
 * Temporal holds each notification as a workflow's input until the retention ends. The notifications are yielded in the
 * order received, because the order tells a signed request from its repeats.
 */
export async function* notificationsInTemporal(
  client: Client,
  provider: Provider,
  isWanted: (workflowId: string) => Promise<boolean>,
): AsyncGenerator<Notification> {
  const query = `WorkflowId STARTS_WITH "${workflowIds.notification({ provider, id: '' })}"`;
  for await (const { input } of inputsOf(client, query, isWanted)) yield input as Notification;
}
