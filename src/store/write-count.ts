/**
 * Workers raise the store's write count after writes, and copy it to the reconcile Schedule in Temporal. A store whose
 * count is behind that copy has been restored from a backup.
 */
import { inArray, lt } from 'drizzle-orm';
import type { Db } from './open.js';
import { RESTORED } from './restore.js';
import { only } from './rows.js';
import { installation, writes } from './schema.js';

/**
 * Returns the write count to copy to Temporal. Returns `undefined` if the store is behind Temporal's copy, because that
 * copy must stay as it is until the restore has been detected.
 */
export function advanceWriteCount(
  db: Db,
  writeCountInTemporal: number,
  when: 'always' | 'if_written',
): Promise<number | undefined> {
  return db.transaction(async (tx) => {
    // This is the only lock that is waited for, and it comes first, so there can be no deadlock with a writer.
    const { writeCount } = only(
      await tx.select({ writeCount: installation.writeCount }).from(installation).for('update'),
    );
    if (writeCount < writeCountInTemporal) return undefined;
    if (when === 'if_written' && (await tx.$count(writes)) === 0) return writeCount;

    // A locked row belongs to a write that is not committed yet, so that row stays for the next call.
    const committed = tx.select().from(writes).for('update', { skipLocked: true });
    await tx.delete(writes).where(inArray(writes.backend, committed));
    await tx.update(installation).set({ writeCount: writeCount + 1 });
    return writeCount + 1;
  });
}

/** The same statement also catches the write count up, so each restore is detected once, despite crashes and races. */
export async function detectRestore(db: Db, writeCountInTemporal: number): Promise<boolean> {
  const behind = await db
    .update(installation)
    .set({ ...RESTORED, writeCount: writeCountInTemporal })
    .where(lt(installation.writeCount, writeCountInTemporal))
    .returning({ id: installation.id });
  return behind.length > 0;
}
