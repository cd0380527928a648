import type { Client } from '@temporalio/client';
import { defaultPayloadConverter, fromPayloadsAtIndex } from '@temporalio/common';
import { workflowIds, type Notification, type Provider } from '../../workflows/messages.js';
import { GRPC, isCode } from './busy.js';

/** Temporal holds each notification as a workflow's input, for as long as its retention. */
export async function* notificationsInTemporal(
  client: Client,
  provider: Provider,
  isWanted: (workflowId: string) => Promise<boolean>,
): AsyncGenerator<Notification> {
  const query = `WorkflowId STARTS_WITH "${workflowIds.notification({ provider, id: '' })}"`;
  for await (const { workflowId, runId } of client.workflow.list({ query })) {
    if (!(await isWanted(workflowId))) continue;
    try {
      const { events } = await client.workflow.getHandle(workflowId, runId).fetchHistory();
      const input = events?.[0]?.workflowExecutionStartedEventAttributes?.input?.payloads;
      yield fromPayloadsAtIndex<Notification>(defaultPayloadConverter, 0, input);
    } catch (error) {
      // The list lags behind a history that was deleted.
      if (!isCode(error, GRPC.notFound)) throw error;
    }
  }
}
