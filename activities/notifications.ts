import { erase } from '../src/jobs/erase.js';
import { resolveNotification } from '../src/providers/resolve.js';
import { startJob } from '../src/temporal/jobs.js';
import { keepForRestore } from '../src/temporal/kept-for-restore.js';
import { signalSubscription } from '../src/temporal/start.js';
import {
  workflowIds,
  type InternalSignalInput,
  type Notification,
  type SignalName,
  type SubscriptionRef,
} from '../workflows/messages.js';
import type { ActivityDeps } from './deps.js';

export interface Routed {
  account: string | null;
  invoice: string | null;
  subscriptions: SubscriptionRef[];
  failure: string | null;
}

/** How far the clocks of a Temporal cluster's hosts may differ. */
const CLOCK_SKEW_MS = 500;

/**
 * `waitedMs` is how long the notification has been in Temporal. Passing a duration avoids comparing two hosts' clocks.
 * `workflowId` is this run's id, which differs from the notification's own id when it is routed again.
 */
export async function route(
  deps: ActivityDeps,
  notification: Notification,
  waitedMs = 0,
  workflowId = workflowIds.notification(notification),
): Promise<Routed> {
  const { provider } = notification;
  const { toFetch, erasure, isLate, ...resolution } = await resolveNotification(deps, notification, {
    waitedMs: Math.max(0, waitedMs - CLOCK_SKEW_MS),
    workflowId,
  });
  if (erasure && isLate) await keepForRestore(deps.client, 'late', workflowId, { erasure, workflowId });
  if (erasure) await startJob(deps.client, erase, erasure);

  return {
    account: resolution.account && deps.sealer.label(resolution.account),
    invoice: resolution.invoice ?? null,
    subscriptions: toFetch.map((subscription) => ({ provider, id: subscription })),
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
