/** An account's refresh also looks for what only a lost webhook would have told: older debts, and late payments. */
import type { AccountSnapshot } from '../../billing/model.js';
import { billingTime, DAY } from '../../billing/time.js';
import type { StoreDeps } from '../../store/account-transaction.js';
import type { StoredSubscription } from '../../store/subscriptions.js';
import type { AnySubscription } from './api/app-stores.js';
import type { Read } from './api/batches.js';
import type { Reader } from './api/reader.js';
import { givesAccess, isLive } from './confirm.js';
import { paymentEntries } from './payments.js';
import type { Doubts } from './read-invoices.js';
import { reduceInvoice } from './reduce-invoice.js';
import { reducePayment } from './reduce-payment.js';
import { rememberInvoices } from './snapshot.js';
import { readable } from './unreadable.js';

/** Listing a subscription's invoices costs a request, and an account can have thousands of subscriptions. */
const MOST_LISTED = 5;
const RECENT = 30 * DAY;

/** Marks the running subscriptions whose older invoices are looked for. Those that are known to owe come first. */
export function withDoubts(
  listed: Read<AnySubscription>[],
  stored: StoredSubscription[],
): (Read<AnySubscription> & Doubts)[] {
  const owing = new Set<unknown>(stored.filter(({ subscription }) => subscription.unpaid).map(({ id }) => id));
  const doubted = listed
    .filter(({ value }) => isLive(value.state))
    .sort((a, b) => Number(owing.has(b.value.uuid)) - Number(owing.has(a.value.uuid)))
    .slice(0, MOST_LISTED);
  return listed.map((read) => ({ ...read, afterLostWebhooks: doubted.includes(read) }));
}

/**
 * Puts on the timeline each payment or refund that came after its subscription had ended. It looks at the subscriptions
 * that ended lately, and at the last that ended if the account has no access.
 */
export async function recordLatePayments(deps: StoreDeps, reader: Reader, found: AccountSnapshot[]): Promise<void> {
  const subscriptions = found.flatMap(({ account, snapshot: { id, shortId, terms } }) =>
    shortId && !terms.inApp
      ? { id, shortId, account, endedAt: terms.state === 'expired' ? terms.expiresAt : null }
      : [],
  );
  const hasAccess = found.some((each) => givesAccess(deps, each));
  const since = billingTime(Date.now(), deps.policy.clock) - RECENT;
  const ended = subscriptions
    .flatMap(({ shortId, endedAt }) => (endedAt ? { shortId, endedAt } : []))
    .sort((a, b) => b.endedAt.localeCompare(a.endedAt))
    .filter(({ endedAt }, index) => Date.parse(endedAt) >= since || (index === 0 && !hasAccess))
    .slice(0, MOST_LISTED);

  await Promise.all(
    ended.map(async ({ shortId, endedAt }) => {
      const listed = await reader.invoicesOf(shortId);
      const entries = listed
        .flatMap(({ transactions }) => (transactions ?? []).flatMap((raw) => readable(reducePayment, raw)))
        .filter(({ at }) => at > endedAt)
        .flatMap((payment) => {
          const paidFor = subscriptions.filter((each) => payment.subscriptionShortIds.includes(each.shortId));
          return paymentEntries(payment, paidFor, { cause: 'refresh' });
        });
      const invoices = listed.flatMap((raw) => readable(reduceInvoice, raw));
      if (entries.length > 0) await rememberInvoices(deps, invoices, entries);
    }),
  );
}
