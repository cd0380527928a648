/** Gives a notification the same name whatever its shape: the flat JSON's `<object_type>.<event_type>`. */
import type { RecurlyObject } from '../notification.js';

export interface Name {
  object: string;
  event?: string;
}

/** Every object that Recurly notifies about, with the kind of look-up that leads from it to subscriptions, if any. */
const OBJECTS = new Map<string, RecurlyObject['kind'] | undefined>([
  ['subscription', 'subscription'],
  ['payment', 'transaction'],
  ['fraud_info', 'transaction'],
  ['invoice', 'invoice'],
  ['charge_invoice', 'invoice'],
  ['credit_invoice', 'invoice'],
  // In Recurly's examples, a dunning event has its invoice's id.
  ['dunning_event', 'invoice'],
  ['account', undefined],
  ['billing_info', undefined],
  ['credit_payment', undefined],
  ['gift_card', undefined],
  ['item', undefined],
  ['shipping_address', undefined],
  ['usage', undefined],
]);

/** The roots, less `_notification`, that do not follow the rule in `nameOfRoot`. */
const IRREGULAR_ROOTS = new Map<string, [object: string, event: string]>([
  ['canceled_account', ['account', 'closed']],
  ['reactivated_account', ['subscription', 'reactivated']],
  ['low_balance_gift_card', ['subscription', 'low_balance']],
  ['mandate_inactive', ['subscription', 'mandate.inactive']],
  ['paused_subscription_renewal', ['subscription', 'renewal.skipped']],
  ['prerenewal', ['subscription', 'renewal.scheduled']],
  ['scheduled_subscription_pause', ['subscription', 'pause.scheduled']],
  ['scheduled_subscription_update', ['subscription', 'pending_change.scheduled']],
  ['subscription_pause_canceled', ['subscription', 'pause.canceled']],
  ['subscription_pause_modified', ['subscription', 'pause.modified']],
  ['successful_payment', ['payment', 'succeeded']],
  ['successful_refund', ['payment', 'refunded']],
  ['transaction_authorized', ['payment', 'authorized']],
  ['transaction_status_updated', ['payment', 'transaction_status_updated']],
  ['void_payment', ['payment', 'voided']],
  ['open_credit_invoice', ['credit_invoice', 'opened']],
  ['updated_balance_gift_card', ['gift_card', 'balance_updated']],
  ['renewal_failure_external_subscription', ['external_subscription', 'failed_renewal']],
  [
    'renewal_failure_with_grace_period_external_subscription',
    ['external_subscription', 'failed_renewal_with_grace_period'],
  ],
  [
    'resubscribed_incorrect_account_incorrect_account_notice',
    ['incorrect_account_notice', 'resubscribed_incorrect_account'],
  ],
]);

// An `external_` object lives in an app store, and is never the Recurly object of the same name.
const OBJECT_IN_ROOT = new RegExp(`(?:^|_)((?:external_)?(?:${[...OBJECTS.keys()].join('|')}))(?:_|$)`);

export function kindOf(object: string): RecurlyObject['kind'] | undefined {
  return OBJECTS.get(object);
}

/**
 * The name of an XML or wrapped body. As a rule its root holds an object's name, the other words are the event, and
 * `new` means `created`; that also names roots that Recurly adds later. One root serves every reminder of a renewal,
 * and the body's `notification_type` tells them apart.
 */
export function nameOfRoot(root: string, notificationType: string | undefined): Name {
  const stem = root.replace(/_notification$/, '');
  if (stem === 'prerenewal' && notificationType && notificationType !== stem) {
    return { object: 'subscription', event: `renewal.${notificationType}` };
  }
  const irregular = IRREGULAR_ROOTS.get(stem);
  if (irregular) return { object: irregular[0], event: irregular[1] };

  const object = OBJECT_IN_ROOT.exec(stem)?.[1];
  if (!object) return { object: stem };
  const event = stem.replace(OBJECT_IN_ROOT, '_').replace(/^_|_$/g, '');
  return { object, event: event === 'new' ? 'created' : event };
}
