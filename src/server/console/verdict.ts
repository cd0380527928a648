/** An account's access, in words to paste to the customer. The text never has an operator's name or reason. */
import type { SubscriptionDetails, UnpaidInvoice } from '../../billing/details.js';
import { isSameCode } from '../../billing/holdings.js';
import {
  appStoreNames,
  type AccessDocument,
  type CustomFeature,
  type Override,
  type Subscription,
} from '../../billing/model.js';
import { findBoughtAgain } from '../../billing/more-days.js';
import { DAY, toMoment } from '../../billing/time.js';
import { byUrgency, isOwing } from '../../billing/urgency.js';
import { describeMoney, describePlan } from '../../billing/wording.js';
import { count } from '../../runtime/words.js';
import { describeLimits, describeState, list, withDetails, type Detailed } from './subscription-words.js';

/** Beyond this many subscriptions or invoices, the rest are only counted. */
const MOST_TOLD = 5;
const RECENT = 30 * DAY;

export function verdictOf(document: AccessDocument, now: number, details: SubscriptionDetails[]): string {
  const { access, plans, seats, override } = document;
  if (override?.access === false) return `Access to your account is suspended${until(override.until)}.`;

  const subscriptions = worthTelling(withDetails(byUrgency(document.subscriptions), details), override, now);
  const what = `${plans.length > 0 ? ` to ${list.format(plans)}` : ''}${seats > 1 ? `, with ${count(seats, 'seat')}` : ''}`;
  return [
    access ? `Your account has access${what}.` : 'Your account has no access at the moment.',
    ...(override ? [`We have granted you ${grantedPlans(override, document)}${until(override.until)}.`] : []),
    ...(!access && subscriptions.length === 0 ? ['We have no subscription on record for it.'] : []),
    ...tellSubscriptions(subscriptions, override, now),
    ...tellInvoices(subscriptions),
    ...new Set(subscriptions.slice(0, MOST_TOLD).flatMap(tellPayments)),
    ...tellDeals(document),
  ].join(' ');
}

/** "a limit of 500 for projects, until 1 Feb 2027 at 09:00 UTC". */
export function describeDeal({ name, value, until: end }: CustomFeature): string {
  const what =
    value === true ? 'full use of' : value === 0 ? 'no use of' : `a limit of ${value.toLocaleString('en')} for`;
  return `${what} ${name}${end ? `,${until(end)}` : ''}`;
}

function tellDeals({ access, customFeatures }: AccessDocument): string[] {
  const told = customFeatures.slice(0, MOST_TOLD);
  if (access)
    return [
      ...told.map((deal) => `As agreed, you have ${describeDeal(deal)}.`),
      ...countTheRest(customFeatures, 'agreed feature'),
    ];
  const names = list.format(told.map(({ name }) => name));
  return names ? [`What we agreed for ${names} applies only while your account has access.`] : [];
}

/** A subscription may have changed its plan since the grant, so only plans that the account has now are named. */
function grantedPlans(override: Override, { plans, subscriptions }: AccessDocument): string {
  const ids = new Set(override.subscriptions);
  const granted = [override, ...subscriptions.filter(({ id }) => ids.has(id))];
  return list.format(plans.filter((name) => granted.some(({ plan }) => isSameCode(plan, name)))) || 'access';
}

/**
 * The subscriptions that are running or granted, and those that ended or were paid for lately, unless they were bought again.
 * Troubles come first, since they are probably why the customer wrote. With none of these, the last that ended.
 */
function worthTelling(all: Detailed[], override: Override | null, now: number): Detailed[] {
  const granted = new Set(override?.subscriptions);
  const isRecent = (time?: string | null): boolean => now - Date.parse(time ?? '') <= RECENT;
  const boughtAgain = findBoughtAgain(
    all.filter(({ endedAt }) => isRecent(endedAt)),
    all.filter(({ access }) => access),
    hasAddOnsOf,
  );
  const told = all.filter(
    (each) =>
      each.status !== 'expired' ||
      granted.has(each.id) ||
      isRecent(each.paidAfterEnd?.at) ||
      (isRecent(each.endedAt) && !boughtAgain.has(each)),
  );
  const rankOf = (each: Detailed): number => (isOwing(each) ? 0 : each.access ? 2 : 1);
  return told.length > 0 ? told.sort((a, b) => rankOf(a) - rankOf(b)) : all.slice(0, 1);
}

function hasAddOnsOf(purchase: Subscription, lost: Subscription): boolean {
  return lost.addOns.every(({ code, quantity }) =>
    purchase.addOns.some((each) => each.code === code && each.quantity >= quantity),
  );
}

/** Beside a grant or another subscription, each is named, so that its end is not read as the end of all access. */
function tellSubscriptions(subscriptions: Detailed[], override: Override | null, now: number): string[] {
  const isAlone = !override && subscriptions.length === 1;
  const named = new Set<string>();
  const sentences = subscriptions.slice(0, MOST_TOLD).flatMap((each) => {
    const name = isAlone ? 'subscription' : nameOf(each);
    const subject = `${named.has(name) ? 'Another' : 'Your'} ${name}`;
    named.add(name);
    return [`${subject} ${describeState(each, now)}.`, ...describeLimits(each, override, now)];
  });
  return [...sentences, ...countTheRest(subscriptions, 'subscription')];
}

/** "team subscription (10 seats, sso)". */
function nameOf({ plan, quantity, addOns }: Detailed): string {
  const items = [
    ...(quantity > 1 ? [count(quantity, 'seat')] : []),
    ...addOns.map(({ code, quantity }) => describePlan({ plan: code, quantity, addOns: [] })),
  ];
  return `${plan ? `${plan} ` : ''}subscription${items.length > 0 ? ` (${items.join(', ')})` : ''}`;
}

function tellInvoices(subscriptions: Detailed[]): string[] {
  const byNumber = new Map(subscriptions.flatMap((each) => each.unpaidInvoices).map((each) => [each.invoice, each]));
  const invoices = [...byNumber.values()].sort((a, b) => a.dueAt.localeCompare(b.dueAt));
  return [...invoices.slice(0, MOST_TOLD).map(tellInvoice), ...countTheRest(invoices, 'unpaid invoice')];
}

function tellInvoice({ invoice, dueAt, amount, currency, payer }: UnpaidInvoice): string {
  // A parent's invoice may bill its other children too, so its amount is not this customer's to see.
  const owed = payer ? `went to ${payer} and is unpaid` : `has ${describeMoney(amount, currency)} unpaid`;
  return `Invoice ${invoice}, due on ${toMoment(dueAt)}, ${owed}.`;
}

function tellPayments({ status, appStore, testPurchase, paidAfterEnd: paid }: Detailed): string[] {
  if (paid) {
    const payment = `a payment${paid.invoice ? ` for invoice ${paid.invoice}` : ''} on ${toMoment(paid.at)}`;
    return [`We received ${payment}, but a payment does not restart a subscription that has ended.`];
  }
  const hasFailedInApp = appStore && status === 'past_due' && !testPurchase;
  return hasFailedInApp ? [`Please update your payment method in ${appStoreNames[appStore]}.`] : [];
}

function countTheRest({ length }: unknown[], noun: string): string[] {
  const more = length - MOST_TOLD;
  return more > 0 ? [`There ${more === 1 ? 'is' : 'are'} ${count(more, `more ${noun}`)}.`] : [];
}

function until(time: string | null): string {
  return time ? ` until ${toMoment(time)}` : '';
}
