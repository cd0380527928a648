import type { NewEntry } from '../../store/timeline.js';
import type { Payment } from './reduce.js';

const WORDS = {
  succeeded: 'Payment',
  failed: 'Declined payment',
  refunded: 'Refund',
  chargeback: 'Chargeback',
  voided: 'Voided payment',
};

/** A payment's line on each account that it concerns. It is keyed, since notifications and sweeps both offer it. */
export function paymentEntries(
  { id, outcome, account, invoice, amount, currency, at }: Payment,
  subscriptions: { id: string; account: string }[],
  source: Pick<NewEntry, 'cause' | 'notification'>,
): NewEntry[] {
  if (!outcome) return [];
  const money = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'code' }).format(
    Math.abs(amount),
  );
  // The payer may be a parent account.
  return [...new Set([account, ...subscriptions.map((subscription) => subscription.account)])].map((code) => {
    const [own, another] = subscriptions.filter((subscription) => subscription.account === code);
    return {
      ...source,
      key: `payment:${id}:${outcome}:${code}`,
      provider: 'recurly',
      account: code,
      subscription: another ? null : own?.id,
      at: new Date(at),
      type: `payment.${outcome}`,
      summary: `${WORDS[outcome]} of ${money.replace('\u00a0', ' ')}${invoice ? ` for invoice ${invoice.number}` : ''}`,
      invoice: invoice?.number,
      amount,
      currency,
    };
  });
}
