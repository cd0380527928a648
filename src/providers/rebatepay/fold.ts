/** ReBate Pay cannot be asked about a subscription, so its snapshot is a fold over the notifications recorded. */
import type { EndCause, Snapshot, Terms } from '../../billing/model.js';
import { toSecond } from '../../billing/time.js';
import type { ImportedRow } from './imported-row.js';

export interface FoldedNotification {
  id: string;
  type: string;
  time?: number;
  customer?: string;
  plan?: string;
}

type State = Terms['state'] | null;

const paid = (state: State): State => (state === 'canceled' ? state : 'active');

/** Each type's rank among notifications with the same time, and its effect on the state. */
const STEPS = new Map<string, { rank: number; next: (state: State) => State }>([
  ['subscription.created', { rank: 1, next: () => 'active' }],
  ['payment.failed', { rank: 2, next: (state) => (state === 'active' ? 'past_due' : state) }],
  ['payment.succeeded', { rank: 3, next: paid }],
  ['billing_record.paid', { rank: 3, next: paid }],
  ['subscription.canceled', { rank: 4, next: () => 'canceled' }],
  ['subscription.ended', { rank: 5, next: () => 'expired' }],
]);

function endCauseAfter(state: State): EndCause {
  if (state === 'past_due') return 'nonpayment';
  return state === 'canceled' ? 'canceled' : 'other';
}

export const foldedTypes = [...STEPS.keys()];

/**
 * `null` while nothing says that the subscription exists. An imported row counts as a `subscription.created` in its
 * status, older than every notification.
 */
export function fold(
  id: string,
  facts: FoldedNotification[],
  fetchedAt: string,
  imported?: ImportedRow,
): { customer?: string; snapshot: Snapshot } | null {
  const steps = facts.flatMap((fact) => {
    const step = STEPS.get(fact.type);
    return step ? [{ ...fact, ...step }] : [];
  });
  const timed = steps.every(({ time }) => time !== undefined);
  const timeOf = ({ time }: FoldedNotification): number => (timed ? (time ?? 0) : 0);
  steps.sort((a, b) => timeOf(a) - timeOf(b) || a.rank - b.rank || Number(a.id > b.id) - Number(a.id < b.id));

  const end = steps.findIndex(({ next }) => next(null) === 'expired');
  const lastLiveState = (end < 0 ? steps : steps.slice(0, end)).reduce<State>(
    (last, { next }) => next(last),
    imported?.status ?? null,
  );
  const state = end < 0 ? lastLiveState : 'expired';
  if (!state) return null;

  // A payment's price may be that of a fee or a proration, so the subscription's own notifications take precedence.
  const own = steps.filter(({ type }) => type.startsWith('subscription.'));
  const plan = [...steps, imported, ...own].findLast((each) => each?.plan)?.plan ?? null;
  // A file can be mistyped, so any notification that names the customer takes precedence over it.
  const customer = [imported, ...steps, ...own].findLast((each) => each?.customer)?.customer;
  const importedAs = own.some(({ type }) => type === 'subscription.created') ? undefined : imported?.status;
  const when = (type: string): string | null => {
    const time = steps.find((step) => step.type === type)?.time;
    return time === undefined ? null : toSecond(time);
  };
  return {
    customer,
    snapshot: {
      provider: 'rebatepay',
      id,
      shortId: null,
      terms: {
        state,
        plan,
        quantity: 1,
        addOns: [],
        createdAt: when('subscription.created'),
        startsAt: null,
        trialEndsAt: null,
        periodStartedAt: null,
        periodEndsAt: null,
        canceledAt: when('subscription.canceled'),
        expiresAt: when('subscription.ended'),
        pausesAt: null,
        resumesAt: null,
        endCause: end < 0 ? null : endCauseAfter(lastLiveState),
        pendingChange: null,
      },
      invoices: [],
      // An imported subscription has had its first period, so its next bill is a renewal.
      cycle: steps.findLast(({ type }) => type === 'billing_record.paid')?.id ?? (importedAs ? 'imported' : null),
      basis: timed ? 'by_time' : 'by_rank',
      ...(importedAs && { importedAs }),
      updatedAt: toSecond(fetchedAt),
      fetchedAt,
    },
  };
}
