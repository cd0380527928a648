/** Which subscriptions a grant is about if it names no plan, and when their grace ends. */
import type { Evaluated } from './changes.js';
import { largerOf } from './holdings.js';
import type { GrantedSubscription, Subscription } from './model.js';
import { DAY, MINUTE } from './time.js';
import { isOwing } from './urgency.js';

const RECENTLY = 30 * DAY;
/** A provider ends the subscriptions of a closed account one after another. */
const TOGETHER = MINUTE;

/** The subscriptions that are unpaid, or that ended unpaid in the last 30 days and have not been bought again. */
export function lostSubscriptions(all: Evaluated[], now: number): Subscription[] {
  const started = onceGivingAccess(all);
  const lost = started
    .map(({ subscription }) => subscription)
    .filter((each) =>
      each.status === 'expired'
        ? each.endCause === 'nonpayment' && now - lastDayOf(each) <= RECENTLY
        : each.status !== 'paused' && isOwing(each),
    );
  const purchases = started.map(({ subscription, snapshot: { terms } }) => ({
    ...subscription,
    startsAt: terms.startsAt ?? terms.createdAt,
  }));
  const boughtAgain = findBoughtAgain(lost, purchases);
  return lost.filter((each) => !boughtAgain.has(each));
}

/**
 * Finds the ended subscriptions whose seats are all in a purchase of the same plan that began after their end. Each seat
 * that was bought counts once. `covers` is a further condition that the purchase must meet.
 */
export function findBoughtAgain<Lost extends Subscription>(
  lost: Lost[],
  purchases: (Subscription & { startsAt?: string | null })[],
  covers: (purchase: Subscription, lost: Lost) => boolean = () => true,
): Set<Lost> {
  const unused = purchases.map((each) => ({ ...each, seatsLeft: each.quantity }));
  // The subscription that ended last has the fewest purchases to choose from, so it chooses first.
  const ended = lost.filter(({ status }) => status === 'expired').sort((a, b) => lastDayOf(b) - lastDayOf(a));
  const boughtAgain = new Set<Lost>();
  for (const each of ended) {
    const purchase = unused
      .filter(
        ({ id, plan, startsAt }) =>
          id !== each.id && plan === each.plan && Date.parse(startsAt ?? '') >= lastDayOf(each),
      )
      .find((later) => later.seatsLeft >= each.quantity && covers(later, each));
    if (!purchase) continue;
    purchase.seatsLeft -= each.quantity;
    boughtAgain.add(each);
  }
  return boughtAgain;
}

/** The subscriptions that give access, or else those that gave it last. */
export function lastSubscriptions(all: Evaluated[], now: number): Subscription[] {
  const subscriptions = onceGivingAccess(all).map(({ subscription }) => subscription);
  const giving = subscriptions.filter(({ access }) => access);
  if (giving.length > 0) return giving;

  const ended = subscriptions.filter(({ status }) => status === 'expired');
  const lastEnd = ended.reduce((latest, each) => Math.max(latest, lastDayOf(each)), 0);
  const endedLast = lastEnd > 0 ? ended.filter((each) => lastEnd - lastDayOf(each) <= TOGETHER) : ended.slice(-1);
  // A paused subscription does not say since when, so a recent end may have come before the pause or after it.
  const paused = subscriptions.filter(({ status }) => status === 'paused');
  return paused.length > 0 && now - lastEnd > RECENTLY ? paused : [...paused, ...endedLast];
}

/** Adds subscriptions to those of the grant in force. A subscription in both keeps the larger of its terms. */
export function addToGrant(
  granted: GrantedSubscription[],
  added: Subscription[],
  all: Evaluated[],
): GrantedSubscription[] {
  const newest = all.at(-1)?.subscription.id ?? '';
  const byId = new Map(granted.map((each) => [each.id, each]));
  for (const { id, plan, quantity, addOns } of added) {
    const [terms, earlier] = [{ plan, quantity, addOns }, byId.get(id)];
    byId.set(id, earlier ? { ...earlier, ...largerOf(terms, earlier) } : { id, ...terms, newest });
  }
  return [...byId.values()];
}

/** `null` unless the subscription is in a grace period: BILLHOOK_GRACE's, or an app store's. */
export function endOfGrace({ subscription, snapshot: { terms } }: Evaluated): string | null {
  if (!hasAccessWhileOwing(subscription)) return null;
  if (terms.inApp) return subscription.periodEndsAt;
  // A scheduled end can be a year away, and dunning may end the subscription on any day before it.
  const { accessEndsAt } = subscription;
  return accessEndsAt === terms.expiresAt || accessEndsAt === terms.pausesAt ? null : accessEndsAt;
}

/** Recurly does not say when an app store's grace period ends, and the grace period can outlast `periodEndsAt`. */
export function isInGraceWithUnknownEnd(subscription: Subscription, now: number): boolean {
  return subscription.appStore !== null && hasAccessWhileOwing(subscription) && lastDayOf(subscription) <= now;
}

function hasAccessWhileOwing(subscription: Subscription): boolean {
  return subscription.access && isOwing(subscription);
}

/** Leaves out a subscription that has not started or never did, and a test purchase on a live site. */
function onceGivingAccess(all: Evaluated[]): Evaluated[] {
  return all.filter(({ snapshot: { basis, terms } }) => {
    const neverStarted = basis === 'fetched' && terms.state === 'expired' && !terms.startsAt;
    return terms.state !== 'future' && !neverStarted && !terms.inApp?.isTestOnLiveSite;
  });
}

/** 0 if the provider has given no date. */
function lastDayOf({ endedAt, periodEndsAt }: Subscription): number {
  const lastDay = endedAt ?? periodEndsAt;
  return lastDay ? Date.parse(lastDay) : 0;
}
