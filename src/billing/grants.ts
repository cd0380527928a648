/** The rules for overrides: who may change one, what a grant gives, and when it ends. */
import type { SignalInput } from './causes.js';
import type { Evaluated } from './changes.js';
import { resolveEnd, type RequestedEnd } from './ends.js';
import { holdingsOf, isSameCode, totalsOf } from './holdings.js';
import type { GrantedSubscription, StoredOverride, Subscription } from './model.js';
import { addToGrant, endOfGrace, lastSubscriptions, lostSubscriptions } from './more-days.js';
import { Refusal } from './refusal.js';
import { DAY, toSecond } from './time.js';
import { isOwing } from './urgency.js';

export const LONGEST_SUPPORT_GRANT_DAYS = 30;

/** What an override gives. */
type Terms = Pick<StoredOverride, 'plan' | 'quantity' | 'addOns' | 'gives'>;
type RequestedTerms = Partial<Omit<Terms, 'gives'>>;

interface SetOverride {
  set: Pick<StoredOverride, 'access' | 'actor' | 'reason'> & RequestedTerms & RequestedEnd;
  /** More days: `forMs` counts from the end of grace or of the grant in force, and that grant's terms are kept. */
  extend?: boolean;
}

export type OverrideChange = { bySupport?: true } & (SetOverride | { clear: SignalInput });

const BLOCKED: Terms = { plan: null, quantity: null, addOns: [] };

/** Returns the override after the change, or throws a `Refusal`. `current` is the override in force. */
export function changeOverride(
  change: OverrideChange,
  current: StoredOverride | null,
  all: Evaluated[],
  now: number,
): StoredOverride | null {
  const { bySupport } = change;
  if (bySupport && current && !current.bySupport)
    forbid(
      `This account has ${current.access ? "an admin's grant" : 'a block'}, which only an admin may replace or end.`,
    );
  if ('clear' in change) return null;

  const { access, actor, reason } = change.set;
  if (bySupport && !access) forbid('Only an admin may block an account.');
  if (change.extend && current?.access === false) forbid('This account has a block, which more days do not end.');
  const asked = resolveEnd(change.set, now);
  if (!access) return { access, ...BLOCKED, until: asked, actor, reason };

  const grant = current?.access ? current : null;
  const terms = termsOf(change, grant, all, now);
  const ends = [asked];
  if (change.extend) {
    const from = [...(grant ? [grant.until] : []), ...endsOfGrace(terms, all)];
    ends.push(...from.map((time) => time && toSecond(Date.parse(time) + (change.set.forMs ?? 0))));
  } else if (bySupport && grant) ends.push(grant.until); // Support never shortens the grant in force.
  const until = ends.reduce((latest, end) => latest && end && (Date.parse(end) > Date.parse(latest) ? end : latest));

  if (bySupport && (!until || Date.parse(until) > now + LONGEST_SUPPORT_GRANT_DAYS * DAY))
    forbid(`Only an admin may grant access until more than ${LONGEST_SUPPORT_GRANT_DAYS} days from now.`);
  return { access, ...terms, until, actor, reason, bySupport };
}

function forbid(why: string): never {
  throw new Refusal('forbidden', why);
}

/** The ends of grace of the subscriptions that a grant stands in for. */
function endsOfGrace({ plan, gives }: Terms, all: Evaluated[]): string[] {
  const ids = new Set(gives?.map(({ id }) => id));
  return all
    .filter(({ subscription }) => (gives ? ids.has(subscription.id) : isSameCode(subscription.plan, plan)))
    .flatMap((each) => endOfGrace(each) ?? []);
}

