/** Describes subscriptions for a reconcile's report. */
import type { Subscription } from '../../../billing/model.js';
import { describePlan } from '../../../billing/wording.js';
import { recordProgress } from '../../../store/reconciles.js';
import type { StoredSubscription } from '../../../store/subscriptions.js';
import type { RecurlyDeps } from '../api/index.js';

export function inBrief(subscription: Subscription): string {
  const { status, access, periodEndsAt } = subscription;
  return `${status}, ${describePlan(subscription)}, ${access ? 'access' : 'no access'}${periodEndsAt ? `, period ends ${periodEndsAt}` : ''}`;
}

/** Puts subscriptions that are about to be dropped into the run's report. */
export function reportDropped(deps: RecurlyDeps, run: string, dropped: StoredSubscription[]): Promise<void> {
  const drift = dropped.map(({ id, account, subscription }) => ({
    subscription: id,
    account,
    stored: inBrief(subscription),
    found: 'no such subscription, so it was dropped',
  }));
  return recordProgress(deps, run, 'subscriptions', dropped.length, drift);
}
