/** An account's answer in words that can be pasted to the customer. An operator's name and reason are never among them. */
import type { AccessDocument, Subscription } from '../billing/model.js';
import { byUrgency } from '../billing/urgency.js';
import { toDay } from '../billing/time.js';
import { count, describeMoney } from '../words.js';

const list = new Intl.ListFormat('en');

export function verdictOf({ access, plans, seats, override, subscriptions }: AccessDocument): string {
  if (override?.access === false)
    return `Access to your account is suspended${override.until ? ` until ${toDay(override.until)}` : ''}.`;

  const giving = subscriptions.filter((each) => each.access);
  const [decisive] = byUrgency(giving.length > 0 ? giving : subscriptions);
  const what = `${plans.length > 0 ? ` to ${list.format(plans)}` : ''}${seats > 1 ? `, with ${count(seats, 'seat')}` : ''}`;
  return [
    access ? `Your account has access${what}.` : 'Your account has no access at the moment.',
    override &&
      `We have granted you ${override.plan ?? 'access'}${override.until ? ` until ${toDay(override.until)}` : ''}.`,
    decisive ? explain(decisive) : !access && 'We have no subscription on record for it.',
  ]
    .filter(Boolean)
    .join(' ');
}

function explain(subscription: Subscription): string {
  const { status, access, unpaid, accessEndsAt, periodEndsAt, trialEndsAt, endedAt, endCause } = subscription;
  const on = (time: string | null): string => (time ? ` on ${toDay(time)}` : '');
  if (unpaid && status !== 'paused') {
    const debt = `Invoice ${unpaid.invoice}, due${on(unpaid.dueAt)}, has ${describeMoney(unpaid.amount, unpaid.currency)} unpaid.`;
    if (!access) return `${debt} Your subscription gives access again as soon as it is paid.`;
    if (status === 'canceled') return `${debt} Your subscription is canceled, and access ends${on(accessEndsAt)}.`;
    return accessEndsAt ? `${debt} As things stand, access ends${on(accessEndsAt)}.` : debt;
  }
  switch (status) {
    case 'future':
      return 'Your subscription has not started yet.';
    case 'trialing':
      return `Your trial ends${on(trialEndsAt)}.`;
    case 'active':
      if (accessEndsAt) return `Your subscription runs until ${toDay(accessEndsAt)}.`;
      return `Your subscription is active${periodEndsAt ? `, and renews${on(periodEndsAt)}` : ''}.`;
    case 'past_due':
      return 'Your last payment did not go through.';
    case 'canceled':
      return `Your subscription is canceled, and runs until ${accessEndsAt ? toDay(accessEndsAt) : 'the end of its period'}.`;
    case 'paused':
      return 'Your subscription is paused.';
    case 'expired': {
      const why = {
        canceled: ', after it was canceled',
        nonpayment: ', because a payment did not go through',
        other: '',
      };
      return `Your subscription ended${on(endedAt)}${why[endCause ?? 'other']}.`;
    }
  }
}
