/** Starts and signals every workflow except jobs, so that ids, policies and summaries agree. */
import { randomUUID } from 'node:crypto';
import { WorkflowNotFoundError, type Client } from '@temporalio/client';
import { WorkflowExecutionAlreadyStartedError, type SearchAttributePair } from '@temporalio/common';
import { asText } from '../../workflows/markdown.js';
import { recheckSignal, searchAttributes, signals, wakeSignal, workflowIds } from '../../workflows/messages.js';
import { RECONCILE_SCHEDULE, TASK_QUEUE } from '../../workflows/messages.js';
import type { Carried, InternalSignalInput, ReconcileRequest } from '../../workflows/messages.js';
import type { Notification, SignalInput, SignalName } from '../billing/causes.js';
import { providerNames, type AccountRef, type SubscriptionRef } from '../billing/model.js';
import { ignore } from '../runtime/failure.js';

/** The order in which a backlog leaves the task queue. Subscriptions' own workflows have the default, 3. */
export const SOMEONE_IS_WAITING = { priorityKey: 1 };

/** Notifications that can give an account access go first. A paid invoice can do that if it was a debt. */
export function priorityOf({ type, paidAtOnce }: Notification): number {
  if (/^subscription\.(created|reactivated|resumed|updated)$/.test(type)) return 2;
  if (/^external_subscription\.(created|resubscribed|recovered|upgraded|plan_changed)$/.test(type)) return 2;
  return /^(charge_invoice\.paid|invoice\.closed|billing_record\.paid)$/.test(type) && !paidAtOnce ? 4 : 5;
}

/**
 * Starts `routeNotification`, unless it is running or has succeeded under that id. `again` is a suffix for the id of a
 * further run. Routing is idempotent, so a further run forwards nothing and only makes subscriptions fetch.
 */
export async function startRouting(
  client: Client,
  notification: Notification,
  again?: string,
): Promise<'accepted' | 'duplicate'> {
  try {
    await client.workflow.start('routeNotification', {
      workflowId: workflowIds.notification(notification) + (again ? `:${again}` : ''),
      taskQueue: TASK_QUEUE,
      args: [notification],
      priority: { priorityKey: priorityOf(notification) },
      workflowIdConflictPolicy: 'FAIL',
      workflowIdReusePolicy: 'ALLOW_DUPLICATE_FAILED_ONLY',
      staticSummary: `${providerNames[notification.provider]}: ${asText(notification.type)}`,
      typedSearchAttributes: findableBy(notification.type, notification.account?.label),
    });
    return 'accepted';
  } catch (error) {
    if (error instanceof WorkflowExecutionAlreadyStartedError) return 'duplicate';
    throw error;
  }
}

/** Uses signal-with-start, so that the signal reaches a subscription whose workflow has finished or never began. */
export async function signalSubscription(
  client: Client,
  ref: SubscriptionRef,
  name: SignalName,
  input: SignalInput | InternalSignalInput,
): Promise<void> {
  await client.workflow.signalWithStart('subscriptionLifecycle', {
    ...lifecycleOptions(ref),
    args: [ref],
    signal: signals[name],
    signalArgs: [input],
  });
}

/** Starts a subscription's workflow with its timer set and nothing to fetch. A running workflow is left alone. */
export async function startLifecycle(client: Client, ref: SubscriptionRef, carried: Carried): Promise<void> {
  await client.workflow.start('subscriptionLifecycle', {
    ...lifecycleOptions(ref),
    args: [ref, carried],
    workflowIdConflictPolicy: 'USE_EXISTING',
  });
}

function lifecycleOptions(ref: SubscriptionRef): { workflowId: string; taskQueue: string; staticSummary: string } {
  return {
    workflowId: workflowIds.subscription(ref),
    taskQueue: TASK_QUEUE,
    staticSummary: `${providerNames[ref.provider]} subscription ${asText(ref.id)}`,
  };
}

export async function wakeEndpointQueue(client: Client, endpoint: string): Promise<void> {
  await client.workflow.signalWithStart('endpointQueue', {
    workflowId: workflowIds.endpoint(endpoint),
    taskQueue: TASK_QUEUE,
    args: [endpoint],
    signal: wakeSignal,
    // One task serves all of the endpoint's events, so it does not wait behind a backlog.
    priority: SOMEONE_IS_WAITING,
    staticSummary: `Events to ${asText(endpoint)}`,
  });
}

function findableBy(type: string, account: string | null | undefined): SearchAttributePair[] {
  return [
    { key: searchAttributes.type, value: type },
    ...(account ? [{ key: searchAttributes.account, value: account }] : []),
  ];
}

/** Starts a reconcile outside the Schedule, and returns its workflow id. */
export async function startReconcile(client: Client, request: ReconcileRequest): Promise<string> {
  const workflowId = `${RECONCILE_SCHEDULE}-manual-${randomUUID()}`;
  await client.workflow.start('reconcile', {
    workflowId,
    taskQueue: TASK_QUEUE,
    args: [{ ...request, manual: true }],
    staticSummary: request.reimport
      ? 'Import from Recurly again'
      : `Compare with Recurly, on request${request.dryRun ? ' (dry run)' : ''}`,
  });
  return workflowId;
}

/** Has the account's workflow read its next end from the store, and wait for that. */
export async function recheckOverride(
  client: Client,
  account: AccountRef,
  workflowIdConflictPolicy: 'USE_EXISTING' | 'TERMINATE_EXISTING' = 'USE_EXISTING',
): Promise<void> {
  await client.workflow.signalWithStart('holdOverride', {
    workflowId: workflowIds.override(account),
    taskQueue: TASK_QUEUE,
    args: [account],
    priority: SOMEONE_IS_WAITING,
    staticSummary: `The next end of an override or a custom feature of ${asText(account.label)}`,
    typedSearchAttributes: findableBy('override', account.label),
    workflowIdConflictPolicy,
    signal: recheckSignal,
  });
}

/**
 * Returns once the provider has been asked about the account, after this call began. Calls from all processes share
 * runs. A run that is under way may have asked too early, so callers wait for it to end and then share the next run.
 */
export async function refreshAccount(client: Client, account: AccountRef, timeoutMs: number): Promise<void> {
  const options = {
    workflowId: workflowIds.refresh(account),
    taskQueue: TASK_QUEUE,
    args: [account],
    workflowExecutionTimeout: timeoutMs,
    priority: SOMEONE_IS_WAITING,
    staticSummary: `Ask ${providerNames[account.provider]} about ${asText(account.label)}`,
    typedSearchAttributes: findableBy('refresh', account.label),
  };
  try {
    await client.workflow.execute('reconcileAccount', options);
  } catch (error) {
    if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    await client.workflow
      .getHandle(options.workflowId)
      .result()
      .catch(() => undefined);
    await client.workflow.execute('reconcileAccount', { ...options, workflowIdConflictPolicy: 'USE_EXISTING' });
  }
}

/** Does nothing if the workflow has ended already, or never began. */
export async function terminate(client: Client, workflowId: string, reason: string): Promise<void> {
  await client.workflow.getHandle(workflowId).terminate(reason).catch(ignore(WorkflowNotFoundError));
}
