/** The status table. A snapshot is evaluated as of the time it was fetched, so a passing date alone never ends access. */
import { unpaidInvoices } from './invoices.js';
import { appStoreNames, providerNames } from './model.js';
import type { EndCause, Invoice, Policy, Snapshot, Status, Subscription, Terms } from './model.js';
import { billingTime, earliest, toDay, toSecond, type FormatTime } from './time.js';

/**
 * Only the store knows the `payer` of a debt, because a snapshot holds no account code. `formatTime` writes the times in
 * the `reason`.
 */
export function evaluate(
  snapshot: Snapshot,
  policy: Policy,
  payer: string | null = null,
  formatTime: FormatTime = toDay,
): Subscription {
  const { terms } = snapshot;
  const checkedAt = billingTime(Date.parse(snapshot.fetchedAt), policy.clock);
  const status = statusOf(snapshot, checkedAt);
  const live = status !== 'future' && status !== 'paused' && status !== 'expired';
  const grace = live ? graceOf(snapshot, policy) : null;
  const graceIsOver = grace !== null && checkedAt > Date.parse(grace.endsAt);
  const access = live && !graceIsOver && !isWithheldInApp(terms);
  const ended = status === 'expired';
  const change = terms.pendingChange;
  const [debt] = unpaidInvoices(snapshot.invoices);

  return {
    id: snapshot.id,
    status,
    access,
    reason: graceIsOver
      ? `Invoice ${grace.invoice.number} is unpaid; grace ended ${formatTime(grace.endsAt)}`
      : explain(status, snapshot, formatTime),
    plan: terms.plan,
    quantity: terms.quantity,
    addOns: terms.addOns,
    periodEndsAt: terms.periodEndsAt,
    accessEndsAt: access ? earliest(terms.expiresAt, terms.pausesAt, grace?.endsAt ?? null) : null,
    confirmed: snapshot.basis === 'fetched',
    checkedAt: toSecond(checkedAt),
    trialEndsAt: terms.trialEndsAt,
    canceledAt: ended || status === 'canceled' ? terms.canceledAt : null,
    endedAt: ended ? terms.expiresAt : null,
    endCause: ended ? (terms.endCause ?? null) : null,
    unpaid: debt
      ? { invoice: debt.number, amount: debt.balance ?? debt.amount, currency: debt.currency, dueAt: debt.dueAt, payer }
      : null,
    pendingChange: ended || !change ? null : { ...change, addOns: change.addOns ?? terms.addOns },
    appStore: terms.inApp?.store ?? null,
  };
}

/** An app store decides its own grace period. Its subscriptions have no invoices, so `graceOf` never applies to them. */
function isWithheldInApp({ state, inApp }: Terms): boolean {
  return inApp !== undefined && (inApp.isTestOnLiveSite || (state === 'past_due' && !inApp.inGracePeriod));
}

function statusOf({ terms, invoices }: Snapshot, checkedAt: number): Status {
  // Recurly's "active" includes both dunning and the trial.
  if (terms.state !== 'active') return terms.state;
  if (unpaidInvoices(invoices).length > 0) return 'past_due';
  return terms.trialEndsAt && checkedAt < Date.parse(terms.trialEndsAt) ? 'trialing' : 'active';
}

/**
 * Grace applies only to an automatically collected period. After a declined upgrade the period itself is still paid
 * for, and a manual invoice is for a person to chase.
 */
export function graceOf({ invoices }: Snapshot, { graceMs }: Policy): { invoice: Invoice; endsAt: string } | null {
  const invoice = unpaidInvoices(invoices).find(({ purpose, manual }) => purpose === 'cycle' && !manual);
  if (graceMs === null || !invoice) return null;
  return { invoice, endsAt: toSecond(Date.parse(invoice.graceStartsAt ?? invoice.dueAt) + graceMs) };
}

function explain(status: Status, snapshot: Snapshot, formatTime: FormatTime): string {
  const reason = describe(status, snapshot, formatTime);
  return snapshot.basis === 'by_rank' ? `${reason} (its notifications have no time, and are ordered by type)` : reason;
}

const WHY_IT_ENDED: Record<EndCause, string> = {
  canceled: '; it was canceled',
  nonpayment: '; it was not paid for',
  other: '; its term ran out, or it was terminated',
};

function describe(status: Status, { provider, terms, invoices }: Snapshot, formatTime: FormatTime): string {
  const dated = (words: string, time: string | null): string => (time ? `${words} ${formatTime(time)}` : '');
  const name = providerNames[provider];
  const { inApp } = terms;
  if (inApp?.isTestOnLiveSite && status !== 'expired')
    return 'A test purchase, which gives access only on a sandbox site';
  const store = inApp?.store ? appStoreNames[inApp.store] : 'the app store';
  if (inApp && status === 'past_due')
    return `The renewal failed; ${store} is retrying, ${inApp.inGracePeriod ? 'within' : 'outside'} its grace period`;
  if (inApp && status === 'expired' && terms.endCause === 'other') {
    const isEarly = (terms.expiresAt ?? '') < (terms.periodEndsAt ?? '');
    const why = isEarly ? `${store} ended it early, as it does after a refund` : 'it was not renewed, or was refunded';
    return `Expired${dated('', terms.expiresAt)}; ${why}`;
  }
  switch (status) {
    case 'future':
      return `Not started yet${dated('; starts', terms.startsAt)}`;
    case 'trialing':
      return `In trial${dated(' until', terms.trialEndsAt)}`;
    case 'active':
      return `Active${dated('; pauses', terms.pausesAt) || dated('; ends', terms.expiresAt) || dated('; renews', terms.periodEndsAt)}`;
    case 'past_due': {
      const [invoice] = unpaidInvoices(invoices);
      if (!invoice) return 'The last payment failed';
      return invoice.collecting
        ? `Invoice ${invoice.number} is past due; ${name} is still collecting`
        : `Invoice ${invoice.number} failed; ${name} has kept the subscription`;
    }
    case 'canceled':
      return `Canceled; runs until ${terms.expiresAt ? formatTime(terms.expiresAt) : `${name} ends it`}`;
    case 'paused':
      return `Paused${dated(' until', terms.resumesAt)}`;
    case 'expired':
      return `Expired${dated('', terms.expiresAt)}${terms.endCause ? WHY_IT_ENDED[terms.endCause] : ''}`;
  }
}
