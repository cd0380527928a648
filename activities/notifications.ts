import { recordNotification } from '../src/store/notifications.js';
import { claimSignedRequest } from '../src/store/repeats.js';
import { saveResolution } from '../src/store/routing.js';
import { startErasure } from '../src/temporal/jobs.js';
import { signalSubscription } from '../src/temporal/start.js';
import { workflowIds } from '../workflows/messages.js';
import type { InternalSignalInput, Notification, SignalName, SubscriptionRef } from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

export interface Routed {
  account: string | null;
  invoice: string | null;
  subscriptions: SubscriptionRef[];
  pendingDeliveries: string[];
  failure: string | null;
}

/** How far the clocks of a Temporal cluster's hosts may differ. */
const CLOCK_SKEW_MS = 500;

/**
 * `waitedMs` is how long it has been in Temporal: a length of time, so that no two parts' clocks are compared. Safe to
 * repeat, even once Temporal has forgotten the first time: the recorded row is forwarded only once. `workflowId` is
 * that of the history which holds the notification, where a further run has another id than the notification.
 */
export async function route(
  deps: ActivityDeps,
  notification: Notification,
  waitedMs = 0,
  workflowId?: string,
): Promise<Routed> {
  const { provider } = notification;
  const id = workflowIds.notification(notification);

  // First, so that it shows as pending work while the provider is down.
  await recordNotification(deps.db, id, notification, Math.max(0, waitedMs - CLOCK_SKEW_MS));
  const resolution = await deps.providers[provider].lookUp(await claimSignedRequest(deps.db, id, notification));
  const { toFetch, pendingDeliveries, erasure } = await saveResolution(deps, id, resolution, workflowId);
  if (erasure) await startErasure(deps.client, erasure);

  return {
    account: resolution.account && deps.sealer.label(resolution.account),
    invoice: resolution.invoice ?? null,
    subscriptions: toFetch.map((subscription) => ({ provider, id: subscription })),
    pendingDeliveries,
    failure: resolution.failure ?? null,
  };
}

export async function signalSubscriptions(
  { client }: ActivityDeps,
  refs: SubscriptionRef[],
  name: SignalName,
  input: InternalSignalInput,
): Promise<void> {
  await Promise.all(refs.map((ref) => signalSubscription(client, ref, name, input)));
}
