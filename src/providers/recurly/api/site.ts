import { and, desc, eq, ne, not, type SQL } from 'drizzle-orm';
import { readInstallation, updateInstallation } from '../../../store/installation.js';
import type { Db } from '../../../store/open.js';
import { subscriptions } from '../../../store/schema.js';
import { IS_IN_APP } from '../../../store/subscriptions.js';
import { UNIDENTIFIED, type Reader, type Site } from './reader.js';

export interface KeySite extends Site {
  /** Whether this is the site that the store follows. */
  isOurs: boolean;
  /** Recurly's clock. */
  now: number;
}

/** How many of the store's subscriptions to look for. Each subscription that is not listed costs a GET. */
const SAMPLE = 3;

/** Asks which site the key belongs to, and records the answer. */
export async function identifySite(db: Db, reader: Reader): Promise<KeySite> {
  const site = await reader.site();
  const known = (await readInstallation(db)).site;
  const byName = site.id !== null && known !== UNIDENTIFIED;
  const hasOurName = byName && known === site.name;
  // The site's name comes from a list, so finding one of the store's subscriptions is better evidence.
  const findsOurs = hasOurName ? undefined : await findsAnyOfOurs(db, reader);
  const isOurs = known === null || hasOurName || (findsOurs ?? !byName);
  // A site id that was learned from a notification is kept only while the key finds the store's subscriptions.
  const siteId = site.id ?? (known === UNIDENTIFIED && findsOurs ? undefined : null);
  const otherSite = byName ? site.name : "a site that has none of the store's subscriptions";
  await updateInstallation(db, isOurs ? { site: site.name, siteId, otherSite: null } : { otherSite });
  return { ...site, isOurs };
}

/** Asks about the web first, so that a failure of App Management does not hold up the web's work. */
async function findsAnyOfOurs(db: Db, reader: Reader): Promise<boolean | undefined> {
  const onWeb = await findsOurSubscriptions(db, reader, not(IS_IN_APP));
  return onWeb ? true : ((await findsOurSubscriptions(db, reader, IS_IN_APP)) ?? onWeb);
}

/**
 * Subscription ids are unique across sites, so finding one identifies the site. `undefined` if the store has no live
 * subscription, and so nothing to mix up.
 */
export async function findsOurSubscriptions(db: Db, reader: Reader, among: SQL): Promise<boolean | undefined> {
  const latest = await db
    .select({ snapshot: subscriptions.snapshot })
    .from(subscriptions)
    .where(
      and(
        eq(subscriptions.provider, 'recurly'),
        ne(subscriptions.status, 'future'),
        ne(subscriptions.status, 'expired'),
        among,
      ),
    )
    .orderBy(desc(subscriptions.position))
    .limit(SAMPLE);
  const reads = await Promise.all(latest.map(({ snapshot }) => reader.reread(snapshot)));
  return reads.length === 0 ? undefined : reads.some(Boolean);
}
