/** The one way to start or signal each workflow from outside one, so that ids, policies and summaries agree. */
import type { Client } from '@temporalio/client';
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import { asText } from '../workflows/markdown.js';
import { searchAttributes, signals, TASK_QUEUE, workflowIds } from '../workflows/messages.js';
import type { Notification, Prompt, SignalInput, SignalName, SubscriptionRef } from '../workflows/messages.js';
import { providerNames } from './rules/model.js';

/**
 * Starts `routeNotification`, unless it is running or has succeeded under that id. `again` names a further run for a
 * notification that has had one: routing is idempotent, so that run forwards nothing and only makes subscriptions look.
 */
export async function startRouting(
  client: Client,
  notification: Notification,
  again?: string,
): Promise<'accepted' | 'duplicate'> {
  const account = notification.provider === 'recurly' ? notification.account : undefined;
  try {
    await client.workflow.start('routeNotification', {
      workflowId: workflowIds.notification(notification) + (again ? `:${again}` : ''),
      taskQueue: TASK_QUEUE,
      args: [notification],
      workflowIdConflictPolicy: 'FAIL',
      workflowIdReusePolicy: 'ALLOW_DUPLICATE_FAILED_ONLY',
      staticSummary: `${providerNames[notification.provider]}: ${asText(notification.type)}`,
      typedSearchAttributes: [
        { key: searchAttributes.type, value: notification.type },
        ...(account ? [{ key: searchAttributes.account, value: account.label }] : []),
      ],
    });
    return 'accepted';
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return 'duplicate';
    throw error;
  }
}

/** Signal-with-start, so that it reaches a subscription whose workflow has finished, or never began. */
export async function signalSubscription(
  client: Client,
  ref: SubscriptionRef,
  name: SignalName,
  input: SignalInput | Prompt,
): Promise<void> {
  await client.workflow.signalWithStart('subscriptionLifecycle', {
    ...lifecycleOptions(ref),
    args: [ref],
    signal: signals[name],
    signalArgs: [input],
  });
}

function lifecycleOptions(ref: SubscriptionRef): { workflowId: string; taskQueue: string; staticSummary: string } {
  return {
    workflowId: workflowIds.subscription(ref),
    taskQueue: TASK_QUEUE,
    staticSummary: `${providerNames[ref.provider]} subscription ${asText(ref.id)}`,
  };
}
