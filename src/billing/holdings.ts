/** An account's holdings are its plans and add-ons, summed over the subscriptions and the grant that give access. */
import type { AddOn, Override, Subscription } from './model.js';

export type Held = Pick<Subscription, 'plan' | 'quantity' | 'addOns'>;
export type Grant = Pick<Override, 'access' | 'plan' | 'quantity' | 'addOns'>;

/** Quantities by code. A plan's code is `null` if the provider did not name the plan. */
export interface Holdings {
  plans: Map<string | null, number>;
  addOns: Map<string, number>;
}

/** `null` for a blocked account. An item that is both granted and paid for counts once, at the larger quantity. */
export function holdingsOf(paid: Held[], override: Grant | null): Holdings | null {
  if (override?.access === false) return null;
  const holdings = sumOf(paid);
  if (override) {
    const granted = sumOf([{ ...override, quantity: override.quantity ?? 1 }]);
    for (const [plan, quantity] of granted.plans) raise(holdings.plans, plan, quantity);
    for (const [code, quantity] of granted.addOns) raise(holdings.addOns, code, quantity);
  }
  return holdings;
}

export function sumOf(held: Held[]): Holdings {
  const { plans, addOns }: Holdings = { plans: new Map(), addOns: new Map() };
  for (const each of held) {
    plans.set(each.plan, (plans.get(each.plan) ?? 0) + each.quantity);
    for (const { code, quantity } of each.addOns)
      if (quantity > 0) addOns.set(code, (addOns.get(code) ?? 0) + quantity);
  }
  return { plans, addOns };
}

/** An operator may type a code in another letter case than the provider's. */
export function isSameCode(one: string | null, other: string | null): boolean {
  return one?.toLowerCase() === other?.toLowerCase();
}

function raise<Code extends string | null>(quantities: Map<Code, number>, typed: Code, quantity: number): void {
  const code = [...quantities.keys()].find((each) => isSameCode(each, typed)) ?? typed;
  quantities.set(code, Math.max(quantities.get(code) ?? 0, quantity));
}

/** The holdings in the form that the access document shows. */
export function totalsOf(holdings: Holdings | null): { plans: string[]; seats: number; addOns: AddOn[] } {
  const [plans, addOns] = [[...(holdings?.plans ?? [])], [...(holdings?.addOns ?? [])]];
  return {
    plans: plans.flatMap(([plan]) => plan ?? []).sort(),
    seats: plans.reduce((seats, [, quantity]) => seats + quantity, 0),
    addOns: addOns.map(([code, quantity]) => ({ code, quantity })).sort((a, b) => a.code.localeCompare(b.code, 'en')),
  };
}

/** Whether replacing one override with the other changes the totals of an account that has these subscriptions. */
export function overridesDiffer(subscriptions: Subscription[], one: Grant | null, other: Grant | null): boolean {
  const paid = subscriptions.filter(({ access }) => access);
  return JSON.stringify(totalsOf(holdingsOf(paid, one))) !== JSON.stringify(totalsOf(holdingsOf(paid, other)));
}
