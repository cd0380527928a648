/** 0.1.0 rounded ids that came as large JSON numbers, and filed what they named under the result. The bodies are whole. */
import { workflowIds } from '../../../workflows/messages.js';
import { findNotification } from '../../store/notifications.js';
import type { StoreDeps } from '../../store/account-transaction.js';
import { readField } from './assumptions.js';
import { notificationId, openBody } from './notification.js';
import type { RebatePaySettings } from './settings.js';

export function rounded(id: string): string {
  return /^[1-9]\d{15,}$/.test(id) ? String(Number(id)) : id;
}

export async function isRecordedUnderRoundedId(
  settings: RebatePaySettings,
  { db, sealer }: StoreDeps,
  id: string,
): Promise<boolean> {
  if (rounded(id) === id) return false;
  const key = workflowIds.notification({ provider: 'rebatepay', id: notificationId(rounded(id)) });
  const earlier = await findNotification(db, key);
  return earlier !== undefined && readField(openBody(sealer, earlier.notification), settings.REBATEPAY_FIELD_ID) === id;
}
