/** What a grant gives where the operator does not say: what the account last had. */
import type { OverrideRequest } from './causes.js';
import { sumOf, totalsOf, type Held } from './holdings.js';
import type { Override, Subscription } from './model.js';

export function latestPlan(subscriptions: Subscription[], override: Override | null): string | null {
  return byLastDay(subscriptions).at(-1)?.plan ?? override?.plan ?? null;
}

/** `last` is the override that this one replaces. */
export function completeOverride(
  { access, plan, quantity, addOns, until, actor, reason }: OverrideRequest,
  subscriptions: Subscription[],
  last: Override | null,
): Override {
  if (!access) return { access, plan: null, quantity: null, addOns: [], until, actor, reason };
  const had = totalsOf(sumOf(lastHeld(plan, subscriptions, last)));
  return {
    access,
    plan,
    quantity: quantity ?? Math.max(had.seats, 1),
    addOns: addOns ?? had.addOns,
    until,
    actor,
    reason,
  };
}

/** Of that plan if it has had it, and otherwise of its latest. A grant comes first, so that more days take nothing away. */
function lastHeld(plan: string | null, subscriptions: Subscription[], last: Override | null): Held[] {
  const granted = last?.access ? [{ ...last, quantity: last.quantity ?? 1 }] : [];
  if (last?.plan === plan && granted.length > 0) return granted;

  const ordered = byLastDay(subscriptions);
  const latest = ordered.findLast((each) => each.plan === plan) ?? ordered.at(-1);
  if (!latest) return granted;
  const together = ordered.filter((each) => each.plan === latest.plan && isRunning(each));
  return together.length > 0 ? together : [latest];
}

function isRunning({ status }: Subscription): boolean {
  return status !== 'expired' && status !== 'future';
}

/** Those that have not started come first, and those that are running last. */
function byLastDay(subscriptions: Subscription[]): Subscription[] {
  const lastDay = ({ endedAt, periodEndsAt }: Subscription): string => endedAt ?? periodEndsAt ?? '';
  return subscriptions.toSorted(
    (a, b) => Number(isRunning(a)) - Number(isRunning(b)) || lastDay(a).localeCompare(lastDay(b)),
  );
}
