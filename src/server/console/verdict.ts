/** An account's access, in words to paste to the customer. The text never has an operator's name or reason. */
import { appStoreNames, type AccessDocument, type Subscription } from '../../billing/model.js';
import { byUrgency, lockedOut } from '../../billing/urgency.js';
import { toDay } from '../../billing/time.js';
import { describeMoney } from '../../billing/wording.js';
import { count } from '../../runtime/words.js';

const list = new Intl.ListFormat('en');

export function verdictOf({ access, plans, seats, override, subscriptions }: AccessDocument, now: number): string {
  if (override?.access === false)
    return `Access to your account is suspended${override.until ? ` until ${toDay(override.until)}` : ''}.`;

  const giving = subscriptions.filter((each) => each.access);
  const [decisive] = byUrgency(giving.length > 0 ? giving : subscriptions);
  // A subscription that lost access is probably why the customer wrote, even if something else still gives access.
  const lost = lockedOut(subscriptions, now).find((each) => each !== decisive);
  const isAlone = !override && giving.length < 2 && !lost;
  const what = `${plans.length > 0 ? ` to ${list.format(plans)}` : ''}${seats > 1 ? `, with ${count(seats, 'seat')}` : ''}`;
  return [
    access ? `Your account has access${what}.` : 'Your account has no access at the moment.',
    override &&
      `We have granted you ${override.plan ?? 'access'}${override.until ? ` until ${toDay(override.until)}` : ''}.`,
    decisive ? explain(decisive, isAlone) : !access && 'We have no subscription on record for it.',
    lost && explain(lost, false),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Unless `isAlone`, the text names the subscription's plan, so that its end is not read as the end of all access. */
function explain(subscription: Subscription, isAlone: boolean): string {
  const { plan, status, access, unpaid, accessEndsAt, periodEndsAt, trialEndsAt, endedAt, endCause } = subscription;
  const on = (time: string | null): string => (time ? ` on ${toDay(time)}` : '');
  const day = (time: string | null): string => (time ? toDay(time) : 'the end of its period');
  const yours = `Your ${isAlone || !plan ? '' : `${plan} `}subscription`;
  if (unpaid && status !== 'paused') {
    // A parent's invoice may bill its other children too, so its amount is not this customer's to see.
    const owed = unpaid.payer
      ? `went to ${unpaid.payer} and is unpaid`
      : `has ${describeMoney(unpaid.amount, unpaid.currency)} unpaid`;
    const debt = `Invoice ${unpaid.invoice}, due${on(unpaid.dueAt)}, ${owed}.`;
    if (!access) return `${debt} ${yours} gives access again once all overdue invoices are paid.`;
    if (status === 'canceled') return `${debt} ${yours} is canceled, and gives no access after ${day(accessEndsAt)}.`;
    return accessEndsAt ? `${debt} ${yours} stops giving access${on(accessEndsAt)}, as things stand.` : debt;
  }
  const store = subscription.appStore && appStoreNames[subscription.appStore];
  if (store && status === 'past_due')
    return `Your last payment through ${store} did not go through. Please update your payment method there${access ? '' : `. ${yours} then gives access again`}.`;
  if (!access && (status === 'trialing' || status === 'active' || status === 'canceled'))
    return `${yours} is a test purchase, which gives no access.`;
  switch (status) {
    case 'future':
      return `${yours} has not started yet.`;
    case 'trialing':
      return `Your trial ends${on(trialEndsAt)}.`;
    case 'active':
      if (accessEndsAt) return `${yours} runs until ${toDay(accessEndsAt)}.`;
      return `${yours} is active${periodEndsAt ? `, and renews${on(periodEndsAt)}${store ? ` through ${store}` : ''}` : ''}.`;
    case 'past_due':
      return 'Your last payment did not go through.';
    case 'canceled':
      return `${yours} is canceled, and runs until ${day(accessEndsAt)}.`;
    case 'paused':
      return `${yours} is paused.`;
    case 'expired': {
      const why = {
        canceled: ', after it was canceled',
        nonpayment: ', because a payment did not go through',
        other: '',
      };
      return `${yours} ended${on(endedAt)}${why[endCause ?? 'other']}.`;
    }
  }
}
