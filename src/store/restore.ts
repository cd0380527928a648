/** How a store is found to be restored from a backup, and what it then owes. */
import { eq, gte, lt, sql, type SQL } from 'drizzle-orm';
import type { Db } from './open.js';
import { installation } from './schema.js';

const NOW = sql`clock_timestamp()`;
const RESTORED = { announceDue: 'all', restoredAt: NOW, recoveringSince: NOW } as const;

/** `undefined` if the store is behind Temporal's copy, which must then stay for the restore to be found. */
export async function advanceHeartbeat(db: Db, heartbeatInTemporal = 0): Promise<number | undefined> {
  const { heartbeat } = installation;
  const [advanced] = await db
    .update(installation)
    .set({ heartbeat: sql`${heartbeat} + 1` })
    .where(gte(heartbeat, heartbeatInTemporal))
    .returning({ heartbeat });
  return advanced?.heartbeat;
}

/** The one statement also catches the heartbeat up, so each restore is found once, whoever checks and whatever crashes. */
export async function detectRestore(db: Db, heartbeatInTemporal: number): Promise<boolean> {
  const behind = await db
    .update(installation)
    .set({ ...RESTORED, heartbeat: heartbeatInTemporal })
    .where(lt(installation.heartbeat, heartbeatInTemporal))
    .returning({ id: installation.id });
  return behind.length > 0;
}

/** For `reconcile --announce`. */
export async function declareRestore(db: Db): Promise<void> {
  await db.update(installation).set(RESTORED);
}

/** A restore that was found since the recovery began needs one of its own. */
export async function finishRecovery(db: Db, since: Date): Promise<void> {
  await db.update(installation).set({ recoveringSince: null }).where(eq(installation.recoveringSince, since));
}

/** Every account has been compared with its provider. Does nothing if there has been another restore since. */
export async function finishComparing(db: Db, restoredAt: string | null): Promise<void> {
  await db.update(installation).set({ announceDue: 'compared' }).where(isLatestRestore(restoredAt));
}

/** Does nothing if there has been another restore since. */
export async function finishAnnouncing(db: Db, restoredAt: string | null): Promise<void> {
  await db.update(installation).set({ announceDue: null }).where(isLatestRestore(restoredAt));
}

function isLatestRestore(restoredAt: string | null): SQL {
  return sql`${installation.restoredAt} is not distinct from ${restoredAt}::timestamptz`;
}
