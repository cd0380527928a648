import { createHash } from 'node:crypto';
import type { Books } from './books.js';
import { isOpen, leftToPay, NET_TERMS_DAYS, payerOf } from './invoicing.js';
import { isPastDue } from './legal-steps.js';
import { ADD_ON_PRICE, PLAN_PRICE, priceOf } from './line-items.js';
import { fullNumber, isoTime, shownType } from './records.js';
import type { Account, AddOn, Invoice, LineItem, Stamped, Subscription, Transaction } from './records.js';

/** Every account has these personal details, so that a privacy test knows which text to look for. */
export const PERSONAL_DATA = { firstName: 'Testfirst', lastName: 'Testlast', email: 'testperson@example.com' } as const;

/** An invoice embeds this many line items. The rest have to be listed. */
const EMBEDDED_LINES = 20;

/** A record as the API shows it. */
export type Resource = Record<string, unknown>;

export function siteResource({ mode, legacy }: Books, site: Stamped): Resource {
  const features = legacy ? [] : ['credit_memos', 'subscription_terms'];
  return { ...head('site', site), subdomain: 'simulator', mode, features };
}

export function accountResource(account: Account): Resource {
  const has = (...states: Subscription['state'][]): boolean =>
    account.subscriptions.some(({ state }) => states.includes(state));
  return {
    ...head('account', account),
    ...accountMini(account),
    state: account.closedAt === null ? 'active' : 'inactive',
    has_live_subscription: has('active', 'canceled', 'future', 'paused'),
    has_active_subscription: has('active'),
    has_future_subscription: has('future'),
    has_canceled_subscription: has('canceled'),
    has_paused_subscription: has('paused'),
    has_past_due_invoice: account.invoices.some(isPastDue),
    billing_info: { object: 'billing_info', payment_method: { object: account.paysBy } },
    deleted_at: time(account.closedAt),
  };
}

export function subscriptionResource(subscription: Subscription): Resource {
  const { state, startsAt, periodStartedAt, periodEndsAt, periodSeconds, trialEndsAt, remainingCycles } = subscription;
  const onceStarted = (seconds: number): string | null => (state === 'future' ? null : isoTime(seconds));
  const isPausing = subscription.pausedAt !== null;
  return {
    ...head('subscription', subscription),
    uuid: subscription.uuid,
    account: accountMini(subscription.account),
    plan: catalogueEntry('plan', subscription.plan),
    state,
    pending_change: subscription.pendingChange && {
      object: 'subscription_change',
      subscription_id: subscription.id,
      plan: catalogueEntry('plan', subscription.pendingChange.plan),
      quantity: subscription.pendingChange.quantity,
      add_ons: addOnResources(subscription, subscription.pendingChange.addOns),
      activate_at: isoTime(periodEndsAt),
      activated: false,
    },
    current_period_started_at: onceStarted(periodStartedAt),
    current_period_ends_at: onceStarted(periodEndsAt),
    current_term_started_at: onceStarted(periodStartedAt),
    current_term_ends_at: onceStarted(periodEndsAt + remainingCycles * periodSeconds),
    trial_started_at: trialEndsAt === null ? null : isoTime(startsAt),
    trial_ends_at: time(trialEndsAt),
    remaining_billing_cycles: remainingCycles,
    total_billing_cycles: 1,
    renewal_billing_cycles: subscription.autoRenew ? 1 : null,
    auto_renew: subscription.autoRenew,
    paused_at: time(subscription.pausedAt),
    remaining_pause_cycles: isPausing ? subscription.remainingPauseCycles : null,
    resume_at: isPausing ? isoTime(periodEndsAt + subscription.remainingPauseCycles * periodSeconds) : null,
    currency: payerOf(subscription.account).currency,
    unit_amount: PLAN_PRICE,
    quantity: subscription.quantity,
    add_ons: addOnResources(subscription, subscription.addOns),
    subtotal: priceOf(subscription),
    total: priceOf(subscription),
    ...collection(subscription),
    expiration_reason: subscription.expirationReason,
    activated_at: isoTime(startsAt),
    canceled_at: time(subscription.canceledAt),
    expires_at: time(subscription.expiresAt),
    active_invoice_id: subscription.invoices.findLast(({ type, legacy }) => legacy || type === 'charge')?.id ?? null,
  };
}

function addOnResources({ id }: Subscription, addOns: AddOn[]): Resource[] {
  return addOns.map(({ code, quantity }) => ({
    id: digest(`${id}:${code}`, 12),
    object: 'subscription_add_on',
    subscription_id: id,
    add_on: catalogueEntry('add_on', code),
    quantity,
    unit_amount: ADD_ON_PRICE,
  }));
}

