/** An access document in a few fields, for reading every account's answer at once. */
import type { AccessDocument, Subscription } from './model.js';

/** An account with several subscriptions gets the first of these that applies. */
export const reasonsForAccess = [
  'active',
  'app_store',
  'trialing',
  'canceled',
  'past_due',
  'parent_past_due',
  'granted',
] as const;

export const reasonsForDenial = [
  'blocked',
  'grace_over',
  'parent_grace_over',
  'app_store_unpaid',
  'paused',
  'future',
  'test_purchase',
  'ended_unpaid',
  'ended_canceled',
  'ended',
  'no_subscription',
] as const;

export const accessReasons = [...reasonsForAccess, ...reasonsForDenial] as const;
export type AccessReason = (typeof accessReasons)[number];

export interface AccessSummary extends Pick<AccessDocument, 'account' | 'access' | 'plans' | 'seats'> {
  reason: AccessReason;
  hasGrant: boolean;
}

export function summarize(document: AccessDocument): AccessSummary {
  const { account, access, plans, seats, override } = document;
  return { account, access, plans, seats, reason: reasonOf(document), hasGrant: override?.access === true };
}

function reasonOf({ override, subscriptions }: AccessDocument): AccessReason {
  if (override?.access === false) return 'blocked';
  const reasons = subscriptions.filter(({ status }) => status !== 'expired').map(reasonOfRunning);
  if (override) reasons.push('granted');
  return accessReasons.find((each) => reasons.includes(each)) ?? reasonOfEnded(subscriptions);
}

function reasonOfRunning({ status, access, unpaid, appStore }: Subscription): AccessReason {
  if (status === 'paused' || status === 'future') return status;
  if (access) {
    if (status === 'past_due') return unpaid?.payer ? 'parent_past_due' : 'past_due';
    if (status === 'trialing' || status === 'canceled') return status;
    return appStore ? 'app_store' : 'active';
  }
  if (unpaid) return unpaid.payer ? 'parent_grace_over' : 'grace_over';
  // Only a subscription from an app store can be running, have no unpaid invoice, and give no access.
  return status === 'past_due' ? 'app_store_unpaid' : 'test_purchase';
}

/** The subscription that ended last decides. */
function reasonOfEnded(subscriptions: Subscription[]): AccessReason {
  if (subscriptions.length === 0) return 'no_subscription';
  const { endCause } = subscriptions.reduce((last, each) =>
    (each.endedAt ?? '') >= (last.endedAt ?? '') ? each : last,
  );
  if (endCause === 'nonpayment') return 'ended_unpaid';
  return endCause === 'canceled' ? 'ended_canceled' : 'ended';
}
