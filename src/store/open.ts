import { drizzle } from 'drizzle-orm/node-postgres';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import type pg from 'pg';
import { byDeadline } from '../runtime/deadline.js';
import { Failure } from '../runtime/failure.js';
import type { Sealer } from '../runtime/seal.js';
import { SECOND } from '../billing/time.js';
import { openConnections, type Query } from './connections.js';
import { lockFolder } from './lock.js';
import { migratePostgres } from './migrate.js';
import { MIGRATIONS } from './rights.js';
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

// eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- drizzle calls nothing but `query`
const drizzleOn = (query: Query): Db => drizzle({ client: { query } as pg.Pool });

/** Connects without migrating. */
export function connectPostgres(url: string): Store {
  const { query, forTransaction, close } = openConnections(url);

  // drizzle's own `transaction` never releases the connection if BEGIN fails, so each outage would shrink the pool.
  const transaction: Db['transaction'] = (work) => forTransaction((lent) => drizzleOn(lent).transaction(work));

  // A read's time limit includes the wait for a connection. A write gets no such limit, since it might still be
  // applied.
  const queryForApi: Query = (config, values) => {
    const answer = query(config, values);
    return config.text.startsWith('select') ? byDeadline(Date.now() + READ_TIMEOUT_MS, answer, tooSlow) : answer;
  };

  return {
    db: Object.assign(drizzleOn(query), { transaction }),
    apiDb: Object.assign(drizzleOn(queryForApi), { transaction }),
    close,
  };
}

export async function openPostgres(url: string, say?: (message: string) => void): Promise<Store> {
  await migratePostgres(url, say);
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
