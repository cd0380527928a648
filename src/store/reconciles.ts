import { asc, eq, sql } from 'drizzle-orm';
import { betweenErasures, findErased } from './erased.js';
import type { Store } from './erasures.js';
import type { Db } from './open.js';
import { inChunks } from './rows.js';
import { drift, reconciles } from './schema.js';
import { total } from './totals.js';

export type Drift = Omit<typeof drift.$inferSelect, 'run'>;

/** `subscriptions` and `invoices` count those compared so far. */
export interface Report extends Omit<typeof reconciles.$inferSelect, 'startedAt' | 'finishedAt'> {
  startedAt: string;
  finishedAt: string | null;
  driftCount: number;
  /** The first 1,000. */
  drift: Drift[];
}

export async function openRun(db: Db, id: string, dryRun: boolean): Promise<void> {
  await db.insert(reconciles).values({ id, dryRun }).onConflictDoNothing();
}

export async function recordProgress(
  store: Store,
  run: string,
  kind: 'subscriptions' | 'invoices',
  compared: number,
  found: Drift[],
): Promise<void> {
  if (found.length > 0)
    await betweenErasures(store.db, async (tx) => {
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

/** A run that has ended is counted afresh, so that its report is exact. */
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
    finishedAt: run.finishedAt?.toISOString() ?? null,
    driftCount: await countDrift(db, run),
    drift: await db
      .select({ subscription, account, stored, found })
      .from(drift)
      .where(eq(drift.run, id))
      .orderBy(asc(account))
      .limit(1000),
  };
}