/** `grant` is the grant in force. */
function termsOf({ set, extend }: SetOverride, grant: StoredOverride | null, all: Evaluated[], now: number): Terms {
  const subscriptions = all.map(({ subscription }) => subscription);
  if (!set.plan && !set.quantity && !set.addOns) {
    const gives = subscriptionsToGive(extend, grant, all, now);
    const [first] = gives;
    if (first) return { plan: first.plan, quantity: first.quantity, addOns: first.addOns, gives };
  }

  // More days keep the terms of the grant in force, unless they name another plan.
  const kept = extend && grant && (!set.plan || isSameCode(set.plan, grant.plan)) ? grant : undefined;
  const namedPlan = set.plan ?? (kept?.gives ? null : kept?.plan);
  if (!namedPlan && set.addOns?.length && subscriptions.some(({ access }) => access)) {
    throw new Refusal(
      'invalid_request',
      'This account is paying, and a grant of add-ons would give its whole plan too, even after the payments stop. ' +
        'To give a feature, use `billhook features set`. To grant the plan as well, name it with `--plan` (in the API, `plan`).',
    );
  }
  const plan = set.plan ?? kept?.plan ?? latestPlan(subscriptions, grant);
  if (!plan)
    throw new Refusal('invalid_request', 'plan is required: this account has no subscription to take one from.');
  const asked = { plan, quantity: set.quantity ?? kept?.quantity, addOns: set.addOns ?? kept?.addOns };
  return completeTerms(asked, subscriptions, grant);
}

/** Returns none if there are none, or if the grant in force named a plan and the new grant renews it. */
function subscriptionsToGive(
  extend: boolean | undefined,
  grant: StoredOverride | null,
  all: Evaluated[],
  now: number,
): GrantedSubscription[] {
  const lost = lostSubscriptions(all, now);
  if (grant?.gives) return addToGrant(grant.gives, lost, all);
  if (grant) {
    const subscriptions = all.map(({ subscription }) => subscription);
    const plans = [latestPlan(subscriptions, grant), ...lost.map(({ plan }) => plan)];
    if (extend || plans.every((plan) => isSameCode(plan, grant.plan))) return [];
  }
  return addToGrant([], lost.length > 0 ? lost : lastSubscriptions(all, now), all);
}

/** The plan of a running subscription, or else of the override, or else of the subscription that ended last. */
export function latestPlan(subscriptions: Subscription[], override: Pick<Terms, 'plan'> | null): string | null {
  const latest = byLastDay(subscriptions).at(-1);
  return (latest && isRunning(latest) ? latest.plan : null) ?? override?.plan ?? latest?.plan ?? null;
}

/** Whether access lasts until `until` with no further payment. Dunning can end a subscription that owes on any day. */
export function isPaidUntil(subscription: Subscription, until: string): boolean {
  const { access, status, trialEndsAt, periodEndsAt, accessEndsAt } = subscription;
  const nextCharge = status === 'trialing' ? trialEndsAt : periodEndsAt;
  return access && !isOwing(subscription) && (nextCharge ?? '') >= until && (accessEndsAt ?? until) >= until;
}

/** `last` is the grant being replaced. A new grant of the same plan defaults to at least its quantity and add-ons. */
export function completeTerms(
  { plan, quantity, addOns }: RequestedTerms & { plan: string },
  subscriptions: Subscription[],
  last: StoredOverride | null,
): Terms {
  const ofPlan = subscriptions.filter((each) => isSameCode(each.plan, plan));
  const granted =
    last && (isSameCode(last.plan, plan) || subscriptions.length === 0) ? { ...last, gives: undefined } : null;
  const had = totalsOf(holdingsOf(lastHeld(ofPlan.length > 0 || granted ? ofPlan : subscriptions), granted));
  return {
    plan: ofPlan[0]?.plan ?? plan,
    quantity: quantity ?? Math.max(had.seats, 1),
    addOns: addOns ?? had.addOns,
  };
}

/** The latest subscription, and any others of the same plan that run beside it or ended at the same time. */
function lastHeld(subscriptions: Subscription[]): Subscription[] {
  const latest = byLastDay(subscriptions).at(-1);
  if (!latest) return [];
  const isBeside = (each: Subscription): boolean =>
    isRunning(latest) ? isRunning(each) : each.endedAt !== null && each.endedAt === latest.endedAt;
  return subscriptions.filter((each) => each === latest || (each.plan === latest.plan && isBeside(each)));
}

function isRunning({ status }: Subscription): boolean {
  return status !== 'expired' && status !== 'future';
}

/** Sorts by last day, with running subscriptions after all others. A subscription with no last day sorts early. */
function byLastDay(subscriptions: Subscription[]): Subscription[] {
  const lastDay = ({ endedAt, periodEndsAt }: Subscription): string => endedAt ?? periodEndsAt ?? '';
  return subscriptions.toSorted(
    (a, b) => Number(isRunning(a)) - Number(isRunning(b)) || lastDay(a).localeCompare(lastDay(b)),
  );
}
