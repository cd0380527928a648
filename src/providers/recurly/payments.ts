import type { NewEntry } from '../../store/timeline.js';
import type { Payment } from './reduce-payment.js';

const WORDS = {
  succeeded: 'Payment',
  failed: 'Declined payment',
  refunded: 'Refund',
  chargeback: 'Chargeback',
  voided: 'Voided payment',
};

/**
 * A timeline entry for each account that a payment concerns. Entries have keys, because a notification and a sweep may
 * both add them.
 */
export function paymentEntries(
  { id, outcome, isRefund, account, invoice, amount, currency, at }: Payment,
  subscriptions: { id: string; account: string }[],
  source: Pick<NewEntry, 'cause' | 'notification'>,
): NewEntry[] {
  if (!outcome) return [];
  const money = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'code' }).format(
    Math.abs(amount),
  );
  const words = outcome === 'voided' && isRefund ? 'Voided refund' : WORDS[outcome];
  // The payer may be a parent account.
  const codes = [account ?? [], subscriptions.map((subscription) => subscription.account)].flat();
  return [...new Set(codes)].map((code) => {
    const [own, another] = subscriptions.filter((subscription) => subscription.account === code);
    return {
      ...source,
      key: `payment:${id}:${outcome}:${code}`,
      provider: 'recurly',
      account: code,
      subscription: another ? null : own?.id,
      at: new Date(at),
      type: `payment.${outcome}`,
      summary: `${words} of ${money.replace('\u00a0', ' ')}${invoice ? ` for invoice ${invoice.number}` : ''}`,
      invoice: invoice?.number,
      amount,
      currency,
    };
  });
}
