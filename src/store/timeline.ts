import { and, asc, eq, gte, inArray, isNull, lt, or, sql } from 'drizzle-orm';
import type { AccountKey } from './accounts.js';
import type { Db } from './open.js';
import { toPage, type Page, type Paging } from './rows.js';
import { subscriptions, timeline } from './schema.js';

export type NewEntry = typeof timeline.$inferInsert;
export type Entry = Omit<typeof timeline.$inferSelect, 'position' | 'key' | 'provider' | 'account' | 'at'> & {
  at: string;
};

/** Returns how many were new: an entry whose key is already there is left out. */
export async function append(db: Db, entries: NewEntry[]): Promise<number> {
  if (entries.length === 0) return 0;
  return (await db.insert(timeline).values(entries).onConflictDoNothing().returning({ position: timeline.position }))
    .length;
}

/** Oldest first, from `since` up to but not including `until`. */
export async function readTimeline(
  db: Db,
  { provider, code }: AccountKey,
  { since, until, limit, cursor }: Paging & { since?: Date; until?: Date },
): Promise<Page<Entry>> {
  const owned = await db
    .select({ id: subscriptions.id })
    .from(subscriptions)
    .where(and(eq(subscriptions.provider, provider), eq(subscriptions.account, code)));
  const ids = owned.map(({ id }) => id);
  const ofAccount = or(eq(timeline.account, code), and(isNull(timeline.account), inArray(timeline.subscription, ids)));
  const { type, summary, subscription, cause, notification, actor, reason, before, after } = timeline;
  const money = { invoice: timeline.invoice, amount: timeline.amount, currency: timeline.currency };
  const entry = { type, summary, subscription, cause, notification, actor, reason, before, after, ...money };
  const rows = await db
    .select({ position: timeline.position, at: timeline.at, entry })
    .from(timeline)
    .where(
      and(
        eq(timeline.provider, provider),
        ofAccount,
        since && gte(timeline.at, since),
        until && lt(timeline.at, until),
        cursor === undefined
          ? undefined
          : sql`(${timeline.at}, ${timeline.position}) > (select last.at, last.position from ${timeline} last where last.position = ${cursor})`,
      ),
    )
    .orderBy(asc(timeline.at), asc(timeline.position))
    .limit(limit + 1);
  return toPage(rows, limit, ({ at, entry }) => ({ at: at.toISOString(), ...entry }));
}
