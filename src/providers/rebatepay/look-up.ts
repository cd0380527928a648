import { PLAIN_ID, workflowIds, type RebatePayNotification } from '../../../workflows/messages.js';
import type { Deps } from '../../sync/deps.js';
import type { Resolution } from '../../../activities/route.js';
import { foldedTypes } from './fold.js';
import { findSubscription } from '../../store/subscriptions.js';
import type { NewEntry } from '../../store/timeline.js';
import { readField, readTime } from './assumptions.js';

export async function resolveRebatePay(
  { db, sealer, rebatePayFields: fields }: Deps,
  notification: RebatePayNotification,
): Promise<Resolution> {
  const { type, receivedAt } = notification;
  const id = workflowIds.notification(notification);
  const data = sealer.open(notification.sealedBody).trim();
  const body: unknown = JSON.parse(data);

  const named = readField(body, fields.subscription);
  const subscription = named && PLAIN_ID.test(named) ? named : undefined;
  const stored = subscription ? await findSubscription(db, { provider: 'rebatepay', id: subscription }) : undefined;
  const account = readCustomer(body, fields.customer) ?? stored?.account ?? null;

  // A payment with no subscription is a one-off payment, but these types mean nothing without one.
  if (!subscription && (named ?? type.startsWith('subscription.'))) {
    const failure = `The body has no usable subscription id at ${fields.subscription}. Set REBATEPAY_FIELD_SUBSCRIPTION, then replay it.`;
    return { account, subscriptions: [], entries: [], data, failure };
  }

  const amount = readField(body, fields.amount) ?? '';
  const currency = readField(body, fields.currency) ?? '';
  const entry: NewEntry = {
    key: id,
    provider: 'rebatepay',
    account,
    subscription,
    at: new Date(readTime(body, fields.time) ?? receivedAt),
    type,
    summary: `ReBate Pay reported ${type}`,
    cause: 'notification',
    notification: id,
    amount: /^-?\d{1,15}(\.\d{1,9})?$/.test(amount) ? Number(amount) : null,
    currency: /^[a-z]{3}$/i.test(currency) ? currency.toUpperCase() : null,
  };
  // What becomes of a subscription is told by its commit.
  const belongsOnTimeline =
    (account ?? subscription) && !(type.startsWith('subscription.') && foldedTypes.includes(type));
  return {
    account,
    subscriptions: subscription && foldedTypes.includes(type) ? [subscription] : [],
    entries: belongsOnTimeline ? [entry] : [],
    data,
  };
}

/** Account codes are at most this long, since they are indexed. */
const MAX_CODE_LENGTH = 255;

export function readCustomer(body: unknown, path: string): string | undefined {
  const code = readField(body, path);
  return code && code.length <= MAX_CODE_LENGTH ? code : undefined;
}
