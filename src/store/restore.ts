/** How a store is found to be restored from a backup, and what it then owes. */
import { eq, lt, sql } from 'drizzle-orm';
import type { Db } from './open.js';
import { only } from './rows.js';
import { installation } from './schema.js';

const RESTORED = { announceDue: 'all', recoveringSince: sql`clock_timestamp()` } as const;

export async function advanceHeartbeat(db: Db): Promise<number> {
  const { heartbeat } = installation;
  const advanced = await db
    .update(installation)
    .set({ heartbeat: sql`${heartbeat} + 1` })
    .returning({ heartbeat });
  return only(advanced).heartbeat;
}

/** The one statement also catches the heartbeat up, so each restore is found once, whoever looks and whatever crashes. */
export async function detectRestore(db: Db, heartbeatInTemporal: number): Promise<boolean> {
  const behind = await db
    .update(installation)
    .set({ ...RESTORED, heartbeat: heartbeatInTemporal })
    .where(lt(installation.heartbeat, heartbeatInTemporal))
    .returning({ id: installation.id });
  return behind.length > 0;
}

/** On the operator's word. */
export async function declareRestore(db: Db): Promise<void> {
  await db.update(installation).set(RESTORED);
}

/** A restore that was found since the recovery began needs one of its own. */
export async function finishRecovery(db: Db, since: Date): Promise<void> {
  await db.update(installation).set({ recoveringSince: null }).where(eq(installation.recoveringSince, since));
}
