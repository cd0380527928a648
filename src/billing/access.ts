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

/** `state` is absent for an account never heard of. */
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
 * What may be said while the store is incomplete. A block is certain. A yes is right, but may lack the plan of a
 * subscription that the store does not have yet. Any other no could lock a payer out, so the result is `undefined`.
 */
export function whileIncomplete(document: AccessDocument): AccessDocument | undefined {
  if (document.access) return { ...document, complete: false };
  return document.override ? document : undefined;
}

/** The account's plans and what it pays for, in a form that compares. Empty when it has no access. It is stored. */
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

/** Tied to the clock, so that it still rises after the store is restored from a backup. */
export function nextSequence(last: number, now: number): number {
  return Math.max(last + 1, Math.floor(now));
}
