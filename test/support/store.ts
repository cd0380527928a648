/** The store with no Temporal: PGlite, seeded through the same transaction that the activities use. */
import { randomUUID } from 'node:crypto';
import { getTableName, is, sql } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import { createSealer } from '../../src/runtime/seal.js';
import { commitSnapshots } from '../../src/store/commit-snapshots.js';
import { isComplete } from '../../src/providers/index.js';
import { install, updateInstallation } from '../../src/store/installation.js';
import { saveInvoices } from '../../src/store/invoices.js';
import { openEmbedded } from '../../src/store/open.js';
import * as schema from '../../src/store/schema.js';
import { watchForBacklog } from '../../src/temporal/backlog.js';
import { workflowIds } from '../../workflows/messages.js';
import { invoice, policy, snapshot } from '../src/billing/samples.js';

const tables = Object.values(schema).filter((each) => is(each, PgTable));
let shared;

/** Truncating takes time for each table and index, so a table that has never been written to is left out. */
async function emptyTables(db) {
  const { rows } = await db.execute(sql`
    select relname from pg_class
    where relnamespace = 'billhook'::regnamespace and relkind = 'r' and pg_relation_size(oid) > 0`);
  const used = tables.filter((table) => rows.some(({ relname }) => relname === getTableName(table)));
  if (used.length > 0) await db.execute(sql`truncate ${sql.join(used, sql`, `)} restart identity cascade`);
}

/**
 * A newly installed store whose import found nothing, as `{ db, sealer, policy }`. Starting PGlite takes seconds and emptying it milliseconds, so
 * the run has only one: each call empties the store that the last call returned. There is nothing to close.
 */
export async function freshStore(changes = {}) {
  const { db } = await (shared ??= openEmbedded());
  await emptyTables(db);
  const store = {
    db,
    sealer: createSealer(Buffer.alloc(32)),
    policy,
    isComplete,
    backlog: watchForBacklog(),
    ...changes,
  };
  await install(db, store.sealer);
  await updateInstallation(db, { importedAt: new Date() });
  return store;
}

/** Commits snapshots of one account's subscriptions, as `snapshot()` in test/src/billing/samples.ts makes them. */
export function commit(store, code, ...snapshots) {
  return commitSnapshots(
    store,
    snapshots[0].provider,
    snapshots.map((snapshot) => ({ account: code, snapshot, causes: [] })),
  );
}

/** A subscription that began after the installation, and so makes events. Returns its id. */
export async function subscribe(store, account, { invoiceNumber = 1, declined = false, ...terms } = {}) {
  const id = randomUUID().replaceAll('-', '');
  const first = invoice(invoiceNumber, declined ? 'unpaid' : 'paid', '01-01', { id });
  await commit(store, account, snapshot({ id, createdAt: '2999-01-01T00:00:00Z', invoices: [first], ...terms }));
  await saveInvoices(store, 'recurly', [
    { id, number: first.number, account, subscriptionShortIds: [], createdAt: new Date() },
  ]);
  return id;
}

/** A ReBate Pay notification as the ingress passes it on. */
export function sealedRebatePay({ sealer }, type, data, signed = undefined) {
  const sealedBody = sealer.seal(JSON.stringify({ data }));
  return { provider: 'rebatepay', id: randomUUID(), type, receivedAt: new Date().toISOString(), sealedBody, signed };
}

/** A notification as routing leaves it in the store. Returns its id. */
export async function storeNotification({ db }, { provider = 'recurly', type = 'account.created', ...row } = {}) {
  const notification = { provider, id: randomUUID(), type, receivedAt: new Date().toISOString() };
  const id = workflowIds.notification(notification);
  const values = { id, provider, type, notification, receivedAt: new Date(), state: 'done', ...row };
  await db.insert(schema.notifications).values(values);
  return id;
}
