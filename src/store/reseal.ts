/** Lists every column that holds sealed values. A column missing here would be unreadable once the old key is gone. */
import { and, asc, eq, gt, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { StoreDeps } from './account-transaction.js';
import { endpoints, erasures, events, notifications } from './schema.js';

export const SEALED_COLUMNS: [position: PgColumn, sealed: PgColumn][] = [
  [endpoints.position, endpoints.sealedUrl],
  [endpoints.position, endpoints.sealedSecret],
  [endpoints.position, endpoints.oldSecrets],
  [erasures.position, erasures.sealedCode],
  [notifications.position, notifications.notification],
  [events.position, events.sealedBody],
];

/** Returns how many values were sealed again, and the position to continue from, which is null at the end. */
export async function resealPage(
  { db, sealer }: StoreDeps,
  [position, column]: (typeof SEALED_COLUMNS)[number],
  after: number,
): Promise<{ resealed: number; reached: number | null }> {
  const asText = sql<string | null>`${column}::text`;
  const rows = await db
    .select({ position: sql`${position}`.mapWith(Number), text: asText })
    .from(column.table)
    .where(gt(position, after))
    .orderBy(asc(position))
    .limit(200);
  const changes = rows.flatMap(({ position: at, text }) => {
    const resealed = text && sealer.reseal(text);
    if (resealed === text) return [];
    // Update the value only if it has not changed since it was read. The next pass looks at a changed value again.
    const unchanged = and(eq(position, at), eq(asText, text));
    const value = sql`${resealed}::text::${sql.raw(column.getSQLType())}`;
    return sql`update ${column.table} set ${sql.identifier(column.name)} = ${value} where ${unchanged}`;
  });
  for (const change of changes) await db.execute(change);
  return { resealed: changes.length, reached: rows.at(-1)?.position ?? null };
}
