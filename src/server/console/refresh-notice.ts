import type { SubscriptionDetails } from '../../billing/details.js';
import { providerNames, type AccessDocument, type Subscription } from '../../billing/model.js';
import { isOwing } from '../../billing/urgency.js';
import type { Result } from './visit.js';

export interface Reading {
  document: AccessDocument;
  details: SubscriptionDetails[];
}

export function describeAccess({ access, override }: AccessDocument): string {
  return `The account ${access ? 'has access' : override ? 'is blocked' : 'has no access'}.`;
}

/** Says what asking the provider changed. `before` has no document if billhook could not answer at that time. */
export function refreshNotice(before: Pick<Reading, 'details'> & Partial<Reading>, after: Reading): Result {
  const { provider, subscriptions, access } = after.document;
  const name = providerNames[provider];
  if (subscriptions.length === 0) return { text: `${name} has no subscription for this account.` };

  // A subscription that the provider does not find keeps its last state, and the time of its last fetch.
  const lastFetch = new Map(before.details.map(({ id, fetchedAt }) => [id, fetchedAt]));
  const missing = new Set(
    after.details.filter((each) => lastFetch.get(each.id) === each.fetchedAt).map(({ id }) => id),
  );
  const isAll = missing.size === subscriptions.length;
  if (isAll || subscriptions.some(({ id, status }) => missing.has(id) && status !== 'expired')) {
    const which = isAll ? "this account's subscriptions, so" : "all of this account's subscriptions. For the rest,";
    return { text: `${name} did not find ${which} this page shows what billhook last knew. Please tell an engineer.` };
  }

  const now = describeAccess(after.document);
  if (!before.document) return { text: `${name} has answered. ${now}` };
  if (stateOf(before.document, before.details) === stateOf(after.document, after.details))
    return { text: `${name} has no news. ${now}` };
  const [was, is] = [before.document.subscriptions, subscriptions];
  const isBetter = is.filter(isInOrder).length > was.filter(isInOrder).length;
  return {
    text: `${name} had news, which is now shown here. ${now}`,
    isGoodNews: access && isBetter && !is.some(isOwing),
  };
}

function isInOrder(subscription: Subscription): boolean {
  return subscription.access && !isOwing(subscription);
}

function stateOf({ subscriptions }: AccessDocument, details: SubscriptionDetails[]): string {
  return JSON.stringify([...subscriptions, ...details].map((each) => ({ ...each, checkedAt: null, fetchedAt: null })));
}
