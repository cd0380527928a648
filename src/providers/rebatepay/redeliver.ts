import { activityInfo } from '@temporalio/activity';
import { workflowIds } from '../../../workflows/messages.js';
import { toFailure } from '../../failure.js';
import { findNotification } from '../../store/notifications.js';
import type { Deps } from '../../sync/deps.js';
import { inBackground } from '../../sync/resumable.js';
import { connectRebatePay } from './api.js';
import type { RebatePaySettings } from './settings.js';

export async function redeliverDeadLetters(settings: RebatePaySettings, { db }: Deps): Promise<void> {
  if (!settings.REBATEPAY_API_URL || !settings.REBATEPAY_API_KEY) return;
  const api = connectRebatePay(settings.REBATEPAY_API_URL, settings.REBATEPAY_API_KEY);
  // One key for each run and delivery: a retry of this activity asks for nothing twice, and the next run may ask again.
  const run = activityInfo().workflowExecution?.runId ?? '';
  await inBackground(await api.deadLetters(), async ({ id, eventId }) => {
    // If the event is here, that delivery was to another of the merchant's endpoints, or has since arrived.
    if (eventId && (await findNotification(db, workflowIds.notification({ provider: 'rebatepay', id: eventId }))))
      return;
    await api.redeliver(id, `${run}-${encodeURIComponent(id)}`).catch((error: unknown) => {
      if (!toFailure(error).permanent) throw error;
    });
  });
}
