import { setTimeout as sleep } from 'node:timers/promises';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { drizzle } from 'drizzle-orm/node-postgres';
import { PgDialect, type PgDatabase, type PgQueryResultHKT } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { byDeadline } from '../runtime/deadline.js';
import { Failure, findCause } from '../runtime/failure.js';
import type { Sealer } from '../runtime/seal.js';
import { SECOND } from '../billing/time.js';
import { lockFolder } from './lock.js';
import { checkRights, isPending, MIGRATIONS } from './rights.js';
import { unusable } from './unusable.js';
import { addWriteTriggers } from './writes.js';

/** The store, or a transaction in it. */
export type Db = PgDatabase<PgQueryResultHKT>;

export interface DbWithSealer {
  db: Db;
  sealer: Sealer;
}

export interface Store {
  db: Db;
  /** The same store, for a caller that is waiting: a read outside a transaction fails after `READ_TIMEOUT_MS`. */
  apiDb: Db;
  close: () => Promise<void>;
}

export const READ_TIMEOUT_MS = 2 * SECOND;

export const tooSlow = (): Failure =>
  new Failure('store', `PostgreSQL did not answer a read in ${READ_TIMEOUT_MS / SECOND} s.`);

/** Connects without migrating. */
export function connectPostgres(url: string): Store {
  const pool = new pg.Pool({
    connectionString: url,
    max: 16,
    // A connection keeps the server and the read-only setting that it began with. Connections are replaced often, so
    // that the pool notices both a failover and its repair.
    maxLifetimeSeconds: 30,
    connectionTimeoutMillis: 5 * SECOND,
    query_timeout: 30 * SECOND,
    // A host that vanishes closes no socket, and would keep its row locks for hours.
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, whatever its typings say
    onConnect: (client) =>
      client.query(`set idle_in_transaction_session_timeout = '20s'; set statement_timeout = '30s'`),
  });
  // A lost connection fails the query that was using it. Without a listener, the same error would end the process.
  pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));

  // drizzle's own `transaction` never releases the connection if BEGIN fails, so each outage would shrink the pool.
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

  // A read's time limit includes the wait for a connection. A write gets no such limit, since it might still be
  // applied.
  const query = (config: pg.QueryConfig, values: unknown[]): Promise<unknown> => {
    const answer = pool.query(config, values);
    return config.text.startsWith('select') ? byDeadline(Date.now() + READ_TIMEOUT_MS, answer, tooSlow) : answer;
  };

  return {
    db: Object.assign(drizzle(pool), { transaction }),
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- outside a transaction, drizzle calls nothing else
    apiDb: Object.assign(drizzle({ client: { query } as pg.Pool }), { transaction }),
    close: () => pool.end(),
  };
}

/** Returns whether any migration was pending. Only then does the role need more rights than running takes. */
export async function migratePostgres(url: string): Promise<boolean> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5 * SECOND });
    await client.on('error', () => undefined).connect();
    // Replicas start together, and the migrator must run alone. Closing the connection frees the lock.
    await client.query(`select pg_advisory_lock(hashtext('billhook migrations'))`);
    const db = drizzle(client);
    const pending = isPending(await checkRights(db));
    // While a migration waits for a table's lock, as it does during a backup, reads of that table queue behind it.
    await client.query(`set lock_timeout = '500ms'`);
    // Each migration has its own transaction, so that no lock of an earlier one is held while an index is built.
    for (const migration of pending ? readMigrationFiles(MIGRATIONS) : [])
      await whenLocksAreFree(() => new PgDialect().migrate([migration], db._.session, MIGRATIONS));
    await whenLocksAreFree(() => addWriteTriggers(db));
    return pending;
  } catch (error) {
    throw unusable(error);
  } finally {
    await client?.end();
  }
}

const LOCK_NOT_AVAILABLE = '55P03';
const DEADLOCK = '40P01';

async function whenLocksAreFree(change: () => Promise<void>): Promise<void> {
  for (;;) {
    try {
      await change();
      return;
    } catch (error) {
      const code = findCause(error, (cause) => cause instanceof pg.DatabaseError)?.code;
      if (code !== LOCK_NOT_AVAILABLE && code !== DEADLOCK) throw error;
    }
    await sleep(3 * SECOND);
  }
}

export async function openPostgres(url: string): Promise<Store> {
  await migratePostgres(url);
  return connectPostgres(url);
}

/** PGlite, in `folder` or else in memory. A throwaway store saves the few milliseconds that syncing a commit takes. */
export async function openEmbedded(folder?: string, { throwaway = false } = {}): Promise<Store> {
  const unlock = folder ? lockFolder(folder) : undefined;
  const [{ PGlite }, driver, migrator] = await Promise.all([
    import('@electric-sql/pglite'),
    import('drizzle-orm/pglite'),
    import('drizzle-orm/pglite/migrator'),
  ]);
  const client =
    folder && !throwaway
      ? await (await import('./embedded-files.js')).openDurably(folder)
      : await PGlite.create(folder);
  const db = driver.drizzle(client);
  await migrator.migrate(db, MIGRATIONS);
  await addWriteTriggers(db);
  return {
    db,
    apiDb: db,
    close: async () => {
      await client.close();
      unlock?.();
    },
  };
}
