import type recurly from 'recurly';
import { z } from 'zod';
import { optionalTime, parse, shortIds, time } from './shapes.js';

const transactionShape = z.object({
  id: z.string(),
  account: z.object({ code: z.string().nullish() }).nullish(),
  subscriptionIds: shortIds,
  invoice: z.object({ id: z.string(), number: z.string() }).nullish(),
  type: z.string(),
  origin: z.string().nullish(),
  status: z.string(),
  amount: z.number(),
  currency: z.string(),
  createdAt: time,
  updatedAt: optionalTime,
  voidedAt: optionalTime,
});

export interface Payment {
  id: string;
  /** `null` if no money has moved, as with a card check, an authorisation or a debit under way. */
  outcome: 'succeeded' | 'failed' | 'refunded' | 'chargeback' | 'voided' | null;
  isRefund: boolean;
  /** Absent where a signup was declined before its account was created. */
  account: string | undefined;
  subscriptionShortIds: string[];
  invoice: { id: string; number: string } | null;
  /** Negative if money went back to the customer. A void has the opposite sign of the transaction that it undoes. */
  amount: number;
  currency: string;
  at: string;
}

export function reducePayment(raw: recurly.Transaction): Payment {
  const it = parse(transactionShape, 'transaction', raw);
  const outcome = outcomeOf(it);
  const amount = it.type === 'refund' || outcome === 'chargeback' ? -Math.abs(it.amount) : it.amount;
  return {
    id: it.id,
    outcome,
    isRefund: it.type === 'refund',
    account: it.account?.code ?? undefined,
    subscriptionShortIds: it.subscriptionIds,
    invoice: it.invoice ?? null,
    amount: outcome === 'voided' ? -amount : amount,
    currency: it.currency,
    at: (outcome === 'voided' ? (it.voidedAt ?? it.updatedAt) : null) ?? it.createdAt,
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