export function invoiceResource(invoice: Invoice): Resource {
  return {
    ...head('invoice', invoice),
    ...invoiceMini(invoice),
    uuid: digest(invoice.id, 32),
    origin: invoice.legacy ? (invoice.type === 'credit' ? 'refund' : 'purchase') : invoice.origin,
    account: accountMini(invoice.account),
    subscription_ids: invoice.subscriptions.map(({ id }) => id),
    previous_invoice_id: invoice.previous?.id ?? null,
    ...collection(invoice),
    currency: invoice.account.currency,
    subtotal: invoice.total,
    total: invoice.total,
    paid: invoice.paid,
    balance: isOpen(invoice) ? leftToPay(invoice) : 0,
    credit_payments: invoice.creditPayments.map((credit) => ({
      ...head('credit_payment', credit),
      action: credit.action,
      currency: invoice.account.currency,
      amount: credit.amount,
      voided_at: null,
    })),
    line_items: invoice.lines.slice(0, EMBEDDED_LINES).map(lineItemResource),
    has_more_line_items: invoice.lines.length > EMBEDDED_LINES,
    transactions: invoice.transactions.map(transactionResource),
    due_at: time(invoice.dueAt),
    closed_at: time(invoice.closedAt),
    dunning_campaign_id: invoice.dunning.id,
    dunning_events_sent: invoice.dunningEventsSent,
    final_dunning_event: invoice.finalDunningEvent,
  };
}

export function lineItemResource(line: LineItem): Resource {
  return {
    ...head('line_item', line),
    type: line.amount < 0 ? 'credit' : 'charge',
    state: 'invoiced',
    subscription_id: line.subscription?.id ?? null,
    ...(line.subscription && { bill_for_account_id: line.subscription.account.id }),
    origin: line.origin,
    currency: line.subscription ? payerOf(line.subscription.account).currency : 'USD',
    amount: line.amount,
    proration_rate: line.prorationRate,
    start_date: isoTime(line.startsAt),
    end_date: time(line.endsAt),
  };
}

export function dunningCampaignResource(campaign: Books['dunningCampaign']): Resource {
  const settings = { fail_invoice: campaign.failInvoice, total_recycling_days: campaign.days };
  return {
    ...head('dunning_campaign', campaign),
    code: 'default',
    default_campaign: true,
    dunning_cycles: ['automatic', 'manual'].map((type) => ({
      type,
      ...settings,
      updated_at: isoTime(campaign.updatedAt),
    })),
  };
}

export function transactionResource(transaction: Transaction): Resource {
  const { invoice, status } = transaction;
  return {
    ...head('transaction', transaction),
    uuid: transaction.uuid,
    original_transaction_id: transaction.original?.id ?? null,
    account: invoice && accountMini(invoice.account),
    invoice: invoice && invoiceMini(invoice),
    subscription_ids: invoice?.subscriptions.map(({ id }) => id) ?? [],
    type: transaction.type,
    origin: status === 'chargeback' ? 'chargeback' : invoice?.origin === 'renewal' ? 'recurring' : 'api',
    currency: invoice?.account.currency ?? 'USD',
    amount: transaction.amount,
    status,
    success: status === 'success',
    refunded: transaction.refunded,
    collection_method: invoice?.manual ? 'manual' : 'automatic',
    payment_method: { object: transaction.method },
    voided_at: time(transaction.voidedAt),
  };
}

export function accountMini({ id, code, parent }: Account): Resource {
  return {
    id,
    object: 'account',
    code,
    email: PERSONAL_DATA.email,
    first_name: PERSONAL_DATA.firstName,
    last_name: PERSONAL_DATA.lastName,
    parent_account_id: parent?.id ?? null,
    bill_to: parent ? 'parent' : 'self',
  };
}

function invoiceMini(invoice: Invoice): Resource {
  const { id, state } = invoice;
  return { id, object: 'invoice', number: fullNumber(invoice), type: shownType(invoice), state };
}

function collection({ manual }: { manual: boolean }): Resource {
  return { collection_method: manual ? 'manual' : 'automatic', net_terms: manual ? NET_TERMS_DAYS : 0 };
}

export function catalogueEntry(object: string, code: string): Resource {
  return { id: digest(`${object}:${code}`, 12), object, code, name: code };
}

export function head(object: string, { id, createdAt, updatedAt }: Stamped): Resource {
  return { id, object, created_at: isoTime(createdAt), updated_at: isoTime(updatedAt) };
}

export function time(seconds: number | null): string | null {
  return seconds === null ? null : isoTime(seconds);
}

export function digest(text: string, length: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length);
}
