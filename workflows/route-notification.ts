import { workflowInfo } from '@temporalio/workflow';
import { showNotification } from './display.js';
import { failed } from './failures.js';
import { workflowIds, type Notification, type SignalName } from './messages.js';
import { route, signalSubscriptions, startDeliveriesOf } from './proxies.js';

/**
 * Each notification has its own workflow, named after the provider's event id. Returns the workflow ids of the
 * subscriptions that were signalled.
 */
export async function routeNotification(notification: Notification): Promise<string[]> {
  const { type } = notification;
  // Not `runStartTime`, which is when a worker first took the run.
  const { startTime, workflowId } = workflowInfo();
  const routed = await route(type, notification, Date.now() - startTime.getTime(), workflowId);
  const title = routed.invoice ? `${type}, invoice ${routed.invoice}` : type;
  showNotification(title, routed);

  if (routed.subscriptions.length > 0) {
    const signal = signalFor(type);
    await signalSubscriptions(`${signal}: ${title}`, routed.subscriptions, signal, {
      notification: workflowIds.notification(notification),
      title,
    });
  }
  await startDeliveriesOf(routed);

  // A failed workflow stands out in the Web UI, and frees its id for a replay or for the provider's resend.
  if (routed.failure) throw failed('notification_failed', routed.failure);
  return routed.subscriptions.map(workflowIds.subscription);
}

/** The name is for people reading a history. Every signal leads to the same fetch. */
function signalFor(type: string): SignalName {
  if (/^(external_)?subscription\.renewed$/.test(type)) return 'renew';
  if (/^(external_)?subscription\.(canceled|expired|ended)$/.test(type)) return 'cancel';
  return /^(payment|billing_record|dunning_event|(\w+_)?invoice)\./.test(type) ? 'payment' : 'refresh';
}
