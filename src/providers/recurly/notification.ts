import type { Notification } from '../../billing/causes.js';

/** The object that a notification is about, by whichever of its ids the body gave. */
export interface RecurlyObject {
  kind: 'subscription' | 'invoice' | 'transaction';
  id?: string;
  uuid?: string;
  /** An invoice's number, only where the body gave its prefix too. */
  number?: string;
}

export interface RecurlyNotification extends Notification {
  occurredAt?: string;
  /** Only a flat body names its site. */
  siteId?: string;
  /** For types without an `object`: the id of the thing that the notification is about, for the application to look up. */
  objectId?: string;
  /** Absent for the types that cannot bear on a subscription on the web. */
  object?: RecurlyObject;
  /** The uuids of the subscriptions that the body names. */
  subscriptions: string[];
  /** Recurly has redacted the account's personal data, and not only its payment method. */
  redactsPerson?: true;
}

/** The id of the app-store subscription that a notification is about, if it is about one. */
export function purchaseNamedBy({ type, objectId }: RecurlyNotification): string | undefined {
  return /^(external_subscription|incorrect_account_notice)\./.test(type) ? objectId : undefined;
}
