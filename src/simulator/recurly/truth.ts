import type { Books } from './books.js';
import { isInTrial, type Subscription } from './records.js';

export type Status = 'future' | 'trialing' | 'active' | 'past_due' | 'canceled' | 'paused' | 'expired';

/** The answer that billhook must reach, with grace off. */
export interface Truth {
  access: boolean;
  /** Those that give access: sorted, each once. */
  plans: string[];
  /** Sorted by id, which is the uuid. */
  subscriptions: { id: string; status: Status; access: boolean; plan: string; quantity: number }[];
}

const WITH_ACCESS: Status[] = ['trialing', 'active', 'past_due', 'canceled'];

export function truthOf(books: Books, accountCode: string): Truth {
  const subscriptions = (books.accountsByCode.get(accountCode)?.subscriptions ?? [])
    .map((subscription) => {
      const { uuid: id, plan, quantity } = subscription;
      const status = statusOf(subscription, books.now());
      return { id, status, access: WITH_ACCESS.includes(status), plan, quantity };
    })
    .sort((a, b) => a.id.localeCompare(b.id));
  const plans = [...new Set(subscriptions.filter(({ access }) => access).map(({ plan }) => plan))].sort();
  return { access: plans.length > 0, plans, subscriptions };
}

function statusOf(subscription: Subscription, now: number): Status {
  if (subscription.state !== 'active') return subscription.state;
  if (isInTrial(subscription, now)) return 'trialing';
  return isInDebt(subscription) ? 'past_due' : 'active';
}

/** A paid renewal clears whatever was owed before it. */
function isInDebt({ invoices }: Subscription): boolean {
  const lastPaidRenewal = invoices.findLastIndex(({ origin, state }) => origin === 'renewal' && state === 'paid');
  return invoices.slice(lastPaidRenewal + 1).some(({ owed }) => owed);
}
