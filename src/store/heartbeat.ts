/** Workers count up a heartbeat after writes and copy it to Temporal. A store that is behind that copy was restored. */
import { inArray, lt } from 'drizzle-orm';
import type { Db } from './open.js';
import { RESTORED } from './restore.js';
import { only } from './rows.js';
import { installation, writes } from './schema.js';

/**
 * Returns the heartbeat that Temporal should have. Returns `undefined` if the store is behind Temporal's copy, which
 * must then stay for the restore to be found.
 */
export function advanceHeartbeat(
  db: Db,
  heartbeatInTemporal: number,
  when: 'always' | 'if_written',
): Promise<number | undefined> {
  return db.transaction(async (tx) => {
    // This is the only lock that is waited for, and it comes first, so there can be no deadlock with a writer.
    const { heartbeat } = only(await tx.select({ heartbeat: installation.heartbeat }).from(installation).for('update'));
    if (heartbeat < heartbeatInTemporal) return undefined;
    if (when === 'if_written' && (await tx.$count(writes)) === 0) return heartbeat;

    // A locked row belongs to a write that is not committed yet, so that row stays for the next heartbeat.
    const committed = tx.select().from(writes).for('update', { skipLocked: true });
    await tx.delete(writes).where(inArray(writes.backend, committed));
    await tx.update(installation).set({ heartbeat: heartbeat + 1 });
    return heartbeat + 1;
  });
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
