import { hasLapsed } from './ends.js';
import type { Catalog } from './features.js';
import { heldThrough, holdingsOf, totalsOf, type Held } from './holdings.js';
import type { AccessDocument, CustomFeature, Override, Provider, StoredOverride, Subscription } from './model.js';

/** What operators have set for an account. */
export interface AccountTerms {
  override: StoredOverride | null;
  customFeatures: CustomFeature[];
}

export interface AccountState extends Partial<AccountTerms> {
  sequence: number;
  subscriptions: Subscription[];
}

/** Leaves out what has lapsed, so that no answer depends on a timer. */
export function inForce({ override, customFeatures = [] }: Partial<AccountTerms>, now: number): AccountTerms {
  return {
    override: override && !hasLapsed(override, now) ? override : null,
    customFeatures: customFeatures.filter((each) => !hasLapsed(each, now)),
  };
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
  const { override, customFeatures } = inForce(state ?? {}, now);
  const access = override?.access ?? subscriptions.some((each) => each.access);
  const holdings = holdingsOf(heldThrough(subscriptions, override), override);
  return {
    provider,
    account,
    known: state !== undefined,
    complete: true,
    access,
    ...totalsOf(holdings),
    features: catalog.featuresOf(holdings, access ? customFeatures : []),
    override: override && asShown(override),
    customFeatures,
    sequence: state?.sequence ?? 0,
    subscriptions,
  };
}

function asShown({ gives = [], ...override }: StoredOverride): Override {
  return { ...override, subscriptions: gives.map(({ id }) => id) };
}

/**
 * The answer to give while the store is incomplete. A block is certain. A yes is right, but may lack the plan of a
 * subscription that the store does not have yet. Any other no could lock a payer out, so the result is `undefined`.
 */
export function whileIncomplete(document: AccessDocument): AccessDocument | undefined {
  if (document.access) return { ...document, complete: false };
  return document.override ? document : undefined;
}

/** The account's plans and its subscriptions' items as one string, which is stored and compared. Empty with no access. */
export function entitlementOf(
  { access, plans, subscriptions }: AccessDocument,
  override: StoredOverride | null = null,
): string {
  const paid = heldThrough(subscriptions, override).map(({ plan, quantity, addOns }) =>
    JSON.stringify([plan, quantity, addOns]),
  );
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
