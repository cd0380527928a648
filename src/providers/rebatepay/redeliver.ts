import { workflowIds } from '../../../workflows/messages.js';
import { HOUR, MINUTE } from '../../billing/time.js';
import { toFailure } from '../../runtime/failure.js';
import { findNotification } from '../../store/notifications.js';
import { findRedelivery, markArrived, pruneRedeliveries, saveRedelivery } from '../../store/redeliveries.js';
import type { Deps } from '../../delivery/deps.js';
import { forEachConcurrently } from '../../temporal/long-activity.js';
import { connectRebatePay } from './api.js';
import type { Delivery } from './assumptions.js';
import { findDeadLetters } from './dead-letters.js';
import { foldedTypes } from './fold.js';
import { notificationId } from './notification.js';
import type { RebatePaySettings } from './settings.js';

const LONGEST_WAIT = 72 * HOUR;
/** The waits between requests to redeliver one event. Together they outlast a long weekend. */
const WAITS = [10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, 24 * HOUR, LONGEST_WAIT];

export async function redeliverDeadLetters(settings: RebatePaySettings, { db }: Deps): Promise<void> {
  if (!settings.REBATEPAY_API_URL || !settings.REBATEPAY_API_KEY) return;
  const api = connectRebatePay(settings.REBATEPAY_API_URL, settings.REBATEPAY_API_KEY);
  const { own, unattributed } = await findDeadLetters(api, settings.REBATEPAY_WEBHOOK_SECRET);
  // billhook subscribes to every event that decides access. So if such an event never arrived, one of its dead letters
  // belongs to billhook's endpoint.
  const needed = unattributed.filter(({ eventId, eventType }) => eventId && foldedTypes.includes(eventType ?? ''));

  // Group by event, because a retry may be listed as a new delivery.
  const byEvent = new Map<string, Delivery[]>();
  for (const letter of [...own, ...needed]) {
    const event = notificationId(letter.eventId ?? letter.id);
    byEvent.set(event, [...(byEvent.get(event) ?? []), letter]);
  }

  await pruneRedeliveries(db, 'rebatepay', [...byEvent.keys()]);
  await forEachConcurrently([...byEvent], async ([event, letters]) => {
    if (await findNotification(db, workflowIds.notification({ provider: 'rebatepay', id: event })))
      return markArrived(db, 'rebatepay', event);
    const ownLetter = letters.find((letter) => own.includes(letter));
    // After the last wait, keep asking only if billhook can see the event arrive and no other endpoint would be sent it.
    const laterWait = ownLetter?.eventId ? LONGEST_WAIT : Infinity;
    const asked = await findRedelivery(db, 'rebatepay', event);
    if (asked && asked.sinceLastMs < (WAITS[asked.attempts - 1] ?? laterWait)) return;

    const attempt = (asked?.attempts ?? 0) + 1;
    for (const { id } of ownLetter ? [ownLetter] : letters) {
      // The key is the same until the attempt is saved, so a retry of this activity asks for nothing twice.
      await api.redeliver(id, `billhook-${encodeURIComponent(id)}-${attempt}`).catch((error: unknown) => {
        if (!toFailure(error).permanent) throw error;
      });
    }
    await saveRedelivery(db, 'rebatepay', event, attempt);
  });
}
