import { and, getTableName, inArray, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { SECOND } from '../billing/time.js';
import type { Db } from './open.js';
import { firstOf, type Filter } from './rows.js';

const EXACT_BELOW = 1000;
const KEPT_FOR = 10 * SECOND;

const caches = new WeakMap<Db, Map<string, Promise<number>>>();

/**
 * Counts rows, using the index that `firstOf` needs. A small total is always exact. A large total is slow to count, so
 * it is cached for a few seconds and shared by callers that give the same `version`.
 */
export async function total(db: Db, column: PgColumn, filters: Filter[], version = ''): Promise<number> {
  const few = await db.$count(sql`(${firstOf(column, 'desc', EXACT_BELOW, filters)}) few`);
  if (few < EXACT_BELOW) return few;

  const cache = caches.get(db) ?? new Map<string, Promise<number>>();
  caches.set(db, cache);
  const key = JSON.stringify([getTableName(column.table), version, filters.map(([on, wanted]) => [on.name, wanted])]);
  let counted = cache.get(key);
  if (!counted) {
    const where = and(
      ...filters.map(([on, wanted]) => (wanted === undefined ? undefined : inArray(on, [wanted].flat()))),
    );
    // The transaction lifts the API's time limit on reads.
    counted = db.transaction(async (tx) => await tx.$count(column.table, where));
    cache.set(key, counted);
    counted.then(
      () => setTimeout(() => cache.delete(key), KEPT_FOR).unref(),
      () => cache.delete(key),
    );
  }
  return counted;
}
