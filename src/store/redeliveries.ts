/** Counts how often a provider has been asked to send again an event that it gave up on. */
import { and, eq, lt, sql } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import { DAY } from '../billing/time.js';
import type { Db } from './open.js';
import { KEPT } from './prune.js';
import { ago, storeClock } from './rows.js';
import { redeliveries } from './schema.js';

export async function findRedelivery(
  db: Db,
  provider: Provider,
  event: string,
): Promise<{ attempts: number; sinceLastMs: number } | undefined> {
  const [found] = await db
    .select({ attempts: redeliveries.attempts, lastAt: redeliveries.lastAt, now: storeClock })
    .from(redeliveries)
    .where(and(eq(redeliveries.provider, provider), eq(redeliveries.event, event)));
  return found && { attempts: found.attempts, sinceLastMs: found.now - found.lastAt };
}

/**
 * Records that an event has arrived, so that it is not asked for again after its notification is pruned or erased. With
 * `lastAt` infinite, the wait before the next request never ends.
 */
export async function markArrived(db: Db, provider: Provider, event: string): Promise<void> {
  const set = { lastAt: Infinity };
  await db
    .insert(redeliveries)
    .values({ provider, event, attempts: 0, ...set })
    .onConflictDoUpdate({
      target: [redeliveries.provider, redeliveries.event],
      set,
      setWhere: lt(redeliveries.lastAt, Infinity),
    });
}

export async function saveRedelivery(db: Db, provider: Provider, event: string, attempts: number): Promise<void> {
  const set = { attempts, lastAt: storeClock };
  await db
    .insert(redeliveries)
    .values({ provider, event, ...set })
    .onConflictDoUpdate({ target: [redeliveries.provider, redeliveries.event], set });
}

/**
 * Forgets the events that the provider has long stopped listing. A row's age alone cannot decide that, since an event
 * that is still listed would be asked for again. So this is called only with a list that was just read.
 */
export async function pruneRedeliveries(db: Db, provider: Provider, listed: string[]): Promise<void> {
  const { event, listedAt } = redeliveries;
  const ofProvider = eq(redeliveries.provider, provider);
  await db
    .update(redeliveries)
    .set({ listedAt: sql`now()` })
    .where(and(ofProvider, sql`${event} = any(${sql.param(listed)})`, lt(listedAt, ago(DAY))));
  await db.delete(redeliveries).where(and(ofProvider, lt(listedAt, ago(KEPT))));
}
