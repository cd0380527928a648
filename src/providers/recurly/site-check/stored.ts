/** The store's side of a site check. Nothing here writes. */
import { and, eq, inArray } from 'drizzle-orm';
import type recurly from 'recurly';
import { findErased, type Erased } from '../../../store/erased.js';
import type { Installation } from '../../../store/installation.js';
import { listNotifications } from '../../../store/notifications.js';
import type { Db, DbWithSealer } from '../../../store/open.js';
import { subscriptions } from '../../../store/schema.js';
import { listSubscriptions, findSubscriptions, type StoredSubscription } from '../../../store/subscriptions.js';
import { PAGE } from '../api/batches.js';
import { UNIDENTIFIED, type Site } from '../api/reader.js';
import type { RecurlyNotification } from '../notification.js';
import { listByIds } from './requests.js';

/** A store whose answers can be compared. A reconcile has covered each change at Recurly before `settledAt`. */
export interface Comparable extends DbWithSealer {
  settledAt: string;
}

export interface Answers {
  settledAt: string;
  subscriptions: StoredSubscription[];
  erased: Erased;
}

export async function readAnswers(store: Comparable, codes: string[], uuids: string[]): Promise<Answers> {
  return {
    settledAt: store.settledAt,
    subscriptions: await store.db
      .select()
      .from(subscriptions)
      .where(and(eq(subscriptions.provider, 'recurly'), inArray(subscriptions.account, codes))),
    erased: await findErased(store, 'recurly', { codes, subscriptions: uuids }),
  };
}

/** Only Recurly's flat bodies name a site. The made-up bodies of `billhook send` do not, and are no evidence. */
export async function latestNotifications(db: Db): Promise<RecurlyNotification[]> {
  const { data } = await listNotifications(db, { provider: 'recurly', limit: PAGE });
  return data.map(({ notification }) => notification as RecurlyNotification).filter(({ siteId }) => siteId);
}

/** Where Recurly does not name the key's site, the site is the store's if it has one of the store's subscriptions. */
export async function followsSite(
  db: Db,
  { site: followed }: Installation,
  site: Site,
  client: recurly.Client,
): Promise<boolean> {
  if (followed === null) return true;
  if (site.id !== null && followed !== UNIDENTIFIED) return followed === site.name;
  const { data } = await listSubscriptions(db, { provider: 'recurly', limit: PAGE });
  const ids = data.map(({ id }) => id);
  const onWeb = (await findSubscriptions(db, 'recurly', 'id', ids)).filter(({ snapshot }) => !snapshot.terms.inApp);
  const shortIds = onWeb.map(({ shortId }) => shortId);
  return onWeb.length === 0 || (await listByIds(client, 'subscriptions', shortIds, 1)).length > 0;
}
