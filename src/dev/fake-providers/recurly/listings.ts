import type { Books } from './books.js';
import type { Listing } from './paging.js';
import { isInTrial } from './records.js';
import type { Account, Invoice, LineItem, Stamped, Subscription, Transaction } from './records.js';
import {
  accountResource,
  invoiceResource,
  lineItemResource,
  siteResource,
  subscriptionResource,
  transactionResource,
} from './resources.js';

function inStates(...states: string[]): Record<string, (record: { state: string }) => boolean> {
  return Object.fromEntries(states.map((state) => [state, (record) => record.state === state]));
}

export function siteListing(books: Books): Listing<Stamped> {
  return { show: (site) => siteResource(books, site), timed: false };
}

export const accountListing: Listing<Account> = { show: accountResource, timed: true };

export const subscriptionListing: Listing<Subscription> = {
  show: subscriptionResource,
  timed: true,
  // No value selects a paused subscription, not even "live".
  states: {
    ...inStates('active', 'canceled', 'expired', 'future'),
    in_trial: (subscription) => isInTrial(subscription, Date.now() / 1000),
    live: ({ state }) => state === 'active' || state === 'canceled' || state === 'future',
  },
};

export const invoiceListing: Listing<Invoice> = {
  show: invoiceResource,
  timed: true,
  states: inStates('pending', 'processing', 'past_due', 'paid', 'failed', 'open', 'closed', 'voided'),
};

export const lineItemListing: Listing<LineItem> = { show: lineItemResource, timed: true };

export const transactionListing: Listing<Transaction> = { show: transactionResource, timed: true };
