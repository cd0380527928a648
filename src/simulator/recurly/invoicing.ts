import { newUuid, type Books } from './books.js';
import { fullNumber, type Account, type Invoice, type Subscription, type Transaction } from './records.js';

export const PLAN_PRICE = 20;
export const ADD_ON_PRICE = 5;
export const NET_TERMS_DAYS = 30;

type Draft = Pick<Invoice, 'account' | 'subscriptions' | 'origin' | 'total' | 'manual' | 'prefix'> & {
  number?: number;
};

export function priceOf({ quantity, addOns }: Subscription): number {
  return addOns.reduce((sum, addOn) => sum + addOn.quantity * ADD_ON_PRICE, quantity * PLAN_PRICE);
}

export function payerOf(account: Account): Account {
  return account.parent ?? account;
}

/** Issues a charge invoice and tries to collect it. A manual one waits, or if `declined` is overdue at once. */
export function issueCharge(books: Books, draft: Draft, declined: boolean): Invoice {
  const invoice = addInvoice(books, draft, null);
  if (draft.total === 0) markPaid(books, invoice);
  else if (declined) decline(books, invoice);
  else if (draft.manual) invoice.dueAt = books.now() + NET_TERMS_DAYS * 86_400;
  else collect(books, invoice);
  return invoice;
}

export function isOpen({ state }: Invoice): boolean {
  return state === 'pending' || state === 'past_due' || state === 'processing';
}

export function collect(books: Books, invoice: Invoice): void {
  if (invoice.state === 'failed') books.notify('charge_invoice.reopened', invoice);
  books.notify('payment.succeeded', settleAttempt(books, invoice, 'success'));
  markPaid(books, invoice);
}

export function startDirectDebit(books: Books, invoice: Invoice): void {
  books.notify('payment.processing', addTransaction(books, invoice, 'processing', null));
  books.update(invoice, { state: 'processing' });
  books.notify('charge_invoice.processing', invoice);
}

export function markPastDue(books: Books, invoice: Invoice): void {
  books.update(invoice, { state: 'past_due', owed: true, dunningEventsSent: 1 });
  books.notify('charge_invoice.past_due', invoice);
  books.notify('dunning_event.created', invoice);
}

/** The end of dunning leaves the debt standing; failing an invoice by hand forgives it. */
export function failInvoice(books: Books, invoice: Invoice, by: 'dunning' | 'hand'): void {
  if (invoice.state === 'processing') books.notify('payment.failed', settleAttempt(books, invoice, 'declined'));
  if (by === 'dunning') {
    books.update(invoice, { dunningEventsSent: invoice.dunningEventsSent + 1, finalDunningEvent: true });
    books.notify('dunning_event.created', invoice);
  }
  books.update(invoice, { state: 'failed', owed: by === 'dunning', closedAt: books.now() });
  books.notify('charge_invoice.failed', invoice);
  issueCredit(books, invoice, 'write_off');
}

export function refundablePayment(subscription: Subscription): Transaction | undefined {
  return subscription.invoices
    .flatMap((invoice) => invoice.transactions)
    .findLast(({ type, status, refunded }) => type === 'purchase' && status === 'success' && !refunded);
}

export function returnPayment(books: Books, payment: Transaction, as: 'refund' | 'chargeback'): Invoice {
  const credit = issueCredit(books, payment.invoice, as === 'refund' ? 'refund' : 'external_refund');
  books.update(payment, { refunded: true });
  books.update(payment.invoice, {});
  books.notify('payment.refunded', addTransaction(books, credit, as === 'refund' ? 'success' : 'chargeback', payment));
  return credit;
}

function decline(books: Books, invoice: Invoice): void {
  if (!invoice.manual) books.notify('payment.failed', settleAttempt(books, invoice, 'declined'));
  markPastDue(books, invoice);
}

function markPaid(books: Books, invoice: Invoice): void {
  books.update(invoice, { state: 'paid', owed: false, closedAt: books.now() });
  books.notify('charge_invoice.paid', invoice);
}

function issueCredit(books: Books, charge: Invoice, origin: Invoice['origin']): Invoice {
  const { account, subscriptions, manual, prefix, total } = charge;
  return addInvoice(books, { account, subscriptions, manual, prefix, origin, total: -total }, charge);
}

/** Ends the direct debit that is under way, or else makes a new attempt. */
function settleAttempt(books: Books, invoice: Invoice, status: 'success' | 'declined'): Transaction {
  const debit = invoice.transactions.find((transaction) => transaction.status === 'processing');
  if (!debit) return addTransaction(books, invoice, status, null);
  books.update(debit, { status });
  return debit;
}

function addInvoice(books: Books, draft: Draft, credited: Invoice | null): Invoice {
  const invoice: Invoice = {
    ...books.stamp(),
    ...draft,
    number: draft.number ?? freeNumber(books, draft.prefix),
    type: credited ? 'credit' : 'charge',
    state: credited ? 'closed' : 'pending',
    dueAt: credited ? null : books.now(),
    closedAt: credited ? books.now() : null,
    dunningEventsSent: 0,
    finalDunningEvent: false,
    owed: false,
    previous: credited,
    transactions: [],
  };
  books.invoices.set(invoice.id, invoice);
  books.invoicesByNumber.set(fullNumber(invoice), invoice);
  for (const owner of [invoice.account, ...invoice.subscriptions]) owner.invoices.push(invoice);
  books.notify(`${invoice.type}_invoice.created`, invoice);
  return invoice;
}

function freeNumber(books: Books, prefix: string): number {
  while (books.invoicesByNumber.has(`${prefix}${books.nextInvoiceNumber}`)) books.nextInvoiceNumber++;
  return books.nextInvoiceNumber++;
}

function addTransaction(
  books: Books,
  invoice: Invoice,
  status: Transaction['status'],
  original: Transaction | null,
): Transaction {
  const type = original ? 'refund' : 'purchase';
  const transaction: Transaction = {
    ...books.stamp(),
    uuid: newUuid(),
    invoice,
    type,
    status,
    refunded: false,
    original,
  };
  books.transactions.set(transaction.id, transaction);
  books.transactionsByUuid.set(transaction.uuid, transaction);
  invoice.transactions.push(transaction);
  return transaction;
}
