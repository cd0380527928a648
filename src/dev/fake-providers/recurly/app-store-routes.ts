/** The part of Recurly's API that reads App Management. */
import type Router from '@koa/router';
import type { Books } from './books.js';
import type { ListIndex } from './list-index.js';
import { pageOf, refuseOtherThan } from './paging.js';
import { isoTime, type Account, type ExternalProduct, type ExternalSubscription, type Stamped } from './records.js';
import { ApiError } from './api-error.js';
import { accountMini, catalogueEntry, digest, head, time, type Resource } from './resources.js';

interface Finders {
  account: (id: string) => Account;
  subscription: (id: string) => ExternalSubscription;
}

export function addAppStoreRoutes(router: Router, books: Books, index: ListIndex, find: Finders): void {
  const settings = books.appManagement;

  function get(path: string, answer: (id: string, url: URL) => Resource): void {
    router.get(path, (ctx) => {
      if (settings.refusesWith) throw new ApiError(settings.refusesWith, 'This site does not have App Management.');
      ctx.body = answer(ctx.params.id ?? '', new URL(ctx.URL));
    });
  }

  function page<T extends Stamped>(records: T[], show: (record: T) => Resource, url: URL): Resource {
    const query = url.searchParams;
    // A `next` path is the API's own, so all its parameters count.
    if (!query.has('cursor')) {
      if (settings.parameters === 'refused') refuseOtherThan(['sort'], query);
      if (settings.parameters === 'ignored')
        for (const name of [...query.keys()]) if (name !== 'sort') query.delete(name);
      if (!query.has('order')) query.set('order', settings.defaultOrder);
    }
    return pageOf(records, { show, timed: true }, url);
  }

  const show = (subscription: ExternalSubscription): Resource => subscriptionResource(books, subscription);
  const listed = (): ExternalSubscription[] => index.view([...books.externalSubscriptions.values()]);

  get('/external_subscriptions', (_, url) => page(listed(), show, url));
  get('/external_subscriptions/:id', (id) => show(find.subscription(id)));
  get('/accounts/:id/external_subscriptions', (id, url) => {
    const owner = find.account(id);
    return page(
      listed().filter(({ account }) => account?.id === owner.id),
      show,
      url,
    );
  });
  get('/external_products', (_, url) =>
    page(index.view([...books.externalProductsByName.values()]), productResource, url),
  );
}

function stateOf({ phase, store }: ExternalSubscription): string {
  if (phase === 'refunded') return store === 'apple' ? 'revoked' : 'voided';
  if (phase === 'grace' || phase === 'on_hold') return 'past_due';
  return phase === 'paid' ? 'active' : phase;
}

function subscriptionResource({ appManagement }: Books, subscription: ExternalSubscription): Resource {
  const { account, product, store, phase, createdAt, trialEndsAt } = subscription;
  const showsProduct = product.plan !== null || appManagement.showsUnassignedProduct;
  return {
    ...head('external_subscription', subscription),
    uuid: subscription.uuid,
    external_id: digest(subscription.id, 16),
    account: account && accountMini(account),
    external_product_reference: showsProduct ? referenceResource(product, store) : null,
    app_identifier: 'com.example.app',
    state: subscription.shownState ?? stateOf(subscription),
    auto_renew: !['canceled', 'expired', 'refunded'].includes(phase),
    in_grace_period: phase === 'grace',
    quantity: subscription.quantity,
    last_purchased: isoTime(subscription.purchasedAt),
    activated_at: isoTime(createdAt),
    canceled_at: time(subscription.canceledAt),
    expires_at: isoTime(subscription.expiresAt),
    trial_started_at: trialEndsAt === null ? null : isoTime(createdAt),
    trial_ends_at: time(trialEndsAt),
    test: subscription.test,
    imported: false,
  };
}

function productResource(product: ExternalProduct): Resource {
  return {
    ...head('external_product', product),
    name: product.name,
    plan: product.plan === null ? null : catalogueEntry('plan', product.plan),
    external_product_references: [referenceResource(product, 'apple'), referenceResource(product, 'google')],
  };
}

function referenceResource(product: ExternalProduct, store: ExternalSubscription['store']): Resource {
  return {
    ...head('external_product_reference', { ...product, id: digest(`${product.id}:${store}`, 12) }),
    reference_code: `com.example.${product.name}`,
    external_connection_type: store === 'apple' ? 'apple_app_store' : 'google_play_store',
  };
}
