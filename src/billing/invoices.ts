import type { Invoice } from './model.js';

type Numbered = Pick<Invoice, 'createdAt' | 'number'>;

export function oldestFirst(a: Numbered, b: Numbered): number {
  return a.createdAt.localeCompare(b.createdAt) || a.number.localeCompare(b.number, 'en', { numeric: true });
}

export function isPaidCycle(invoice: Invoice): boolean {
  return invoice.purpose === 'cycle' && invoice.standing === 'paid';
}

/** A customer pays manual invoices one by one and in any order, so paying a later period does not clear one. */
export function outlastsLaterPeriods({ manual, standing }: Invoice): boolean {
  return manual && standing !== 'paid';
}

/** Oldest first. A paid or free period clears every older invoice that is collected automatically. */
export function currentInvoices(invoices: Invoice[]): Invoice[] {
  const ordered = [...new Map(invoices.map((invoice) => [invoice.id, invoice])).values()].sort(oldestFirst);
  const lastPaid = ordered.findLastIndex(isPaidCycle);
  return ordered.filter((invoice, index) => index >= lastPaid || outlastsLaterPeriods(invoice));
}

export function precedesPaidPeriod(invoice: Invoice, invoices: Invoice[]): boolean {
  return invoices.some((other) => isPaidCycle(other) && oldestFirst(invoice, other) < 0);
}

export function unpaidInvoices(invoices: Invoice[]): Invoice[] {
  return currentInvoices(invoices).filter((invoice) => invoice.standing === 'unpaid');
}

/**
 * The invoice whose payment ended a debt: the unpaid invoice itself, or a later period that clears it. A write-off or a
 * free period is not a payment.
 */
export function paymentOf(debts: Invoice[], invoices: Invoice[]): Invoice | undefined {
  const ends = (debt: Invoice, invoice: Invoice): boolean =>
    invoice.id === debt.id || (!debt.manual && invoice.purpose === 'cycle' && invoice.createdAt >= debt.createdAt);
  return invoices
    .filter(({ standing, amount, withoutPayment }) => standing === 'paid' && amount > 0 && !withoutPayment)
    .find((invoice) => debts.some((debt) => ends(debt, invoice)));
}

/** Whether this version of an invoice changes the subscription's debts. */
export function changesDebt(known: Invoice[], invoice: Invoice): boolean {
  const debt = (invoices: Invoice[]): string =>
    unpaidInvoices(invoices)
      .map(({ id, collecting, balance }) => JSON.stringify([id, collecting, balance]))
      .join();
  return debt(known) !== debt([...known, invoice]);
}
