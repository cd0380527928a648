/** In the end, the API and the receiver both hold what the provider and the operators said. */
import { isDeepStrictEqual } from 'node:util';
import type { Observations, RebatePayStep, Truth, TruthSince, Violation } from '../observations.js';
import { toldByEvents } from './events.js';
import { lostWithTemporal } from './losses.js';
import { isLostWithItsCode, overrideRequests } from './restore.js';

const NOTHING: Truth = { access: false, plans: [], subscriptions: [] };

export function wrongAnswers(seen: Observations): Violation[] {
  const inFull = ({ access, plans, subscriptions }: Truth): object => ({
    access,
    plans,
    subscriptions: subscriptions
      .map(({ id, status, access, plan, quantity }) => [id, status, access, quantity, plan].join(' '))
      .sort(),
  });
  return [...rightAnswers(seen)].flatMap(([account, right]) =>
    compare('answer', account, inFull(seen.answers.get(account) ?? NOTHING), inFull(right)),
  );
}

/** The receiver hears only of what an account may use, and is taken to know what was so before the installation. */
export function wrongAtTheReceiver(seen: Observations): Violation[] {
  const usable = ({ access, plans, subscriptions }: Truth): object => ({
    access,
    plans,
    seats: subscriptions.flatMap((each) => (access && each.access ? `${each.quantity} ${each.plan}` : [])).sort(),
  });
  const held = new Map(toldByEvents(seen.accepted).map(({ account, answer }) => [account, answer]));
  return [...rightAnswers(seen)].flatMap(([account, right]) => {
    const found = held.get(account) ?? truthAt(seen.histories.get(account), seen.installedAt);
    // The restored store has never heard of an account that had only a lost override, so it cannot announce it.
    if (!seen.histories.has(account) && hasOnlyLostOverrides(seen, account)) return [];
    if (right.subscriptions.length === 0 && isLostWithItsCode(seen, account, 'access.changed')) return [];
    return compare('receiver', account, usable(found), usable(right));
  });
}

function hasOnlyLostOverrides({ overrides, restore }: Observations, account: string): boolean {
  if (!restore) return false;
  return overrides
    .filter((request) => request.account === account && request.override)
    .every(({ askedAt, confirmedAt = askedAt }) => askedAt >= restore.backupAt && confirmedAt < restore.at);
}

function rightAnswers(seen: Observations): Map<string, Truth> {
  const lost = lostWithTemporal(seen);
  const overrides = new Map(overrideRequests(seen).map(({ account, override }) => [account, override]));

  function rightAnswer(account: string): Truth {
    const steps = seen.rebatePaySteps.get(account) ?? [];
    const kept = steps.filter(({ id }) => !lost.has(id));
    const last = truthAt(seen.histories.get(account), Infinity);
    const erased = seen.erasures.find((erasure) => erasure.account === account)?.subscription;
    const whole = { ...last, subscriptions: last.subscriptions.filter(({ id }) => id !== erased) };
    const truth = kept.length < steps.length ? knowableFrom(kept, whole) : whole;
    const override = overrides.get(account);
    if (!override || override.until) return truth;
    const plans = override.access ? [...new Set([...truth.plans, String(override.plan)])].sort() : [];
    return { ...truth, access: override.access, plans };
  }

  return new Map([...seen.histories.keys(), ...overrides.keys()].map((account) => [account, rightAnswer(account)]));
}

/** ReBate Pay cannot be asked, so where a notification was lost, the others are all that there is to go by. */
function knowableFrom(steps: RebatePayStep[], { subscriptions: [subscription] }: Truth): Truth {
  const types = steps.map(({ type }) => type);
  if (!subscription || types.every((type) => type === 'payment.failed')) return NOTHING;
  if (types.includes('subscription.ended'))
    return { ...NOTHING, subscriptions: [{ ...subscription, status: 'expired', access: false }] };
  const owing = types.at(-1) === 'payment.failed' ? 'past_due' : 'active';
  const status = types.includes('subscription.canceled') ? 'canceled' : owing;
  return {
    access: true,
    plans: [String(subscription.plan)],
    subscriptions: [{ ...subscription, status, access: true }],
  };
}

function truthAt(history: TruthSince[] | undefined, time: number): Truth {
  return history?.findLast(({ at }) => at <= time)?.truth ?? NOTHING;
}

function compare(kind: Violation['kind'], account: string, found: object, right: object): Violation[] {
  if (isDeepStrictEqual(found, right)) return [];
  return [
    { kind, account, detail: `${account} has ${JSON.stringify(found)}, but should have ${JSON.stringify(right)}` },
  ];
}
