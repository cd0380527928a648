import { workflowIds } from '../workflows/messages.js';
import type { Notification, InternalSignalInput, SignalName, SubscriptionRef } from '../workflows/messages.js';
import type { Deps } from '../src/sync/deps.js';
import { permanentReasonOrThrow } from '../src/sync/permanent.js';
import { resolveRebatePay } from '../src/providers/rebatepay/look-up.js';
import { resolveRecurly, unresolvedRecurly } from '../src/providers/recurly/look-up.js';
import { signalSubscription } from '../src/temporal/start.js';
import { untriedDeliveries } from '../src/store/deliveries.js';
import { publish } from '../src/store/events.js';
import { claimForwarding, recordNotification, updateNotification } from '../src/store/notifications.js';
import { append, type NewEntry } from '../src/store/timeline.js';

/** What a notification turns out to be about. */
export interface Resolution {
  account: string | null;
  /** The subscriptions that must look again. */
  subscriptions: string[];
  invoice?: string;
  entries: NewEntry[];
  /** The forwarded event's data, as JSON text. */
  data: string;
  failure?: string;
}

export interface Routed {
  account: string | null;
  invoice: string | null;
  subscriptions: SubscriptionRef[];
  pendingDeliveries: string[];
  failure: string | null;
}

/** Safe to repeat, even once Temporal has forgotten the first time: the recorded row is forwarded only once. */
export async function route(deps: Deps, notification: Notification): Promise<Routed> {
  const { db, sealer } = deps;
  const { provider, type } = notification;
  const id = workflowIds.notification(notification);

  // First, so that it shows as pending work while the provider is down.
  await recordNotification(db, notification);
  const { account, subscriptions, invoice, entries, data, failure } = await resolve(deps, notification);

  await db.transaction(async (tx) => {
    // With subscriptions, it is done when they have committed.
    const state = failure
      ? { state: 'failed' as const, failure }
      : subscriptions.length === 0 && { state: 'done' as const };
    await updateNotification(tx, id, { account, subscriptions, ...state });
    await append(tx, entries);
    if (await claimForwarding(tx, id)) {
      await publish(tx, sealer, Date.now(), [
        { type: `${provider}.${type}`, provider, account, notification: id, data },
      ]);
    }
  });

  return {
    account: account && sealer.label(account),
    invoice: invoice ?? null,
    subscriptions: subscriptions.map((subscription) => ({ provider, id: subscription })),
    pendingDeliveries: await untriedDeliveries(db, { notification: id }),
    failure: failure ?? null,
  };
}

async function resolve(deps: Deps, notification: Notification): Promise<Resolution> {
  if (notification.provider === 'rebatepay') return resolveRebatePay(deps, notification);
  try {
    return await resolveRecurly(deps, notification);
  } catch (error) {
    return unresolvedRecurly(deps, notification, permanentReasonOrThrow(error, deps.policy));
  }
}

export async function signalSubscriptions(
  { client }: Deps,
  refs: SubscriptionRef[],
  name: SignalName,
  input: InternalSignalInput,
): Promise<void> {
  await Promise.all(refs.map((ref) => signalSubscription(client, ref, name, input)));
}
