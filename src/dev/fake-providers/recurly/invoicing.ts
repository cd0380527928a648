import { newUuid, type Books } from './books.js';
import { creditFor, PLAN_PRICE, toCents, totalOf } from './line-items.js';
import { fullNumber, type Account, type Invoice, type Subscription, type Transaction } from './records.js';

export const NET_TERMS_DAYS = 30;
/** Ten business days, and the weekends among them. */
const BOLETO_DAYS = 14;

type Draft = Pick<Invoice, 'account' | 'subscriptions' | 'origin' | 'lines' | 'manual' | 'prefix'> & {
  number?: number;
};

export function payerOf(account: Account): Account {
  return account.parent ?? account;
}

/** Issues a charge invoice and tries to collect it. A manual invoice stays pending, or is overdue if `declined`. */
export function issueCharge(books: Books, draft: Draft, declined: boolean): Invoice {
  const invoice = addInvoice(books, draft, null);
  if (invoice.total === 0) markPaid(books, invoice);
  else if (draft.account.paysBy === 'boleto' && !draft.manual) issueBoleto(books, invoice);
  else if (declined || (draft.account.cardFails && !draft.manual)) decline(books, invoice);
  else if (draft.manual) invoice.dueAt = books.now() + NET_TERMS_DAYS * 86_400;
  else collect(books, invoice);
  return invoice;
}

export function isOpen({ state }: Invoice): boolean {
  return state === 'pending' || state === 'past_due' || state === 'processing';
}

/** The amount that neither a payment nor account credit has covered. A write-off does not reduce it. */
export function leftToPay({ total, paid, creditPayments }: Invoice): number {
  const credits = creditPayments.filter(({ action }) => action === 'payment');
  return toCents(credits.reduce((left, { amount }) => left - amount, total - paid));
}

/** The invoice's state stays as it is, and so does its `updated_at`. */
export function payPart(books: Books, invoice: Invoice, amount: number, by: 'payment' | 'credit'): void {
  if (!(amount > 0 && amount < leftToPay(invoice)))
    throw new Error(`A part payment must be more than 0 and less than ${leftToPay(invoice)}, not ${amount}.`);
  if (by === 'credit') {
    invoice.creditPayments.push({ ...books.stamp(), action: 'payment', amount });
    return;
  }
  books.notify('payment.succeeded', Object.assign(addTransaction(books, invoice, 'success', null), { amount }));
  invoice.paid = toCents(invoice.paid + amount);
}

export function collect(books: Books, invoice: Invoice): void {
  if (invoice.state === 'failed') books.notify('charge_invoice.reopened', invoice);
  books.notify('payment.succeeded', settleAttempt(books, invoice, 'success'));
  invoice.paid = toCents(invoice.paid + leftToPay(invoice));
  markPaid(books, invoice);
}

export function startDirectDebit(books: Books, invoice: Invoice): void {
  const debit = Object.assign(addTransaction(books, invoice, 'processing', null), { method: 'sepadirectdebit' });
  books.notify('payment.processing', debit);
  books.update(invoice, { state: 'processing' });
  books.notify('charge_invoice.processing', invoice);
}

function issueBoleto(books: Books, invoice: Invoice): void {
  addTransaction(books, invoice, 'pending', null);
  invoice.lateAfter += BOLETO_DAYS * 86_400;
  markPastDue(books, invoice);
}

export function markPastDue(books: Books, invoice: Invoice): void {
  books.update(invoice, { state: 'past_due', owed: true, dunningEventsSent: 1 });
  books.notify('charge_invoice.past_due', invoice);
  books.notify('dunning_event.created', invoice);
}

export function retry(books: Books, invoice: Invoice): void {
  if (!invoice.account.cardFails) {
    collect(books, invoice);
    return;
  }
  books.notify('payment.failed', settleAttempt(books, invoice, 'declined'));
  books.update(invoice, { dunningEventsSent: invoice.dunningEventsSent + 1 });
  books.notify('dunning_event.created', invoice);
}

export function sendLastReminder(books: Books, invoice: Invoice): void {
  if (invoice.finalDunningEvent) return;
  books.update(invoice, { dunningEventsSent: invoice.dunningEventsSent + 1, finalDunningEvent: true });
  books.notify('dunning_event.created', invoice);
}

