import type { Books } from './books.js';
import { isPastDue } from './legal-steps.js';
import type { Listing } from './paging.js';
import { isInTrial, shownType } from './records.js';
import type { Account, Invoice, LineItem, Stamped, Subscription, Transaction } from './records.js';
import {
  accountResource,
  invoiceResource,
  lineItemResource,
  siteResource,
  subscriptionResource,
  transactionResource,
} from './resources.js';

function matching<T>(field: keyof T, values: string[]): Record<string, (record: T) => boolean> {
  return Object.fromEntries(values.map((value) => [value, (record: T) => record[field] === value]));
}

export function siteListing(books: Books): Listing<Stamped> {
  return {
    show: (site) => siteResource(books, site),
    timed: false,
    filters: { state: { active: () => true, inactive: () => false } },
  };
}

export const accountListing: Listing<Account> = {
  show: accountResource,
  timed: true,
  filters: { past_due: { true: ({ invoices }) => invoices.some(isPastDue) } },
};

export const subscriptionListing: Listing<Subscription> = {
  show: subscriptionResource,
  timed: true,
  filters: {
    // No value selects a paused subscription, not even "live".
    state: {
      ...matching<Subscription>('state', ['active', 'canceled', 'expired', 'future']),
      in_trial: (subscription) => isInTrial(subscription, Date.now() / 1000),
      live: ({ state }) => state === 'active' || state === 'canceled' || state === 'future',
    },
  },
};

export const invoiceListing: Listing<Invoice> = {
  show: invoiceResource,
  timed: true,
  filters: {
    state: matching('state', ['pending', 'processing', 'past_due', 'paid', 'failed', 'open', 'closed', 'voided']),
    type: {
      charge: (invoice) => shownType(invoice) === 'charge',
      credit: (invoice) => shownType(invoice) === 'credit',
      legacy: ({ legacy }) => legacy,
      'non-legacy': ({ legacy }) => !legacy,
    },
  },
};

export const lineItemListing: Listing<LineItem> = { show: lineItemResource, timed: true, filters: {} };

export const transactionListing: Listing<Transaction> = {
  show: transactionResource,
  timed: true,
  filters: {
    type: {
      ...matching<Transaction>('type', ['authorization', 'capture', 'purchase', 'refund', 'verify']),
      payment: ({ type }) => type === 'purchase',
    },
    success: { true: ({ status }) => status === 'success' },
  },
};
