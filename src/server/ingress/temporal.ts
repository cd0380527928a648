/** The ingress's calls to Temporal, each answered by a deadline. */
import { randomUUID } from 'node:crypto';
import type { Client } from '@temporalio/client';
import { callWithin } from '../../temporal/busy.js';
import { startRouting } from '../../temporal/start.js';
import { pingTemporal } from '../../temporal/wait.js';
import type { ProcessDeps } from '../config/process.js';
import type { Admitted } from '../../providers/verify/gate.js';
import { WebhookRefusal } from '../../providers/verify/refusal.js';

/** Returns only once Temporal holds the notification. */
export async function startNotificationWorkflow(
  client: Client,
  { notification, hasEventId }: Admitted,
  deadline: number,
): Promise<'accepted' | 'duplicate'> {
  const start = (again?: string): Promise<'accepted' | 'duplicate'> =>
    askTemporal(client, deadline, () => startRouting(client, notification, again));
  if ((await start()) === 'accepted') return 'accepted';

  if (!hasEventId) {
    // This may be a second change that reads the same as the first, so its subscriptions must be fetched again.
    await start(`repeat-${randomUUID()}`);
  } else if (notification.signed) {
    // A retry has a new signature. The store must record it, or the same request could pass for new under another id. A
    // failure here is ignored, since a refusal would only bring another retry with another signature.
    await start(`signed-${notification.signed.at}`).catch(() => undefined);
  }
  return 'duplicate';
}

export async function askTemporal<Result>(
  client: Client,
  deadline: number,
  ask: () => Promise<Result>,
): Promise<Result> {
  try {
    return await callWithin(client, deadline - Date.now(), ask);
  } catch (error) {
    throw temporalUnavailable(error);
  }
}

export function temporalUnavailable(origin?: unknown): WebhookRefusal {
  return new WebhookRefusal(
    'temporal_unavailable',
    'Temporal is unavailable. Try again; if it lasts, check TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE.',
    origin,
  );
}

/** The ingress is ready when it can hand a notification to Temporal. */
export async function checkIngressReady({ client, state }: Pick<ProcessDeps, 'client' | 'state'>): Promise<void> {
  if (!state.checked) throw temporalUnavailable();
  await pingTemporal(client);
}
