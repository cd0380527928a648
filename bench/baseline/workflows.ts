/**
 * billhook's architecture as a textbook would build it: each step a regular activity, a fetch for each signal, and the
 * timer restarted each turn. It keeps no search attributes, events or budget, which is all in its favour.
 */
import {
  condition,
  continueAsNew,
  defineSignal,
  proxyActivities,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { Activities, Notification } from './activities.js';

const { route, signalSubscription, fetchSnapshot, commit } = proxyActivities<Activities>({
  // An overloaded server sometimes loses a task. That should cost the baseline no more than a workflow task's 10 s.
  startToCloseTimeout: '10 seconds',
});

const MARGIN_MS = 120_000;

export async function routeNotification(notification: Notification): Promise<void> {
  for (const uuid of await route(notification)) await signalSubscription(uuid, notification.id);
}

/** `queue` holds the ids of the notifications that the workflow has yet to handle. */
export async function subscriptionLifecycle(uuid: string, queue: string[] = []): Promise<void> {
  setHandler(defineSignal<[string]>('notified'), (notification) => void queue.push(notification));

  for (;;) {
    const notification = queue.shift();
    const snapshot = await fetchSnapshot(uuid);
    await commit(snapshot, notification);

    const { status, periodEndsAt } = snapshot.subscription;
    if (status === 'expired' && queue.length === 0) return;
    await condition(() => queue.length > 0, Math.max(Date.parse(periodEndsAt) - Date.now(), 0) + MARGIN_MS);
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof subscriptionLifecycle>(uuid, queue);
  }
}
