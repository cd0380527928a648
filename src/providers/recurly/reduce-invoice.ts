import type recurly from 'recurly';
import { z } from 'zod';
import type { Invoice } from '../../billing/model.js';
import { wasFailedByDecline, type Attempt } from './failed-invoices.js';
import { account, optionalTime, parse, shortIds, time } from './shapes.js';

const lineShape = z.object({
  subscriptionId: z.string().nullish(),
  type: z.string().nullish(),
  origin: z.string().nullish(),
  refund: z.boolean().nullish(),
  amount: z.number().nullish(),
  prorationRate: z.number().nullish(),
  startDate: optionalTime,
  endDate: optionalTime,
});

const invoiceShape = z.object({
  id: z.string(),
  number: z.string(),
  account,
  subscriptionIds: shortIds,
  type: z.string(),
  state: z.string(),
  origin: z.string().nullish(),
  collectionMethod: z.string().nullish(),
  total: z.number(),
  paid: z.number().nullish(),
  balance: z.number().nullish(),
  currency: z.string(),
  createdAt: time,
  updatedAt: time,
  dueAt: optionalTime,
  closedAt: optionalTime,
  dunningCampaignId: z.string().nullish(),
  dunningEventsSent: z.number().nullish(),
  finalDunningEvent: z.boolean().nullish(),
  hasMoreLineItems: z.boolean().nullish(),
  transactions: z
    .array(
      z.object({
        status: z.string().nullish(),
        origin: z.string().nullish(),
        paymentMethod: z.object({ object: z.string().nullish() }).nullish(),
        createdAt: optionalTime,
        updatedAt: optionalTime,
      }),
    )
    .nullish(),
  creditPayments: z
    .array(z.object({ action: z.string().nullish(), amount: z.number().nullish(), voidedAt: optionalTime }))
    .nullish(),
});

/** A line item that charges for a subscription. */
export interface Charge {
  subscriptionShortId: string;
  /** True for the plan's own charge, and false for an add-on, usage or a fee. */
  forPlan: boolean;
  free: boolean;
  prorated: boolean;
  startsAt: string | null;
  endsAt: string | null;
}

/** An invoice as a whole. subscription-invoices.ts works out its meaning for each of its subscriptions. */
export interface ReducedInvoice extends Pick<
  Invoice,
  'isChange' | 'id' | 'number' | 'collecting' | 'manual' | 'amount' | 'balance' | 'currency' | 'createdAt' | 'dueAt'
> {
  account: string;
  accountId: string;
  subscriptionShortIds: string[];
  /** A credit or a refund is money that the merchant owes, so it bears on no status. */
  isCredit: boolean;
  /** `null` on a legacy invoice, where every charge is a "purchase". */
  origin: string | null;
  state: 'open' | 'paid' | 'past_due' | 'failed' | 'voided';
  hasPayment: boolean;
  charges: Charge[];
  hasMoreLines: boolean;
  /** `null` if no transaction shows the payment method. */
  isBoleto: boolean | null;
  dunningCampaignId: string | null;
  lastReminderSent: boolean;
  /** `by` is judged from the invoice alone, assuming Recurly's default settings. failed-invoices.ts refines it. */
  failed: Invoice['failed'];
  /** The stored snapshot has this as an unpaid or open manual invoice, so its payment matters however old it is. */
  wasAwaited?: true;
}

export function reduceInvoice(raw: recurly.Invoice): ReducedInvoice {
  const it = parse(invoiceShape, 'invoice', raw);
  const charges = reduceCharges(raw.lineItems ?? []);
  const balance = leftToPay(it);
  const methods = (it.transactions ?? []).flatMap(({ paymentMethod }) => paymentMethod?.object ?? []);
  return {
    id: it.id,
    number: it.number,
    account: it.account.code,
    accountId: it.account.id,
    subscriptionShortIds: it.subscriptionIds,
    // A legacy invoice holds a change's credits beside its charges, and the credits may be larger.
    isCredit: it.type === 'credit' || !!it.origin?.includes('refund') || (it.total < 0 && charges.length === 0),
    origin: it.type === 'legacy' ? null : (it.origin ?? null),
    state: stateOf(it),
    collecting: it.state === 'past_due' || it.state === 'processing',
    manual: it.collectionMethod === 'manual',
    amount: it.total,
    ...(balance > 0 && balance < it.total && { balance }),
    currency: it.currency,
    hasPayment: (it.paid ?? it.total) > 0,
    charges,
    hasMoreLines: it.hasMoreLineItems ?? false,
    isBoleto: methods.length > 0 ? methods.includes('boleto') : null,
    dunningCampaignId: it.dunningCampaignId ?? null,
    lastReminderSent: it.finalDunningEvent ?? false,
    failed: failureOf(it),
    createdAt: it.createdAt,
    dueAt: it.dueAt ?? it.createdAt,
  };
}

export function reduceCharges(raw: recurly.LineItem[]): Charge[] {
  return parse(z.array(lineShape), 'line item', raw).flatMap((line) => {
    // A credit or a refund has the origin of the charge that it takes back.
    if (!line.subscriptionId || line.type === 'credit' || line.refund || (line.amount ?? 0) < 0) return [];
    return {
      subscriptionShortId: line.subscriptionId,
      forPlan: line.origin === 'plan' || line.origin === 'plan_trial',
      free: line.amount === 0,
      prorated: (line.prorationRate ?? 1) < 1,
      startsAt: line.startDate,
      endsAt: line.endDate,
    };
  });
}

/** Failing an invoice writes its balance off, so the balance of a failed invoice is always 0. */
function leftToPay({ state, total, paid, balance, creditPayments }: z.infer<typeof invoiceShape>): number {
  if (state !== 'failed') return balance ?? total;
  const credits = (creditPayments ?? []).filter(({ action, voidedAt }) => action === 'payment' && !voidedAt);
  return Number(credits.reduce((left, { amount }) => left - (amount ?? 0), total - (paid ?? 0)).toFixed(4));
}

function failureOf(it: z.infer<typeof invoiceShape>): Invoice['failed'] {
  if (it.state !== 'failed') return undefined;
  const at = it.closedAt ?? it.updatedAt;
  const attempts = (it.transactions ?? []).map(({ status, origin, paymentMethod, createdAt, updatedAt }): Attempt => ({
    declined: status === 'declined' || status === 'error',
    byPerson: !!origin?.endsWith('force_collect') || origin === 'recurly_admin',
    method: paymentMethod?.object ?? null,
    startedAt: createdAt ?? it.createdAt,
    endedAt: updatedAt ?? createdAt ?? it.createdAt,
  }));
  if (wasFailedByDecline(attempts, at, !!it.dunningEventsSent)) return { at, by: 'decline' };
  return { at, by: it.finalDunningEvent ? 'dunning' : 'hand' };
}

function stateOf({ state, dunningEventsSent, transactions }: z.infer<typeof invoiceShape>): ReducedInvoice['state'] {
  switch (state) {
    case 'paid':
    case 'past_due':
    case 'failed':
    case 'voided':
      return state;
    case 'closed':
      return 'paid';
    case 'processing':
      // A direct debit passes through here on its first try, and again on each retry after a failure.
      return dunningEventsSent || transactions?.some(({ status }) => status === 'declined') ? 'past_due' : 'open';
    default:
      return 'open';
  }
}
