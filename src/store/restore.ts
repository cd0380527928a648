/** Tracks the work that is due after a restore from a backup: recovering, comparing and announcing. */
import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { Db } from './open.js';
import { installation } from './schema.js';

const NOW = sql`clock_timestamp()`;
export const RESTORED = { announceDue: 'all', restoredAt: NOW, recoveringSince: NOW } as const;

/** For `reconcile --announce`. */
export async function declareRestore(db: Db): Promise<void> {
  await db.update(installation).set(RESTORED);
}

/** Does nothing if another restore was detected meanwhile, since that restore needs its own recovery. */
export async function finishRecovery(db: Db, since: Date): Promise<void> {
  await db.update(installation).set({ recoveringSince: null }).where(eq(installation.recoveringSince, since));
}

/** Records that every account has been compared with its provider. Does nothing if there has been another restore. */
export async function finishComparing(db: Db, restoredAt: string | null): Promise<void> {
  await db
    .update(installation)
    .set({ announceDue: 'compared' })
    .where(and(eq(installation.announceDue, 'all'), isLatestRestore(restoredAt)));
}

/** Does nothing if there has been another restore since. */
export async function finishAnnouncing(db: Db, restoredAt: string | null): Promise<void> {
  await db.update(installation).set({ announceDue: null }).where(isLatestRestore(restoredAt));
}

function isLatestRestore(restoredAt: string | null): SQL {
  return sql`${installation.restoredAt} is not distinct from ${restoredAt}::timestamptz`;
}
