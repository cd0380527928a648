import type { Invoice } from './model.js';

export function isPaidCycle(invoice: Invoice): boolean {
  return invoice.purpose === 'cycle' && invoice.standing === 'paid';
}

/** The last paid purchase or renewal and all that followed it, oldest first. It clears whatever came before. */
export function currentInvoices(invoices: Invoice[]): Invoice[] {
  const ordered = [...new Map(invoices.map((invoice) => [invoice.id, invoice])).values()].sort(
    (a, b) => a.createdAt.localeCompare(b.createdAt) || a.number.localeCompare(b.number, 'en', { numeric: true }),
  );
  return ordered.slice(Math.max(0, ordered.findLastIndex(isPaidCycle)));
}

export function unpaidInvoices(invoices: Invoice[]): Invoice[] {
  return currentInvoices(invoices).filter((invoice) => invoice.standing === 'unpaid');
}

/** Whether a debt was ended by money, as opposed to being written off. */
export function wasPaid(debt: Invoice, invoices: Invoice[]): boolean {
  return invoices.some((invoice) =>
    invoice.id === debt.id ? invoice.standing === 'paid' : isPaidCycle(invoice) && invoice.createdAt >= debt.createdAt,
  );
}

/** Whether hearing of this invoice changes what is owed. */
export function changesDebt(known: Invoice[], heard: Invoice): boolean {
  const debt = (invoices: Invoice[]): string =>
    unpaidInvoices(invoices)
      .map(({ id, collecting }) => `${id} ${String(collecting)}`)
      .join();
  return debt(known) !== debt([...known, heard]);
}
