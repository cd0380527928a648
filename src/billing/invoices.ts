import type { Invoice } from './model.js';

type Numbered = Pick<Invoice, 'createdAt' | 'number'>;

export function oldestFirst(a: Numbered, b: Numbered): number {
  return a.createdAt.localeCompare(b.createdAt) || a.number.localeCompare(b.number, 'en', { numeric: true });
}

export function isPaidCycle(invoice: Invoice): boolean {
  return invoice.purpose === 'cycle' && invoice.standing === 'paid';
}

/** The invoice of the last paid or free period and all later ones, oldest first. It clears every older debt. */
export function currentInvoices(invoices: Invoice[]): Invoice[] {
  const ordered = [...new Map(invoices.map((invoice) => [invoice.id, invoice])).values()].sort(oldestFirst);
  return ordered.slice(Math.max(0, ordered.findLastIndex(isPaidCycle)));
}

export function unpaidInvoices(invoices: Invoice[]): Invoice[] {
  return currentInvoices(invoices).filter((invoice) => invoice.standing === 'unpaid');
}

/** The invoice whose payment ended a debt: its own, or a later period's. A write-off or a free period has none. */
export function paymentOf(debts: Invoice[], invoices: Invoice[]): Invoice | undefined {
  const ends = (debt: Invoice, invoice: Invoice): boolean =>
    invoice.id === debt.id || (invoice.purpose === 'cycle' && invoice.createdAt >= debt.createdAt);
  return invoices
    .filter(({ standing, amount, withoutPayment }) => standing === 'paid' && amount > 0 && !withoutPayment)
    .find((invoice) => debts.some((debt) => ends(debt, invoice)));
}

/** Whether this invoice, as it is now, changes what is owed. */
export function changesDebt(known: Invoice[], invoice: Invoice): boolean {
  const debt = (invoices: Invoice[]): string =>
    unpaidInvoices(invoices)
      .map(({ id, collecting, balance }) => JSON.stringify([id, collecting, balance]))
      .join();
  return debt(known) !== debt([...known, invoice]);
}
