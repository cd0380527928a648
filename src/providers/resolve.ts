/** Asks a provider about a notification or an account, and writes the answer to the store. */
import { workflowIds, type Notification, type Provider } from '../../workflows/messages.js';
import { commitAndStartWorkflows } from '../delivery/commit.js';
import type { Deps } from '../delivery/deps.js';
import { recordNotification } from '../store/notifications.js';
import { claimSignedRequest } from '../store/repeats.js';
import { saveResolution, type Resolution, type Saved } from '../store/routing.js';
import type { Connections } from './index.js';

/**
 * Records a notification, asks its provider for the account and subscriptions, and saves the answer. This is safe to
 * repeat, even after Temporal has forgotten the first run, because a recorded notification is forwarded only once.
 */
export async function resolveNotification(
  deps: Deps & { providers: Connections },
  notification: Notification,
  { waitedMs = 0, workflowId }: { waitedMs?: number; workflowId?: string } = {},
): Promise<Resolution & Saved> {
  const id = workflowIds.notification(notification);
  deps.backlog.record(notification.id, waitedMs);
  // Record the notification first, so that it shows as pending work while the provider is down.
  await recordNotification(deps.db, id, notification, waitedMs);
  const resolution = await deps.providers[notification.provider].lookUp(
    await claimSignedRequest(deps.db, id, notification),
  );
  return { ...resolution, ...(await saveResolution(deps, id, resolution, workflowId)) };
}

/** Lists an account's subscriptions at its provider and commits them, including any that billhook has never heard of. */
export async function refreshFromProvider(
  deps: Deps & { providers: Connections },
  name: Provider,
  code: string,
): Promise<void> {
  const provider = deps.providers[name];
  if ('snapshotsOfAccount' in provider)
    await commitAndStartWorkflows(deps, await provider.snapshotsOfAccount(code), 'refresh');
}
