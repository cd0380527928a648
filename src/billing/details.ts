/** Facts about a subscription that the access document leaves out, and that support needs to explain the answer. */
import { unpaidInvoices } from './invoices.js';
import type { Snapshot, Subscription } from './model.js';

export type UnpaidInvoice = NonNullable<Subscription['unpaid']> & { collecting: boolean };

export interface SubscriptionDetails {
  id: string;
  /** When the provider was last asked, by the store's clock. */
  fetchedAt: string;
  startsAt: string | null;
  endsAt: string | null;
  pausesAt: string | null;
  resumesAt: string | null;
  /** The purchase was made in an app store's sandbox, and gives no access on this site. */
  testPurchase: boolean;
  /** Oldest first. */
  unpaidInvoices: UnpaidInvoice[];
  paidAfterEnd: { at: string; invoice: string | null } | null;
}

/** Only the store knows of payments and payers. `payers` is keyed by invoice id. */
export function detailsOf(
  { id, fetchedAt, terms, invoices }: Snapshot,
  payers = new Map<string, string>(),
  paidAfterEnd: SubscriptionDetails['paidAfterEnd'] = null,
): SubscriptionDetails {
  return {
    id,
    fetchedAt,
    startsAt: terms.startsAt ?? terms.createdAt,
    endsAt: terms.expiresAt,
    pausesAt: terms.pausesAt,
    resumesAt: terms.resumesAt,
    testPurchase: terms.inApp?.isTestOnLiveSite ?? false,
    unpaidInvoices: unpaidInvoices(invoices).map(({ id, number, amount, balance, currency, dueAt, collecting }) => ({
      invoice: number,
      amount: balance ?? amount,
      currency,
      dueAt,
      payer: payers.get(id) ?? null,
      collecting,
    })),
    paidAfterEnd,
  };
}
