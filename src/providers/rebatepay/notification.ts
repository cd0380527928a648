import type { Notification } from '../../billing/causes.js';
import { parseJson } from '../../runtime/json.js';
import type { Sealer } from '../../runtime/seal.js';
import { digest, plainId } from '../verify/plain.js';
import type { ImportedRow } from './imported-row.js';

export interface RebatePayNotification extends Notification {
  /** ReBate Pay's notifications cannot be fetched again, so the whole body goes into the workflow. */
  sealedBody: string;
  /** The body is an operator's `ImportedRow`. No webhook can set this, whatever its type. */
  imported?: true;
}

export function notificationId(eventId: string): string {
  return plainId(eventId) ?? digest(eventId);
}

export function openBody(sealer: Sealer, notification: Notification): unknown {
  return parseJson(sealer.open((notification as RebatePayNotification).sealedBody));
}

export function importedRowOf(sealer: Sealer, notification: Notification): ImportedRow | undefined {
  return 'imported' in notification ? (openBody(sealer, notification) as ImportedRow) : undefined;
}
