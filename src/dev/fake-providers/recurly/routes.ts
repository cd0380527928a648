import Router from '@koa/router';
import { addAppStoreRoutes } from './app-store-routes.js';
import type { Books } from './books.js';
import type { ListIndex } from './list-index.js';
import {
  accountListing,
  invoiceListing,
  lineItemListing,
  siteListing,
  subscriptionListing,
  transactionListing,
} from './listings.js';
import { pageOf, refuseOtherThan, type Listing } from './paging.js';
import type { Stamped } from './records.js';
import { ApiError } from './api-error.js';
import { dunningCampaignResource } from './resources.js';

/** The part of Recurly's API that reads billing. */
export function createRoutes(books: Books, index: ListIndex): Router {
  const router = new Router();
  const account = finder('Account', books.accounts, 'code-', books.accountsByCode);
  const subscription = finder('Subscription', books.subscriptions, 'uuid-', books.subscriptionsByUuid);
  const invoice = finder('Invoice', books.invoices, 'number-', books.invoicesByNumber);
  const transaction = finder('Transaction', books.transactions, 'uuid-', books.transactionsByUuid);
  const campaigns = new Map([[books.dunningCampaign.id, books.dunningCampaign]]);
  const campaign = finder('Dunning_Campaign', campaigns, 'code-', new Map([['default', books.dunningCampaign]]));

  function list<T extends Stamped>(path: string, listing: Listing<T>, records: (id: string) => Iterable<T>): void {
    router.get(path, (ctx) => {
      ctx.body = pageOf(index.view([...records(ctx.params.id ?? '')]), listing, ctx.URL);
    });
  }

  function one<T>(path: string, { show }: Pick<Listing<T>, 'show'>, find: (id: string) => T): void {
    router.get(path, (ctx) => {
      refuseOtherThan([], ctx.URL.searchParams);
      ctx.body = show(find(ctx.params.id ?? ''));
    });
  }

  list('/sites', siteListing(books), () => books.listedSites);
  list('/accounts', accountListing, () => books.accounts.values());
  one('/accounts/:id', accountListing, account);
  list('/accounts/:id/subscriptions', subscriptionListing, (id) => account(id).subscriptions);
  list('/subscriptions', subscriptionListing, () => books.subscriptions.values());
  one('/subscriptions/:id', subscriptionListing, subscription);
  list('/subscriptions/:id/invoices', invoiceListing, (id) => subscription(id).invoices);
  list('/invoices', invoiceListing, () => books.invoices.values());
  one('/invoices/:id', invoiceListing, invoice);
  list('/invoices/:id/line_items', lineItemListing, (id) => invoice(id).lines);
  one('/dunning_campaigns/:id', { show: dunningCampaignResource }, campaign);
  list('/transactions', transactionListing, () => books.transactions.values());
  one('/transactions/:id', transactionListing, transaction);
  const external = finder(
    'External_Subscription',
    books.externalSubscriptions,
    'uuid-',
    books.externalSubscriptionsByUuid,
  );
  addAppStoreRoutes(router, books, index, { account, subscription: external });
  return router;
}

function finder<T>(name: string, byId: Map<string, T>, prefix: string, byKey: Map<string, T>): (id: string) => T {
  return (id) => {
    const record = id.startsWith(prefix) ? byKey.get(id.slice(prefix.length)) : byId.get(id);
    // The id is quoted on purpose: an account code can be an email, which a client must keep out of its logs.
    if (!record) throw new ApiError(404, `Couldn't find ${name} with id = ${id}.`, `${name.toLowerCase()}_id`);
    return record;
  };
}
