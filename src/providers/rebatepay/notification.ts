import type { Notification } from '../../billing/causes.js';

export interface RebatePayNotification extends Notification {
  /** It cannot be fetched again, so the whole body travels. */
  sealedBody: string;
}
