/**
 * billhook's architecture as a textbook would build it: each step a regular activity, a fetch for each signal, the
 * timer restarted each turn, and a workflow for each delivery. The baseline keeps no search attributes or budget, and
 * seals nothing, which is all in its favor.
 */
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/common';
import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  setHandler,
  startChild,
  workflowInfo,
} from '@temporalio/workflow';
import type { Activities, Notification } from './activities.js';

const { route, signalSubscription, fetchSnapshot, commit, deliver } = proxyActivities<Activities>({
  // An overloaded server sometimes loses a task. That should cost the baseline no more than a workflow task's 10 s.
  startToCloseTimeout: '10 seconds',
});

const MARGIN_MS = 120_000;

export async function routeNotification(notification: Notification): Promise<void> {
  const { uuids, events } = await route(notification);
  for (const uuid of uuids) await signalSubscription(uuid, notification.id);
  await startDeliveries(events);
}

export async function deliverEvent(event: string): Promise<void> {
  await deliver(event);
}

/** Each delivery is a child workflow, which costs Temporal less than an activity that starts a workflow. */
async function startDeliveries(events: string[]): Promise<void> {
  for (const event of events) {
    await startChild(deliverEvent, { workflowId: event, args: [event], parentClosePolicy: 'ABANDON' }).catch(
      (error: unknown) => {
        if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
      },
    );
  }
}

/** `queue` holds the ids of the notifications that the workflow has yet to handle. */
export async function subscriptionLifecycle(uuid: string, queue: string[] = []): Promise<void> {
  setHandler(defineSignal<[string]>('notified'), (notification) => void queue.push(notification));

  for (;;) {
    const notification = queue.shift();
    const snapshot = await fetchSnapshot(uuid);
    await startDeliveries(await commit(snapshot, notification));

    const { status, periodEndsAt } = snapshot.subscription;
    if (status === 'expired' && queue.length === 0) return;
    await condition(() => queue.length > 0, Math.max(Date.parse(periodEndsAt) - Date.now(), 0) + MARGIN_MS);
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof subscriptionLifecycle>(uuid, queue);
  }
}
