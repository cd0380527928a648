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
  now: number,
): AccessDocument {
  const subscriptions = state?.subscriptions ?? [];
  const override = state?.override && !hasLapsed(state.override, now) ? state.override : null;
  const giving = subscriptions.filter(({ access }) => access);
  const access = override?.access ?? giving.length > 0;
  // A grant adds its plan to those that are paid for: it never takes one away.
  const plans = access ? [...giving, override].flatMap((source) => source?.plan ?? []) : [];
  return {
    provider,
    account,
    known: state !== undefined,
    complete: true,
    access,
    plans: [...new Set(plans)].sort(),
    override,
    sequence: state?.sequence ?? 0,
    subscriptions,
  };
}

/** What the account may use, in a form that compares. Empty when it may use nothing. */
export function entitlementOf({ access, plans, subscriptions }: AccessDocument): string {
  const seats = subscriptions
    .filter((subscription) => subscription.access)
    .map(({ plan, quantity, addOns }) => JSON.stringify([plan, quantity, addOns]));
  return access ? JSON.stringify([plans, seats.sort()]) : '';
}

/** Tied to the clock, so that it still rises after the store is restored from a backup. */
export function nextSequence(last: number, now: number): number {
  return Math.max(last + 1, Math.floor(now));
}
