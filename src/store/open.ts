import { fileURLToPath } from 'node:url';
import { max } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { drizzle } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import { bigint, pgSchema, type PgDatabase, type PgQueryResultHKT } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { Failure, toFailure } from '../failure.js';
import { SECOND } from '../billing/time.js';
import { lockFolder } from './lock.js';

/** The store, or a transaction in it. */
export type Db = PgDatabase<PgQueryResultHKT>;

export interface Store {
  db: Db;
  close: () => Promise<void>;
}

const MIGRATIONS = {
  migrationsFolder: fileURLToPath(new URL('migrations', import.meta.url)),
  migrationsSchema: 'billhook_migrations',
};

const UNDEFINED_TABLE = '42P01';
const appliedMigrations = pgSchema(MIGRATIONS.migrationsSchema).table('__drizzle_migrations', {
  writtenAt: bigint('created_at', { mode: 'number' }),
});

/** How the database's migrations compare with this version's. */
export async function migrationState(db: Db): Promise<'none' | 'behind' | 'current' | 'ahead'> {
  const wanted = Math.max(...readMigrationFiles(MIGRATIONS).map(({ folderMillis }) => folderMillis));
  try {
    const [latest] = await db.select({ at: max(appliedMigrations.writtenAt) }).from(appliedMigrations);
    if (!latest?.at) return 'none';
    return latest.at === wanted ? 'current' : latest.at < wanted ? 'behind' : 'ahead';
  } catch (error) {
    if (toFailure(error).message.endsWith(UNDEFINED_TABLE)) return 'none';
    throw error;
  }
}

/** Connects without migrating. */
export function connectPostgres(url: string): Store {
  const pool = new pg.Pool({
    connectionString: url,
    max: 16,
    connectionTimeoutMillis: 5 * SECOND,
    query_timeout: 30 * SECOND,
    // A host that vanishes closes no socket, and would keep its row locks for hours.
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, whatever its typings say
    onConnect: (client) =>
      client.query(`set idle_in_transaction_session_timeout = '20s'; set statement_timeout = '30s'`),
  });
  // A lost connection fails the query that was using it. Unheard, the same error would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));

  // drizzle's own keeps the connection for ever when BEGIN fails, so each outage would shrink the pool.
  const transaction: Db['transaction'] = async (work) => {
    const client = await pool.connect();
    let failed = true;
    try {
      const result = await drizzle(client).transaction(work);
      failed = false;
      return result;
    } finally {
      client.release(failed);
    }
  };
  return { db: Object.assign(drizzle(pool), { transaction }), close: () => pool.end() };
}

export async function openPostgres(url: string): Promise<Store> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5 * SECOND });
  try {
    await client.on('error', () => undefined).connect();
    // Replicas start together, and the migrator must run alone. Closing the connection frees the lock.
    await client.query(`select pg_advisory_lock(hashtext('billhook migrations'))`);
    await migrate(drizzle(client), MIGRATIONS);
  } catch (error) {
    throw unusable(error);
  } finally {
    await client.end();
  }
  return connectPostgres(url);
}

const CAUSES: Record<string, string> = {
  '28P01': 'the password is wrong',
  '28000': 'the user is not allowed in',
  '3D000': 'the database does not exist',
  '42501': 'the user may not create tables',
  ECONNREFUSED: 'nothing listens at that address',
  ENOTFOUND: 'the host is unknown',
};

export function unusable(error: unknown): Failure {
  const { message } = toFailure(error);
  const cause = CAUSES[message.split(' ')[1] ?? ''] ?? `it does not answer as expected (${message})`;
  return new Failure('store', `Cannot use PostgreSQL: ${cause}. Check DATABASE_URL.`);
}

/** PGlite, in `folder` or else in memory. */
export async function openEmbedded(folder?: string): Promise<Store> {
  const unlock = folder ? lockFolder(folder) : undefined;
  const [{ PGlite }, driver, migrator] = await Promise.all([
    import('@electric-sql/pglite'),
    import('drizzle-orm/pglite'),
    import('drizzle-orm/pglite/migrator'),
  ]);
  const client = await PGlite.create(folder);
  const db = driver.drizzle(client);
  await migrator.migrate(db, MIGRATIONS);
  return {
    db,
    close: async () => {
      await client.close();
      unlock?.();
    },
  };
}
