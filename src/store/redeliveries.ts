/** Counts how often a provider has been asked to send again an event that it gave up on. */
import { and, eq, lt } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import type { Db } from './open.js';
import { storeClock } from './rows.js';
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
