/** A provider does not sign its headers, so whoever has seen a signed request can send it again under other ids. */
import { and, eq, exists, ne } from 'drizzle-orm';
import type { Notification } from '../billing/causes.js';
import type { Db } from './open.js';
import { only } from './rows.js';
import { notifications, signedRequests } from './schema.js';

/**
 * Each signed request belongs to the first notification that claims it. A notification is a repeat if its first copy
 * belongs to another notification. Takes a copy of a recorded notification, and returns the copy to route.
 */
export async function claimSignedRequest(db: Db, id: string, copy: Notification): Promise<Notification> {
  if (!copy.signed) return copy;
  const { notification: first } = only(await db.select().from(notifications).where(eq(notifications.id, id)));
  // A different request came under this id, so route the original. The other request is left unclaimed, so that it
  // still counts when it arrives under its own id.
  const isForeign = first.type !== copy.type || (first.signed && first.signed.body !== copy.signed.body);

  // Both claims are made in one statement, so that two notifications can never be repeats of each other.
  const requests = [first.signed ?? [], isForeign ? [] : copy.signed].flat();
  const claims = requests.map((request) => ({ ...request, notification: id }));
  if (claims.length === 0) return first;
  const won = await db.insert(signedRequests).values(claims).onConflictDoNothing().returning();

  if (first.signed && !won.some(({ at }) => at === first.signed?.at)) {
    const { at, body } = first.signed;
    const claimedByAnother = db
      .select()
      .from(signedRequests)
      .where(and(eq(signedRequests.at, at), eq(signedRequests.body, body), ne(signedRequests.notification, id)));
    await db
      .update(notifications)
      .set({ repeat: true })
      .where(and(eq(notifications.id, id), exists(claimedByAnother)));
  }
  return isForeign ? first : copy;
}
