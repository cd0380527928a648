/** The customers that the simulated site has before anything is measured. */
import type { Site } from '../src/dev/fake-providers/recurly/site.js';

const DAY_SECONDS = 86_400;

/** A day short of the period's end, so that no timer fires during a run. */
const AGO_SECONDS = 29 * DAY_SECONDS;

/** Fills a site, and returns the uuids of the subscriptions that are due to renew. */
export type Customers = (site: Site) => string[];

function subscribe(site: Site, serial: number, trialSeconds = 0): string {
  return site.subscribe({ account: `customer-${serial}`, agoSeconds: AGO_SECONDS, trialSeconds }).uuid;
}

/** A prime, so that successive reads land far apart and each account has its turn. */
export const STRIDE = 7919;

export function paying(count: number): Customers {
  return (site) => Array.from({ length: count }, (_, serial) => subscribe(site, serial));
}

export function oneAccount(account: string, count: number): Customers {
  return (site) => Array.from({ length: count }, () => site.subscribe({ account, agoSeconds: AGO_SECONDS }).uuid);
}

/** Six customers in every twenty take one of these paths. The rest simply pay. */
const EXCEPTIONS: ((site: Site, serial: number) => unknown)[] = [
  (site, serial) => site.renew(subscribe(site, serial), { declined: true }),
  (site, serial) => site.cancel(subscribe(site, serial)),
  (site, serial) => site.expire(subscribe(site, serial)),
  (site, serial) => site.expire(subscribe(site, serial)),
  (site, serial) => site.change(subscribe(site, serial), { plan: 'enterprise', quantity: 5 }),
  (site, serial) => subscribe(site, serial, AGO_SECONDS + DAY_SECONDS),
];
export const MIX = '70% paying, 10% expired, and 5% each past due, canceled, upgraded and trialing';

export function mixed(count: number): Customers {
  return (site) =>
    Array.from({ length: count }).flatMap((_, serial) => {
      const exception = EXCEPTIONS[serial % 20];
      if (!exception) return [subscribe(site, serial)];
      exception(site, serial);
      return [];
    });
}
