import { PLAIN_ID, workflowIds } from '../../../workflows/messages.js';
import { parseJson } from '../../runtime/json.js';
import type { Deps } from '../../delivery/deps.js';
import type { Resolution } from '../../store/routing.js';
import { foldedTypes } from './fold.js';
import { findSubscription } from '../../store/subscriptions.js';
import type { NewEntry } from '../../store/timeline.js';
import { readCustomer, readField, readTime } from './assumptions.js';
import { importedRowOf, type RebatePayNotification } from './notification.js';
import type { RebatePaySettings } from './settings.js';

export async function lookUp(
  settings: RebatePaySettings,
  { db, sealer }: Deps,
  notification: RebatePayNotification,
): Promise<Resolution> {
  // An imported row did not come from ReBate Pay, so it has no `data` to forward.
  const row = importedRowOf(sealer, notification);
  if (row) return { account: row.customer, subscriptions: [row.subscription], entries: [], imported: true };

  const { type, receivedAt } = notification;
  const id = workflowIds.notification(notification);
  const data = sealer.open(notification.sealedBody).trim();
  const body = parseJson(data);

  const named = readField(body, settings.REBATEPAY_FIELD_SUBSCRIPTION);
  const subscription = named && PLAIN_ID.test(named) ? named : undefined;
  const stored = subscription ? await findSubscription(db, { provider: 'rebatepay', id: subscription }) : undefined;
  const account = readCustomer(body, settings.REBATEPAY_FIELD_CUSTOMER) ?? stored?.account ?? null;

  // A payment with no subscription is a one-off payment, but these types mean nothing without one.
  if (!subscription && (named ?? type.startsWith('subscription.'))) {
    const failure = `The body has no usable subscription id at ${settings.REBATEPAY_FIELD_SUBSCRIPTION}. Set REBATEPAY_FIELD_SUBSCRIPTION, then replay it.`;
    return { account, subscriptions: [], entries: [], data, failure, mayStartRecord: foldedTypes.includes(type) };
  }

  const amount = readField(body, settings.REBATEPAY_FIELD_AMOUNT) ?? '';
  const currency = readField(body, settings.REBATEPAY_FIELD_CURRENCY) ?? '';
  const entry: NewEntry = {
    key: id,
    provider: 'rebatepay',
    account,
    subscription,
    at: new Date(readTime(body, settings.REBATEPAY_FIELD_TIME) ?? receivedAt),
    type,
    summary: `ReBate Pay reported ${type}`,
    cause: 'notification',
    notification: id,
    amount: /^-?\d{1,15}(\.\d{1,9})?$/.test(amount) ? Number(amount) : null,
    currency: /^[a-z]{3}$/i.test(currency) ? currency.toUpperCase() : null,
  };
  // The commit writes the timeline entries for a subscription's own changes.
  const belongsOnTimeline =
    (account ?? subscription) && !(type.startsWith('subscription.') && foldedTypes.includes(type));
  return {
    account,
    subscriptions: subscription && foldedTypes.includes(type) ? [subscription] : [],
    entries: belongsOnTimeline ? [entry] : [],
    data,
  };
}
