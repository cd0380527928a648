import { asc, eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { betweenErasures, findErased } from './erased.js';
import type { Db, DbWithSealer } from './open.js';
import { inChunks, isoOrNull } from './rows.js';
import { drift, reconciles } from './schema.js';
import { total } from './totals.js';
import { time } from './shapes.js';

/** `subscriptions` and `invoices` are the numbers compared so far. */
export const reportSchema = z.object({
  id: z.string(),
  state: z.enum(['running', 'succeeded', 'failed']),
  dryRun: z.boolean(),
  startedAt: time,
  finishedAt: time.nullable(),
  subscriptions: z.int(),
  invoices: z.int(),
  driftCount: z.int(),
  drift: z
    .array(z.object({ subscription: z.string(), account: z.string(), stored: z.string(), found: z.string() }))
    .describe('The first 1,000'),
  failures: z.array(z.string()),
});
export type Report = z.infer<typeof reportSchema>;
export type Drift = Report['drift'][number];

export async function openRun(db: Db, id: string, dryRun: boolean): Promise<void> {
  await db.insert(reconciles).values({ id, dryRun }).onConflictDoNothing();
}

export async function recordProgress(
  store: DbWithSealer,
  run: string,
  kind: 'subscriptions' | 'invoices',
  compared: number,
  found: Drift[],
): Promise<void> {
  if (found.length > 0)
    await betweenErasures(store.db, async (tx) => {
      // A run can outlive its row, which a restore or pruning removes. The run must go on with its repairs all the same.
      const [report] = await tx.select().from(reconciles).where(eq(reconciles.id, run)).for('key share');
      if (!report) return;
      const erased = await findErased({ ...store, db: tx }, undefined, {
        subscriptions: found.map((row) => row.subscription),
      });
      const rows = found.filter((row) => !erased.hasSubscription(row.subscription)).map((row) => ({ run, ...row }));
      await inChunks(rows, (chunk) => tx.insert(drift).values(chunk).onConflictDoNothing());
    });
  await store.db
    .update(reconciles)
    .set({ [kind]: sql`${reconciles[kind]} + ${compared}` })
    .where(eq(reconciles.id, run));
}

export async function closeRun(db: Db, id: string, failures: string[]): Promise<void> {
  await db
    .update(reconciles)
    .set({ state: failures.length > 0 ? 'failed' : 'succeeded', failures, finishedAt: sql`clock_timestamp()` })
    .where(eq(reconciles.id, id));
}

/** The run's state is part of the cache key, so a run that has ended is counted again and its report is exact. */
export function countDrift(db: Db, { id, state }: typeof reconciles.$inferSelect): Promise<number> {
  return total(db, drift.account, [[drift.run, id]], state);
}

export async function readReport(db: Db, id: string): Promise<Report | undefined> {
  const [run] = await db.select().from(reconciles).where(eq(reconciles.id, id));
  if (!run) return undefined;
  const { subscription, account, stored, found } = drift;
  return {
    ...run,
    startedAt: run.startedAt.toISOString(),
    finishedAt: isoOrNull(run.finishedAt),
    driftCount: await countDrift(db, run),
    drift: await db
      .select({ subscription, account, stored, found })
      .from(drift)
      .where(eq(drift.run, id))
      .orderBy(asc(account))
      .limit(1000),
  };
}
