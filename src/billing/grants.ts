/** The rules for overrides: who may change one, and the defaults for a grant's plan, quantity and add-ons. */
import type { OverrideChange, OverrideRequest } from './causes.js';
import { holdingsOf, isSameCode, totalsOf } from './holdings.js';
import type { Override, Subscription } from './model.js';
import { DAY, MINUTE, toSecond } from './time.js';
import { isOwing } from './urgency.js';

export const LONGEST_SUPPORT_GRANT_DAYS = 30;

/** The reason to refuse this change, if there is one. `current` is the override in force. */
export function refusalOf(change: OverrideChange, current: Override | null, now: number): string | undefined {
  const extendsBlock = 'set' in change && change.extendByMs !== undefined && current?.access === false;
  if (!change.bySupport) return extendsBlock ? 'This account has a block, which more days do not end.' : undefined;
  if (current && !current.bySupport)
    return `This account has ${current.access ? "an admin's grant" : 'a block'}, which only an admin may replace or end.`;
  if (!('set' in change)) return undefined;
  if (!change.set.access) return 'Only an admin may block an account.';
  const end = endOf(change, current);
  // The extra minute allows for the API's clock, which the end was worked out from.
  if (!end || Date.parse(end) > now + LONGEST_SUPPORT_GRANT_DAYS * DAY + MINUTE)
    return `Only an admin may grant access until more than ${LONGEST_SUPPORT_GRANT_DAYS} days from now.`;
  return undefined;
}

/** When the new override ends. Neither an extension nor a request by support ever shortens the grant in force. */
export function endOf(
  { set, extendByMs, bySupport }: Extract<OverrideChange, { set: unknown }>,
  current: Override | null,
): string | null {
  if (!(set.access && current?.access && (extendByMs ?? bySupport))) return set.until;
  if (!set.until || !current.until) return null;
  return toSecond(Math.max(Date.parse(set.until), Date.parse(current.until) + (extendByMs ?? 0)));
}

/** An extension keeps the terms of the grant in force, unless the extension names another plan. */
export function termsToExtend(current: Override | null, plan?: string | null): Override | undefined {
  return current?.access && (!plan || isSameCode(plan, current.plan)) ? current : undefined;
}

/** The plan of a running subscription, or else of the override, or else of the subscription that ended last. */
export function latestPlan(subscriptions: Subscription[], override: Override | null): string | null {
  const latest = byLastDay(subscriptions).at(-1);
  return (latest && isRunning(latest) ? latest.plan : null) ?? override?.plan ?? latest?.plan ?? null;
}

/** Whether access lasts until `until` with no further payment. Dunning can end a subscription that owes on any day. */
export function isPaidUntil(subscription: Subscription, until: string): boolean {
  const { access, status, trialEndsAt, periodEndsAt, accessEndsAt } = subscription;
  const nextCharge = status === 'trialing' ? trialEndsAt : periodEndsAt;
  return access && !isOwing(subscription) && (nextCharge ?? '') >= until && (accessEndsAt ?? until) >= until;
}

/** `last` is the override being replaced. A new grant of the same plan defaults to at least its quantity and add-ons. */
export function completeOverride(
  { access, plan, quantity, addOns, until, actor, reason }: OverrideRequest,
  subscriptions: Subscription[],
  last: Override | null,
): Override {
  if (!access) return { access, plan: null, quantity: null, addOns: [], until, actor, reason };
  const ofPlan = subscriptions.filter((each) => isSameCode(each.plan, plan));
  const granted = last?.access && (isSameCode(last.plan, plan) || subscriptions.length === 0) ? last : null;
  const had = totalsOf(holdingsOf(lastHeld(ofPlan.length > 0 || granted ? ofPlan : subscriptions), granted));
  return {
    access,
    plan: ofPlan[0]?.plan ?? plan,
    quantity: quantity ?? Math.max(had.seats, 1),
    addOns: addOns ?? had.addOns,
    until,
    actor,
    reason,
  };
}

/** The latest subscription, and any others of the same plan that run beside it or ended at the same time. */
function lastHeld(subscriptions: Subscription[]): Subscription[] {
  const latest = byLastDay(subscriptions).at(-1);
  if (!latest) return [];
  const isBeside = (each: Subscription): boolean =>
    isRunning(latest) ? isRunning(each) : each.endedAt !== null && each.endedAt === latest.endedAt;
  return subscriptions.filter((each) => each === latest || (each.plan === latest.plan && isBeside(each)));
}

function isRunning({ status }: Subscription): boolean {
  return status !== 'expired' && status !== 'future';
}

/** Sorts by last day, with running subscriptions after all others. A subscription with no last day sorts early. */
function byLastDay(subscriptions: Subscription[]): Subscription[] {
  const lastDay = ({ endedAt, periodEndsAt }: Subscription): string => endedAt ?? periodEndsAt ?? '';
  return subscriptions.toSorted(
    (a, b) => Number(isRunning(a)) - Number(isRunning(b)) || lastDay(a).localeCompare(lastDay(b)),
  );
}
