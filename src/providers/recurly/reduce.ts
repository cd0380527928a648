/** Recurly's objects embed names, emails and addresses. Only what these functions pick ever leaves an activity. */
import type recurly from 'recurly';
import { z } from 'zod';
import { Failure } from '../../failure.js';
import type { Invoice, Terms } from '../../billing/model.js';
import { toSecond } from '../../billing/time.js';

const time = z.date().transform(toSecond);
const optionalTime = time.nullish().transform((value) => value ?? null);
const account = z.object({
  id: z.string(),
  code: z.string(),
  billTo: z.string().nullish(),
  parentAccountId: z.string().nullish(),
});
const shortIds = z
  .array(z.string())
  .nullish()
  .transform((ids) => ids ?? []);

const subscriptionShape = z.object({
  id: z.string(),
  uuid: z.string(),
  account,
  state: z.enum(['future', 'active', 'canceled', 'paused', 'expired', 'failed']),
  plan: z.object({ code: z.string() }),
  quantity: z.number(),
  addOns: z.array(z.object({ addOn: z.object({ code: z.string() }), quantity: z.number().nullish() })).nullish(),
  autoRenew: z.boolean().nullish(),
  activeInvoiceId: z.string().nullish(),
  createdAt: time,
  updatedAt: time,
  activatedAt: optionalTime,
  trialEndsAt: optionalTime,
  currentPeriodStartedAt: optionalTime,
  currentPeriodEndsAt: optionalTime,
  currentTermEndsAt: optionalTime,
  canceledAt: optionalTime,
  expiresAt: optionalTime,
  pausedAt: optionalTime,
  resumeAt: optionalTime,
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
  currency: z.string(),
  createdAt: time,
  updatedAt: time,
  dueAt: optionalTime,
  dunningEventsSent: z.number().nullish(),
  finalDunningEvent: z.boolean().nullish(),
  transactions: z.array(z.object({ status: z.string().nullish() })).nullish(),
});

const transactionShape = z.object({
  id: z.string(),
  account,
  subscriptionIds: shortIds,
  invoice: z.object({ id: z.string(), number: z.string() }).nullish(),
  type: z.string(),
  origin: z.string().nullish(),
  status: z.string(),
  amount: z.number(),
  currency: z.string(),
  createdAt: time,
});

function parse<Shape extends z.ZodType>(shape: Shape, kind: string, value: unknown): z.infer<Shape> {
  const parsed = shape.safeParse(value);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.map(({ path }) => path.join('.')).join(', ');
  throw new Failure('unreadable', `Recurly's ${kind} has a missing or unknown value in: ${fields}.`, {
    permanent: true,
  });
}

export interface ReducedSubscription {
  id: string;
  shortId: string;
  account: string;
  /** The id of the account that its invoices go to. */
  payerId: string;
  latestInvoiceId: string | undefined;
  terms: Terms;
  updatedAt: string;
}

export function reduceSubscription(raw: recurly.Subscription): ReducedSubscription {
  const it = parse(subscriptionShape, 'subscription', raw);
  return {
    id: it.uuid,
    shortId: it.id,
    account: it.account.code,
    payerId: (it.account.billTo === 'parent' ? it.account.parentAccountId : null) ?? it.account.id,
    latestInvoiceId: it.activeInvoiceId ?? undefined,
    updatedAt: it.updatedAt,
    terms: {
      state: it.state === 'failed' ? 'expired' : it.state,
      plan: it.plan.code,
      quantity: it.quantity,
      addOns: (it.addOns ?? [])
        .map(({ addOn, quantity }) => ({ code: addOn.code, quantity: quantity ?? 1 }))
        .sort((a, b) => a.code.localeCompare(b.code, 'en')),
      createdAt: it.createdAt,
      // A signup whose payment failed never started.
      startsAt: it.state === 'failed' ? null : it.activatedAt,
      trialEndsAt: it.trialEndsAt,
      periodStartedAt: it.currentPeriodStartedAt,
      periodEndsAt: it.currentPeriodEndsAt,
      canceledAt: it.canceledAt,
      expiresAt: it.expiresAt ?? (it.autoRenew === false ? it.currentTermEndsAt : null),
      // `pausedAt` is set as soon as a pause is scheduled, and the pause begins when the period ends.
      pausesAt: it.pausedAt && it.state === 'active' ? it.currentPeriodEndsAt : null,
      resumesAt: it.resumeAt,
    },
  };
}

export interface ReducedInvoice {
  invoice: Invoice;
  account: string;
  subscriptionShortIds: string[];
  /** A credit invoice is money that the merchant owes, so it bears on no status. */
  isCredit: boolean;
  updatedAt: string;
}

export function reduceInvoice(raw: recurly.Invoice): ReducedInvoice {
  const it = parse(invoiceShape, 'invoice', raw);
  return {
    account: it.account.code,
    subscriptionShortIds: it.subscriptionIds,
    isCredit: it.type === 'credit' || it.total < 0,
    updatedAt: it.updatedAt,
    invoice: {
      id: it.id,
      number: it.number,
      standing: paymentStateOf(it),
      collecting: it.state === 'past_due' || it.state === 'processing',
      purpose: it.origin === 'purchase' || it.origin === 'renewal' ? 'cycle' : 'extra',
      manual: it.collectionMethod === 'manual',
      amount: it.total,
      currency: it.currency,
      createdAt: it.createdAt,
      dueAt: it.dueAt ?? it.createdAt,
    },
  };
}

function paymentStateOf({
  state,
  dunningEventsSent,
  finalDunningEvent,
  transactions,
}: z.infer<typeof invoiceShape>): Invoice['standing'] {
  switch (state) {
    case 'paid':
    case 'closed':
      return 'paid';
    case 'past_due':
      return 'unpaid';
    case 'processing':
      // A direct debit passes through here on its first try, and again on each retry after a failure.
      return dunningEventsSent || transactions?.some(({ status }) => status === 'declined') ? 'unpaid' : 'open';
    case 'failed':
      // "Stop collection" fails an invoice too, but before dunning's last step.
      return finalDunningEvent ? 'unpaid' : 'written_off';
    case 'voided':
      return 'written_off';
    default:
      return 'open';
  }
}

export interface Payment {
  id: string;
  /** `null` for what moved no money, or has not yet: a card check, an authorisation, a debit under way. */
  outcome: 'succeeded' | 'failed' | 'refunded' | 'chargeback' | 'voided' | null;
  account: string;
  subscriptionShortIds: string[];
  invoice: { id: string; number: string } | null;
  /** Negative where money went back. */
  amount: number;
  currency: string;
  at: string;
}

export function reducePayment(raw: recurly.Transaction): Payment {
  const it = parse(transactionShape, 'transaction', raw);
  const outcome = outcomeOf(it);
  return {
    id: it.id,
    outcome,
    account: it.account.code,
    subscriptionShortIds: it.subscriptionIds,
    invoice: it.invoice ?? null,
    amount: it.type === 'refund' || outcome === 'chargeback' ? -Math.abs(it.amount) : it.amount,
    currency: it.currency,
    at: it.createdAt,
  };
}

function outcomeOf({ type, origin, status }: z.infer<typeof transactionShape>): Payment['outcome'] {
  if (type === 'verify' || type === 'authorization') return null;
  if (status === 'chargeback' || origin === 'chargeback') return 'chargeback';
  if (status === 'void') return 'voided';
  if (type === 'refund') return status === 'success' ? 'refunded' : null;
  if (status === 'success') return 'succeeded';
  return status === 'declined' || status === 'error' ? 'failed' : null;
}
