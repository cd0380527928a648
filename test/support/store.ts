/** The store with no Temporal: PGlite, seeded through the same transaction that the activities use. */
import { is, sql } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import { createSealer } from '../../src/seal.js';
import { commitSnapshots } from '../../src/store/commit-snapshots.js';
import { install } from '../../src/store/installation.js';
import { openEmbedded } from '../../src/store/open.js';
import * as schema from '../../src/store/schema.js';
import { policy } from '../src/billing/samples.js';

const tables = Object.values(schema).filter((each) => is(each, PgTable));
let shared;

/**
 * A newly installed store, as `{ db, sealer, policy }`. Starting PGlite takes seconds and emptying it milliseconds, so
 * the run has only one: each call empties the store that the last call returned. There is nothing to close.
 */
export async function freshStore(changes = {}) {
  const { db } = await (shared ??= openEmbedded());
  await db.execute(sql`truncate ${sql.join(tables, sql`, `)} restart identity cascade`);
  const store = { db, sealer: createSealer(Buffer.alloc(32)), policy, ...changes };
  await install(db, store.sealer.fingerprint);
  return store;
}

/** Commits snapshots of one account's subscriptions, as `snapshot()` in test/src/billing/samples.ts makes them. */
export function commit(store, code, ...snapshots) {
  return commitSnapshots(
    store,
    { provider: snapshots[0].provider, code },
    snapshots.map((snapshot) => ({ snapshot, causes: [] })),
  );
}
