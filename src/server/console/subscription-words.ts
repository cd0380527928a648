/** Sentences about one subscription. The verdict and the subscription's card both use them, and so always agree. */
import type { SubscriptionDetails } from '../../billing/details.js';
import { appStoreNames, type EndCause, type Override, type Subscription } from '../../billing/model.js';
import { toMoment } from '../../billing/time.js';
import { isOwing } from '../../billing/urgency.js';
import { describePlan } from '../../billing/wording.js';

export type Detailed = Subscription & Omit<SubscriptionDetails, 'fetchedAt'>;

export const list = new Intl.ListFormat('en');

const NO_DETAILS = {
  startsAt: null,
  endsAt: null,
  pausesAt: null,
  resumesAt: null,
  testPurchase: false,
  unpaidInvoices: [],
  paidAfterEnd: null,
};

const WHY_IT_ENDED: Record<EndCause, string> = {
  canceled: ', after it was canceled',
  nonpayment: ', because a payment did not go through',
  other: '',
};

/** The details are read separately from the access document. A subscription that left in between has none. */
export function withDetails(subscriptions: Subscription[], details: SubscriptionDetails[]): Detailed[] {
  const byId = new Map(details.map((each) => [each.id, each]));
  return subscriptions.map((each) => ({ ...NO_DETAILS, ...byId.get(each.id), ...each }));
}

/** The sentence without its subject, such as "is active and renews on 1 Feb 2027 at 09:00 UTC". */
export function describeState(subscription: Detailed, now: number): string {
  const { status, startsAt, endedAt, endCause, trialEndsAt, endsAt } = subscription;
  if (status === 'expired') return `ended${on(endedAt)}${WHY_IT_ENDED[endCause ?? 'other']}`;
  if (subscription.testPurchase) return 'is a test purchase, which gives no access';
  if (status === 'future') return startsAt ? scheduled('start', startsAt, now) : 'has not started yet';
  const state = {
    trialing: `is in a trial${trialEndsAt ? ` that ${scheduled('end', trialEndsAt, now)}` : ''}`,
    active: 'is active',
    past_due: 'has an overdue payment',
    canceled: endsAt ? 'is canceled' : 'is canceled and will not renew',
    paused: 'is paused',
  }[status];
  return list.format([state, ...whatComesNext(subscription, now)]);
}

/** Says when the subscription gives no access, wherever its state does not make that plain. */
export function describeLimits(subscription: Detailed, override: Override | null, now: number): string[] {
  const { status, access, accessEndsAt, endsAt, pausesAt, resumesAt, testPurchase } = subscription;
  if (override?.access === false) return access ? ['It gives no access while the account is blocked.'] : [];
  if (isProlongedBy(override, subscription)) {
    const resumesInTime = resumesAt !== null && resumesAt <= (override?.until ?? resumesAt);
    if (resumesInTime && status !== 'expired' && !endsAt && !isOwing(subscription))
      return ['The grant covers the pause.'];
    const runsOn = status !== 'expired' && status !== 'paused' && (!endsAt || endsAt > (override?.until ?? endsAt));
    const paymentHelps = isOwing(subscription) && runsOn;
    return [
      paymentHelps
        ? 'Unless the overdue amount is paid, it gives no access after the grant ends.'
        : 'It gives access until the grant ends.',
    ];
  }
  if (status === 'expired' || status === 'future' || testPurchase) return [];
  const pause = status === 'paused' || nextPause(subscription) ? ['It gives no access during the pause.'] : [];
  if (status === 'paused') return pause;
  if (!access) return ['It gives no access until the overdue amount is paid.', ...pause];
  if (!accessEndsAt || accessEndsAt === endsAt || accessEndsAt === pausesAt) return pause;
  const subject = isOwing(subscription) ? 'Unless the overdue amount is paid, it' : 'It';
  const isAhead = Date.parse(accessEndsAt) > now;
  const stops = isAhead ? `gives no access after ${toMoment(accessEndsAt)}` : 'is about to stop giving access';
  return [`${subject} ${stops}.`, ...pause];
}

/** Whether a grant of more days gives this subscription access for longer than it would have by itself. */
function isProlongedBy(override: Override | null, { id, access, accessEndsAt }: Detailed): boolean {
  if (!override?.subscriptions.includes(id)) return false;
  return !access || (accessEndsAt !== null && (override.until === null || accessEndsAt < override.until));
}

function whatComesNext(subscription: Detailed, now: number): string[] {
  const { status, periodEndsAt, endsAt, resumesAt, pendingChange: change, appStore } = subscription;
  const pausesAt = nextPause(subscription);
  const renews = status === 'active' && !endsAt && !pausesAt;
  const resumes = (status === 'paused' || pausesAt !== null) && isBeforeEnd(resumesAt, subscription);
  const through = appStore ? ` through ${appStoreNames[appStore]}` : '';
  return [
    renews && periodEndsAt && scheduled('renew', periodEndsAt, now) + through,
    change &&
      isBeforeEnd(change.at, subscription) &&
      scheduled('change', change.at, now, ` to ${describePlan(change)}`),
    pausesAt && scheduled('pause', pausesAt, now),
    resumes && resumesAt && scheduled('resume', resumesAt, now),
    endsAt && scheduled('end', endsAt, now),
  ].filter((part) => typeof part === 'string');
}

function nextPause(subscription: Detailed): string | null {
  const { status, pausesAt } = subscription;
  return status !== 'paused' && isBeforeEnd(pausesAt, subscription) ? pausesAt : null;
}

function isBeforeEnd(time: string | null, { endsAt }: Detailed): boolean {
  return !time || !endsAt || time < endsAt;
}

/** A date can pass before the provider confirms the change, and the sentence must then not promise it. */
function scheduled(verb: string, time: string | null, now: number, what = ''): string {
  return `${time && Date.parse(time) <= now ? `was due to ${verb}` : `${verb}s`}${what}${on(time)}`;
}

function on(time: string | null): string {
  return time ? ` on ${toMoment(time)}` : '';
}
