import { getTableColumns, sql } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import { Failure } from '../failure.js';
import { keyHealth } from './key-health.js';
import type { Db } from './open.js';
import { only, storeClock } from './rows.js';
import { budget, features, installation } from './schema.js';

export type Installation = typeof installation.$inferSelect & { now: number };

/** Makes a new store this key's own, and refuses a store that another key has sealed. */
export async function install(db: Db, keyFingerprint: string): Promise<Installation> {
  await db.insert(installation).values({ keyFingerprint }).onConflictDoNothing();
  await db.insert(budget).values({}).onConflictDoNothing();
  await db.insert(features).values({}).onConflictDoNothing();
  const found = await readInstallation(db);
  assertSameKey(found, keyFingerprint);
  return found;
}

export function assertSameKey(found: Installation, keyFingerprint: string): void {
  if (found.keyFingerprint === keyFingerprint) return;
  throw new Failure(
    'wrong_key',
    'This store was sealed with another key. Give every process the BILLHOOK_ENCRYPTION_KEY that it was first opened with.',
  );
}

export async function readInstallation(db: Db): Promise<Installation> {
  return only(await db.select({ ...getTableColumns(installation), keyHealth, now: storeClock }).from(installation));
}

export async function updateInstallation(db: Db, values: PgUpdateSetSource<typeof installation>): Promise<void> {
  await db.update(installation).set(values);
}

export function recordCatchUp(db: Db, provider: Provider, began: Date): Promise<void> {
  const entry = JSON.stringify({ [provider]: began });
  return updateInstallation(db, { caughtUpAt: sql`${installation.caughtUpAt} || ${entry}::text::jsonb` });
}
