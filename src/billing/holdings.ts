/** An account's holdings are its plans and add-ons, summed over the subscriptions and the grant that give access. */
import type { AddOn, GrantedSubscription, StoredOverride, Subscription } from './model.js';

export type Held = Pick<Subscription, 'plan' | 'quantity' | 'addOns'>;
export type Grant = Pick<StoredOverride, 'access' | 'plan' | 'quantity' | 'addOns' | 'gives'>;

/** Quantities by code. A plan's code is `null` if the provider did not name the plan. */
export interface Holdings {
  plans: Map<string | null, number>;
  addOns: Map<string, number>;
}

/** What the account holds through subscriptions: those that give access, and those that a grant gives back. */
export function heldThrough(subscriptions: Subscription[], override: Grant | null): Held[] {
  const paid = subscriptions.filter(({ access }) => access);
  if (!override?.gives) return paid;
  const held = new Map<string, Held>(paid.map((each) => [each.id, each]));
  const replacements = findReplacements(override.gives, subscriptions);
  for (const granted of override.gives) {
    const id = replacements.get(granted.id) ?? granted.id;
    const counted = held.get(id);
    held.set(id, counted ? largerOf(counted, granted) : granted);
  }
  return [...held.values()];
}

/**
 * A customer pays for an ended subscription by buying its plan again. Maps the id of each granted subscription that has
 * ended to the id of such a purchase, if there has been one since the grant.
 */
function findReplacements(gives: GrantedSubscription[], subscriptions: Subscription[]): Map<string, string> {
  const places = new Map(subscriptions.map(({ id }, place) => [id, place]));
  const granted = new Set(gives.map(({ id }) => id));
  const taken = new Set<string>();
  const replacements = new Map<string, string>();
  for (const { id, plan, newest } of gives) {
    if (subscriptions[places.get(id) ?? -1]?.status !== 'expired') continue;
    const replacement = subscriptions
      .slice((places.get(newest) ?? Infinity) + 1)
      .find((each) => each.plan === plan && (each.access || granted.has(each.id)) && !taken.has(each.id));
    if (!replacement) continue;
    taken.add(replacement.id);
    replacements.set(id, replacement.id);
  }
  return replacements;
}

/** One subscription's present and earlier terms, counted once. After a change of plan, only the present terms count. */
export function largerOf(present: Held, earlier: Held): Held {
  if (present.plan !== earlier.plan) return present;
  const addOns = new Map(present.addOns.map(({ code, quantity }) => [code, quantity]));
  for (const { code, quantity } of earlier.addOns) raise(addOns, code, quantity);
  return {
    plan: present.plan,
    quantity: Math.max(present.quantity, earlier.quantity),
    addOns: [...addOns].map(([code, quantity]) => ({ code, quantity })),
  };
}

/**
 * Adds a grant of a plan to what is held through subscriptions. An item that is in both counts once, at the larger
 * quantity. `null` for a blocked account.
 */
export function holdingsOf(held: Held[], override: Grant | null): Holdings | null {
  if (override?.access === false) return null;
  const holdings = sumOf(held);
  if (override && !override.gives) {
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
  const totalsUnder = (override: Grant | null): string =>
    JSON.stringify(totalsOf(holdingsOf(heldThrough(subscriptions, override), override)));
  return totalsUnder(one) !== totalsUnder(other);
}
