import type { Books } from './books.js';
import { failInvoice, isOpen } from './invoicing.js';
import { cancel, expire } from './lifecycle.js';
import type { Account } from './records.js';

/** Finds, reopens or creates the account, as a purchase does. */
export function openAccount(books: Books, code: string, billTo?: string): Account {
  if (billTo === code) throw new Error(`Account ${code} cannot be its own parent. Leave billTo out.`);
  if (billTo !== undefined) requireOneLevel(books, code, billTo);
  const parent = billTo === undefined ? null : openAccount(books, billTo);
  const known = books.accountsByCode.get(code);
  if (!known) return addAccount(books, code, parent);
  if (known.closedAt !== null || (parent && parent !== known.parent)) {
    books.update(known, { closedAt: null, parent: parent ?? known.parent });
    books.notify('account.updated', known);
  }
  return known;
}

function requireOneLevel({ accounts, accountsByCode }: Books, child: string, parent: string): void {
  if (accountsByCode.get(parent)?.parent) throw new Error(`Account ${parent} is a child, so it cannot be a parent.`);
  if ([...accounts.values()].some((each) => each.parent?.code === child))
    throw new Error(`Account ${child} is a parent, so it cannot be a child.`);
}

export function closeAccount(books: Books, code: string): void {
  const account = books.accountsByCode.get(code);
  if (account?.closedAt !== null) throw new Error(`Cannot close account ${code}: it is unknown or already closed.`);
  books.update(account, { closedAt: books.now() });
  books.notify('account.closed', account);
  for (const invoice of account.invoices.filter(isOpen)) failInvoice(books, invoice, 'closing');
  for (const subscription of account.subscriptions) {
    const { state } = subscription;
    if (state === 'active') cancel(books, subscription);
    if (state === 'paused' || state === 'future') expire(books, subscription, 'account_closed');
  }
}

function addAccount(books: Books, code: string, parent: Account | null): Account {
  const account: Account = {
    ...books.stamp(),
    code,
    closedAt: null,
    parent,
    paysBy: 'credit_card',
    currency: 'USD',
    cardFails: false,
    subscriptions: [],
    invoices: [],
  };
  books.accounts.set(account.id, account);
  books.accountsByCode.set(code, account);
  books.notify('account.created', account);
  return account;
}
