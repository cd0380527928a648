/** Who may change an override, and what a grant gives where the operator does not say: what the account last had. */
import type { OverrideChange, OverrideRequest } from './causes.js';
import { holdingsOf, isSameCode, totalsOf } from './holdings.js';
import type { Override, Subscription } from './model.js';
import { DAY, MINUTE, toSecond } from './time.js';
import { isOwing } from './urgency.js';

export const LONGEST_SUPPORT_GRANT_DAYS = 30;

/** Why this change may not be made, if it may not. `current` is the override in force. */
export function refusalOf(change: OverrideChange, current: Override | null, now: number): string | undefined {
  const extendsBlock = 'set' in change && change.extendByMs !== undefined && current?.access === false;
  if (!change.bySupport) return extendsBlock ? 'This account has a block, which more days do not end.' : undefined;
  if (current && !current.bySupport)
    return `This account has ${current.access ? "an admin's grant" : 'a block'}, which only an admin may replace or end.`;
  if (!('set' in change)) return undefined;
  if (!change.set.access) return 'Only an admin may block an account.';
  const end = endOf(change, current);
  // The minute is for the API's clock, by which the end was worked out.
  if (!end || Date.parse(end) > now + LONGEST_SUPPORT_GRANT_DAYS * DAY + MINUTE)
    return `Only an admin may grant access until more than ${LONGEST_SUPPORT_GRANT_DAYS} days from now.`;
  return undefined;
}

/** More days never shorten the grant in force, and nor does anything that the support token asks for. */
export function endOf(
  { set, extendByMs, bySupport }: Extract<OverrideChange, { set: unknown }>,
  current: Override | null,
): string | null {
  if (!(set.access && current?.access && (extendByMs ?? bySupport))) return set.until;
  if (!set.until || !current.until) return null;
  return toSecond(Math.max(Date.parse(set.until), Date.parse(current.until) + (extendByMs ?? 0)));
}

/** More days are more of the grant in force, unless they name another plan. */
export function termsToExtend(current: Override | null, plan?: string | null): Override | undefined {
  return current?.access && (!plan || isSameCode(plan, current.plan)) ? current : undefined;
}

/** A grant that is in force is later than any subscription that has ended. */
export function latestPlan(subscriptions: Subscription[], override: Override | null): string | null {
  const latest = byLastDay(subscriptions).at(-1);
  return (latest && isRunning(latest) ? latest.plan : null) ?? override?.plan ?? latest?.plan ?? null;
}

/** Whether its access lasts until then with no further payment. Dunning can end one that owes on any day. */
export function isPaidUntil(subscription: Subscription, until: string): boolean {
  const { access, status, trialEndsAt, periodEndsAt, accessEndsAt } = subscription;
  const nextCharge = status === 'trialing' ? trialEndsAt : periodEndsAt;
  return access && !isOwing(subscription) && (nextCharge ?? '') >= until && (accessEndsAt ?? until) >= until;
}

/** `last` is the override that this one replaces. More days of the same plan take nothing of it away. */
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

/** The latest, with those of its plan that run beside it or ended with it. */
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

/** Those that have not started come first, and those that are running last. */
function byLastDay(subscriptions: Subscription[]): Subscription[] {
  const lastDay = ({ endedAt, periodEndsAt }: Subscription): string => endedAt ?? periodEndsAt ?? '';
  return subscriptions.toSorted(
    (a, b) => Number(isRunning(a)) - Number(isRunning(b)) || lastDay(a).localeCompare(lastDay(b)),
  );
}
