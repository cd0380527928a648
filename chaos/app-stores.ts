/** What customers do in the apps. They share their accounts with the web's customers, and move between the two. */
import { pick, type Random } from '../src/dev/fake-providers/random.js';
import type { AppPurchase } from '../src/dev/fake-providers/recurly/app-stores.js';
import type { ExternalSubscription } from '../src/dev/fake-providers/recurly/records.js';
import type { Site } from '../src/dev/fake-providers/recurly/site.js';

export interface AppCustomers {
  bought: ExternalSubscription[];
  /** The subscriptions that give access. */
  paying: () => ExternalSubscription[];
  buy: (order: AppPurchase) => void;
  /** Takes one random step. A subscription that has ended can be bought again. */
  live: (subscription: ExternalSubscription) => void;
}

export function createAppCustomers({ appStores }: Site, plans: string[], random: Random): AppCustomers {
  const bought: ExternalSubscription[] = [];
  return {
    bought,
    paying: () => bought.filter(({ phase }) => ['paid', 'canceled', 'grace'].includes(phase)),
    buy(order) {
      const store = pick(['apple', 'google'] as const, random);
      bought.push(appStores.subscribe({ store, product: pick(plans, random), ...order }));
    },
    live({ uuid, phase }) {
      if (phase === 'paid' && random() < 0.15) appStores.change(uuid, { product: pick(plans, random) });
      else appStores.take(pick(appStores.legalSteps(uuid), random), uuid);
    },
  };
}
