import { recordNotification } from '../src/store/notifications.js';
import { saveResolution } from '../src/store/routing.js';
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

/** Safe to repeat, even once Temporal has forgotten the first time: the recorded row is forwarded only once. */
export async function route(deps: ActivityDeps, notification: Notification): Promise<Routed> {
  const { provider } = notification;
  const id = workflowIds.notification(notification);

  // First, so that it shows as pending work while the provider is down.
  await recordNotification(deps.db, id, notification);
  const resolution = await deps.providers[provider].lookUp(notification);
  const pendingDeliveries = await saveResolution(deps, id, resolution);

  return {
    account: resolution.account && deps.sealer.label(resolution.account),
    invoice: resolution.invoice ?? null,
    subscriptions: resolution.subscriptions.map((subscription) => ({ provider, id: subscription })),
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
