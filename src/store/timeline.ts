import { and, asc, desc, eq, gte, isNull, lt, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { statuses } from '../billing/model.js';
import type { AccountKey } from './accounts.js';
import type { Db } from './open.js';
import { inChunks, isAmong, toPage, type Page, type Paging } from './rows.js';
import { subscriptions, timeline } from './schema.js';
import { maybeText, time } from './shapes.js';

export type NewEntry = typeof timeline.$inferInsert;

const stateSummary = z
  .object({
    access: z.boolean(),
    status: z.enum(statuses).optional(),
    plan: maybeText.optional(),
    quantity: z.int().optional(),
  })
  .nullable();

export const timelineEntrySchema = z.object({
  at: time,
  type: z.string(),
  summary: z.string(),
  subscription: maybeText,
  cause: z.string(),
  notification: maybeText,
  actor: maybeText,
  reason: maybeText,
  before: stateSummary,
  after: stateSummary,
  invoice: maybeText,
  amount: z.number().nullable(),
  currency: maybeText,
});
type Entry = z.infer<typeof timelineEntrySchema>;

/** Skips an entry whose key is already on the timeline. */
export function append(db: Db, entries: NewEntry[]): Promise<void> {
  return inChunks(entries, (chunk) => db.insert(timeline).values(chunk).onConflictDoNothing());
}

interface TimelineFilter extends Paging {
  since?: Date;
  until?: Date;
  subscription?: string;
  order?: 'asc' | 'desc';
}

/** From `since` up to but not including `until`. Oldest first, unless told otherwise. */
export async function readTimeline(
  db: Db,
  { provider, code }: AccountKey,
  { since, until, subscription: only, order = 'asc', limit, cursor }: TimelineFilter,
): Promise<Page<Entry>> {
  const inOrder = [timeline.at, timeline.position].map(order === 'asc' ? asc : desc);
  const owned = db
    .select({ id: subscriptions.id })
    .from(subscriptions)
    .where(and(eq(subscriptions.provider, provider), eq(subscriptions.account, code)));
  const { type, summary, subscription, cause, notification, actor, reason, before, after } = timeline;
  const money = { invoice: timeline.invoice, amount: timeline.amount, currency: timeline.currency };
  const entry = { type, summary, subscription, cause, notification, actor, reason, before, after, ...money };
  // The account's entries and its subscriptions' are each read in index order, so a page of a long timeline is cheap.
  const firstOfOwner = (owner: SQL | undefined): SQL =>
    db
      .select({ position: timeline.position })
      .from(timeline)
      .where(
        and(
          owner,
          eq(timeline.provider, provider),
          only === undefined ? undefined : eq(timeline.subscription, only),
          since && gte(timeline.at, since),
          until && lt(timeline.at, until),
          cursor === undefined
            ? undefined
            : sql`(${timeline.at}, ${timeline.position}) ${sql.raw(order === 'asc' ? '>' : '<')} (select last.at, last.position from ${timeline} last where last.position = ${cursor})`,
        ),
      )
      .orderBy(...inOrder)
      .limit(limit + 1)
      .getSQL();
  const ofAccount = firstOfOwner(eq(timeline.account, code));
  const ofSubscriptions = firstOfOwner(and(isNull(timeline.account), isAmong(timeline.subscription, owned.getSQL())));
  const rows = await db
    .select({ position: timeline.position, at: timeline.at, entry })
    .from(timeline)
    .where(isAmong(timeline.position, sql`(${ofAccount}) union all (${ofSubscriptions})`))
    .orderBy(...inOrder)
    .limit(limit + 1);
  return toPage(rows, limit, ({ at, entry }) => ({ at: at.toISOString(), ...entry }));
}
