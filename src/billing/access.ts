import type { Catalog } from './features.js';
import { holdingsOf, totalsOf, type Held } from './holdings.js';
import type { AccessDocument, Override, Provider, Subscription } from './model.js';

export interface AccountState {
  override: Override | null;
  sequence: number;
  subscriptions: Subscription[];
}

export function hasLapsed({ until }: Override, now: number): boolean {
  return until !== null && Date.parse(until) <= now;
}

/** `state` is absent for an account that billhook has never heard of. */
export function accessDocument(
  provider: Provider,
  account: string,
  state: AccountState | undefined,
  catalog: Catalog,
  now: number,
): AccessDocument {
  const subscriptions = state?.subscriptions ?? [];
  const override = state?.override && !hasLapsed(state.override, now) ? state.override : null;
  const giving = subscriptions.filter(({ access }) => access);
  const holdings = holdingsOf(giving, override);
  return {
    provider,
    account,
    known: state !== undefined,
    complete: true,
    access: override?.access ?? giving.length > 0,
    ...totalsOf(holdings),
    features: catalog.featuresOf(holdings),
    override,
    sequence: state?.sequence ?? 0,
    subscriptions,
  };
}

/**
 * The answer to give while the store is incomplete. A block is certain. A yes is right, but may lack the plan of a
 * subscription that the store does not have yet. Any other no could lock a payer out, so the result is `undefined`.
 */
export function whileIncomplete(document: AccessDocument): AccessDocument | undefined {
  if (document.access) return { ...document, complete: false };
  return document.override ? document : undefined;
}

/** The account's plans and paid items as one string, which is stored and compared. Empty when there is no access. */
export function entitlementOf({ access, plans, subscriptions }: AccessDocument): string {
  const paid = subscriptions
    .filter((subscription) => subscription.access)
    .map(({ plan, quantity, addOns }) => JSON.stringify([plan, quantity, addOns]));
  return access ? JSON.stringify([plans, paid.sort()]) : '';
}

export function paidIn(entitlement: string): Held[] {
  const [, paid = []] = JSON.parse(entitlement || '[]') as string[][];
  return paid.map((each) => {
    const [plan, quantity, addOns] = JSON.parse(each) as [Held['plan'], number, Held['addOns']];
    return { plan, quantity, addOns };
  });
}

/** The sequence follows the clock, so that it still rises after the store is restored from a backup. */
export function nextSequence(last: number, now: number): number {
  return Math.max(last + 1, Math.floor(now));
}
