/**
 * Compares the store's subscriptions with what Recurly says of their accounts. Grants, blocks and grace are applied on
 * top of those subscriptions, so they are never a difference.
 */
import type recurly from 'recurly';
import { unpaidInvoices } from '../../../billing/invoices.js';
import { hasAccount, reducePurchase } from '../app-stores/reduce.js';
import { isLive } from '../confirm.js';
import { invoicesFor } from '../subscription-invoices.js';
import type { AppSample } from './app-stores.js';
import type { Claim } from './assumptions.js';
import { about, msBetween, type Check, type Observation } from './observation.js';
import { isLiveInStore, sampledOf, tryReducing, type SampledSubscription, type WebSample } from './sample.js';

type Sample = WebSample & { apps: AppSample };

const REPAIR = 'Run `billhook reconcile --full`, and check again.';

function compareLive(sample: Sample, account: recurly.Account): Observation[] {
  const all = sample.subscriptionsOf.get(account.id);
  const ours = isLiveInStore(sample, account, all ?? sampledOf(sample, account));
  if (ours === undefined) return [];
  const subject = about.account(account);
  if (ours === account.hasLiveSubscription) return [{ subject, holds: true }];
  // Recurly deletes a subscription that is canceled before it starts, and leaves no trace of when it did so.
  const mayBeDeleted = sample.answers?.subscriptions.some(
    ({ account: code, status, id }) =>
      code === account.code && status === 'future' && !all?.some(({ uuid }) => uuid === id),
  );
  // If the account's own list contradicts the flag, then the flag is at fault. Another check reports that.
  const isCertain = all?.some(({ state }) => isLive(state)) === !ours && !mayBeDeleted;
  return [{ subject, holds: isCertain ? false : undefined }];
}

/** The payer's flag also counts one-off invoices and those of other subscriptions, so the invoice itself decides. */
function comparePastDue({ answers, raw, invoices }: Sample, subscription: SampledSubscription): Observation[] {
  const stored = answers?.subscriptions.find(({ id }) => id === subscription.id);
  const flag = raw.accounts.get(subscription.payerId)?.hasPastDueInvoice;
  const { state } = subscription.terms;
  if (!answers || !stored || typeof flag !== 'boolean' || state === 'future' || state === 'expired') return [];

  const debt = unpaidInvoices(stored.snapshot.invoices).find(({ collecting }) => collecting);
  // A later payment does not clear a manual invoice, so that invoice is a debt even if it is not the latest.
  const manualDebt = [...invoices.values()].find(
    (it) => it.manual && it.raw.state === 'past_due' && it.subscriptionShortIds.includes(subscription.shortId),
  );
  const invoice = invoices.get(debt?.id ?? manualDebt?.id ?? subscription.latestInvoiceId);
  const changes = [subscription.updatedAt, stored.snapshot.updatedAt, invoice?.raw.updatedAt];
  if (!invoice || changes.some((time) => msBetween(answers.settledAt, time) > 0)) return [];

  const [found] = invoicesFor(subscription, [invoice]);
  const isWrong = debt
    ? !invoice.collecting
    : invoice.raw.state === 'past_due' && found?.standing === 'unpaid' && !invoice.hasMoreLines;
  return isWrong || flag === Boolean(debt) ? [{ subject: about.invoice(invoice.raw), holds: !isWrong }] : [];
}

export const answerChecks = {
  readable: {
    text: 'billhook can read each subscription and invoice',
    ifWrong:
      'A subscription that billhook cannot read keeps its last answer, or gives no access if it is new. Please report this as a bug.',
    looksFor: 'subscription or invoice',
    parts: { subscription: 'subscription', invoice: 'invoice' },
    observe: ({ raw, subscriptions, invoices, apps }) => [
      ...[...raw.subscriptions].map(([id, it]) => ({
        subject: about.subscription(it),
        holds: subscriptions.has(id),
        part: 'subscription',
      })),
      ...[...raw.invoices].map(([id, it]) => ({
        subject: about.invoice(it),
        holds: invoices.has(id),
        part: 'invoice',
      })),
      ...apps.purchases.filter(hasAccount).map((it) => ({
        subject: about.purchase(it),
        holds: tryReducing(() => reducePurchase(it, undefined)) !== undefined,
        part: 'subscription',
      })),
    ],
  },
  liveAnswers: {
    text: 'billhook and `has_live_subscription` agree on which accounts have a subscription',
    ifWrong: `A customer who pays may be locked out, or one who has left may keep access. ${REPAIR}`,
    looksFor: 'account that is unchanged since the last reconcile',
    needs: 'answers',
    observe: (sample) => [...sample.raw.accounts.values()].flatMap((account) => compareLive(sample, account)),
  },
  pastDueAnswers: {
    text: 'billhook and `has_past_due_invoice` agree on which subscriptions are past due',
    ifWrong: `The status is wrong. If grace is set, a customer who has paid may be locked out, or a debtor may keep access. ${REPAIR}`,
    looksFor: 'running subscription that is unchanged since the last reconcile',
    needs: 'answers',
    observe: (sample) => [...sample.subscriptions.values()].flatMap((each) => comparePastDue(sample, each)),
  },
} satisfies Record<string, Claim & Check<Sample>>;
