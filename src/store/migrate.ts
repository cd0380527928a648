/**
 * Migrates PostgreSQL while the previous release's API goes on reading. Every lock and setting lasts for one
 * transaction, so this works through a pooler too, and a process that is killed leaves nothing behind.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { readMigrationFiles, type MigrationMeta } from 'drizzle-orm/migrator';
import { drizzle } from 'drizzle-orm/node-postgres';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { SECOND } from '../billing/time.js';
import { findCause } from '../runtime/failure.js';
import { IDLE_LIMIT } from './connections.js';
import { checkRights, isPending, JOURNAL, MIGRATIONS } from './rights.js';
import { unusable } from './unusable.js';
import { addWriteTriggers } from './writes.js';

type Db = PgDatabase<PgQueryResultHKT>;

const BLOCKED =
  'Waiting for a lock that another session holds, such as a backup or another migration. See pg_stat_activity.';

/**
 * Returns whether any migration was pending. Only then does the role need more rights than running takes. `say` is
 * called once if a change has to wait for another session's lock.
 */
export async function migratePostgres(url: string, say?: (message: string) => void): Promise<boolean> {
  let hasWaited = false;
  function onBlocked(): void {
    if (!hasWaited) say?.(BLOCKED);
    hasWaited = true;
  }
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5 * SECOND });
    await client.on('error', () => undefined).connect();
    const db = drizzle(client);
    const pending = isPending(await checkRights(db));
    // Each migration has its own transaction, so that no lock of an earlier one is held while an index is built.
    for (const migration of pending ? readMigrationFiles(MIGRATIONS) : [])
      await changeSchema(db, (tx) => applyIfPending(tx, migration), onBlocked);
    await addWriteTriggers(db, (change) => changeSchema(db, change, onBlocked));
    return pending;
  } catch (error) {
    throw unusable(error);
  } finally {
    await client?.end();
  }
}

/** Keeps the same journal as drizzle's migrator, which cannot be used here: it reads the journal before it begins. */
async function applyIfPending(tx: Db, { sql: statements, hash, folderMillis }: MigrationMeta): Promise<void> {
  await tx.execute(sql`
    create schema if not exists ${sql.identifier(MIGRATIONS.migrationsSchema)};
    create table if not exists ${JOURNAL} (id serial primary key, hash text not null, created_at bigint)`);
  if ((await tx.$count(JOURNAL, sql`created_at >= ${folderMillis}`)) > 0) return;
  for (const statement of statements) await tx.execute(sql.raw(statement));
  await tx.execute(sql`insert into ${JOURNAL} (hash, created_at) values (${hash}, ${folderMillis})`);
}

const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK = '40P01';

/**
 * Runs `change` in a transaction that overlaps no other process's change, since replicas start together. While a change
 * waits for a table's lock, as it does during a backup, reads of that table queue behind it. So it soon gives way, and
 * is tried again.
 */
async function changeSchema(db: Db, change: (tx: Db) => Promise<void>, onBlocked: () => void): Promise<void> {
  for (;;) {
    try {
      await db.transaction(async (tx) => {
        await tx.execute(`set local lock_timeout = '500ms'; set local statement_timeout = 0; set local ${IDLE_LIMIT}`);
        // This is not the key of 0.2.0's lock, which a pooler's server connection may still hold.
        await tx.execute(`select pg_advisory_xact_lock(hashtext('billhook schema'))`);
        await change(tx);
      });
      return;
    } catch (error) {
      const code = findCause(error, (cause) => cause instanceof pg.DatabaseError)?.code;
      if (code !== LOCK_NOT_AVAILABLE && code !== DEADLOCK) throw error;
    }
    onBlocked();
    await sleep(3 * SECOND);
  }
}
