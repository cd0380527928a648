import { getTableColumns, isNull, sql } from 'drizzle-orm';
import type { Provider, Snapshot } from '../billing/model.js';
import { toSecond } from '../billing/time.js';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import { Failure } from '../runtime/failure.js';
import type { Sealer } from '../runtime/seal.js';
import { keyHealth } from './key-health.js';
import type { Db } from './open.js';
import { only, storeClock } from './rows.js';
import { budget, features, installation } from './schema.js';

export type Installation = typeof installation.$inferSelect & { now: number };

/** Records the key in a new store, and refuses another key's store. The sealer then uses the store's digest key. */
export async function install(db: Db, sealer: Sealer): Promise<Installation> {
  await db.insert(installation).values(sealer.record()).onConflictDoNothing();
  await db.insert(budget).values({}).onConflictDoNothing();
  await db.insert(features).values({}).onConflictDoNothing();
  assertSameKey(await readInstallation(db), sealer);
  await db.update(installation).set(sealer.record()).where(isNull(installation.sealedDigestKey));
  return readInstallation(db);
}

export function assertSameKey(found: Installation, sealer: Sealer): void {
  if (sealer.useRecord(found)) return;
  throw new Failure(
    'wrong_key',
    'This store was sealed with another key. Give every process that BILLHOOK_ENCRYPTION_KEY, and keep an old key listed until `billhook rekey` says that it can go.',
  );
}

export async function readInstallation(db: Db): Promise<Installation> {
  return only(await db.select({ ...getTableColumns(installation), keyHealth, now: storeClock }).from(installation));
}

/** What happened to a subscription before this time causes no `subscription.*` event. */
export function followedSince({ installedAt, appStoresSince }: Installation, { terms }: Snapshot): string {
  return toSecond(terms.inApp && appStoresSince && appStoresSince > installedAt ? appStoresSince : installedAt);
}

export async function updateInstallation(db: Db, values: PgUpdateSetSource<typeof installation>): Promise<void> {
  await db.update(installation).set(values);
}

export function recordCatchUp(db: Db, provider: Provider, began: Date): Promise<void> {
  const entry = JSON.stringify({ [provider]: began });
  return updateInstallation(db, { caughtUpAt: sql`${installation.caughtUpAt} || ${entry}::text::jsonb` });
}