export function endDunning(books: Books, invoice: Invoice): void {
  sendLastReminder(books, invoice);
  if (invoice.dunning.failInvoice) failInvoice(books, invoice, 'dunning');
}

/** Only failing an invoice by hand forgives the debt. Doing so does not stop a direct debit that is under way. */
export function failInvoice(books: Books, invoice: Invoice, by: 'dunning' | 'decline' | 'hand' | 'closing'): void {
  if (by === 'decline' || (invoice.state === 'processing' && by !== 'hand'))
    books.notify('payment.failed', settleAttempt(books, invoice, 'declined'));
  books.update(invoice, { state: 'failed', owed: invoice.owed && by !== 'hand', closedAt: books.now() });
  books.notify('charge_invoice.failed', invoice);
  if (books.legacy) return;
  issueCredit(books, invoice, 'write_off');
  invoice.creditPayments.push({ ...books.stamp(), action: 'write_off', amount: leftToPay(invoice) });
}

export function refundablePayment(subscription: Subscription): Transaction | undefined {
  return subscription.invoices
    .flatMap((invoice) => invoice.transactions)
    .findLast(({ type, status, refunded }) => type === 'purchase' && status === 'success' && !refunded);
}

export function returnPayment(books: Books, payment: Transaction, as: 'refund' | 'chargeback'): Invoice {
  const charge = invoiceOf(payment);
  const credit = issueCredit(books, charge, as === 'refund' ? 'refund' : 'external_refund');
  books.update(payment, { refunded: true });
  books.update(charge, {});
  books.notify('payment.refunded', addTransaction(books, credit, as === 'refund' ? 'success' : 'chargeback', payment));
  return credit;
}

/** Voiding changes the unsettled payment itself, so there is no second transaction. */
export function voidPayment(books: Books, payment: Transaction): void {
  issueCredit(books, invoiceOf(payment), 'refund');
  books.update(payment, { status: 'void', voidedAt: books.now() });
  books.update(invoiceOf(payment), {});
  books.notify('payment.voided', payment);
}

export function declineSignup(books: Books): Transaction {
  const transaction = addTransaction(books, null, 'declined', null);
  books.notify('payment.failed', transaction);
  return transaction;
}

function invoiceOf({ invoice }: Transaction): Invoice {
  if (!invoice) throw new Error('A declined signup has no invoice.');
  return invoice;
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
  const { account, subscriptions, manual, prefix } = charge;
  const lines = charge.lines.map((line) => creditFor(books, line));
  return addInvoice(books, { account, subscriptions, manual, prefix, origin, lines }, charge);
}

/** Ends the direct debit or the Boleto that is under way, or else makes a new attempt. */
function settleAttempt(books: Books, invoice: Invoice, status: 'success' | 'declined'): Transaction {
  const debit = invoice.transactions.find((each) => each.status === 'processing' || each.status === 'pending');
  if (!debit) return addTransaction(books, invoice, status, null);
  books.update(debit, { status, amount: leftToPay(invoice) });
  return debit;
}

function addInvoice(books: Books, draft: Draft, credited: Invoice | null): Invoice {
  const invoice: Invoice = {
    type: credited ? 'credit' : 'charge',
    // The spread is not first, to keep paging fast. See `addSubscription` in purchase.ts.
    ...books.stamp(),
    ...draft,
    number: draft.number ?? freeNumber(books, draft.prefix),
    legacy: books.legacy,
    state: credited ? 'closed' : 'pending',
    dueAt: credited ? null : books.now(),
    closedAt: credited ? books.now() : null,
    total: totalOf(draft.lines),
    paid: 0,
    creditPayments: [],
    dunning: { ...books.dunningCampaign },
    dunningEventsSent: 0,
    finalDunningEvent: false,
    owed: false,
    lateAfter: books.now(),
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
  invoice: Invoice | null,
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
    method: invoice?.account.paysBy ?? 'credit_card',
    amount: original?.amount ?? (invoice ? Math.abs(leftToPay(invoice)) : PLAN_PRICE),
    voidedAt: null,
    refunded: false,
    original,
  };
  books.transactions.set(transaction.id, transaction);
  books.transactionsByUuid.set(transaction.uuid, transaction);
  invoice?.transactions.push(transaction);
  return transaction;
}
