/**
 * A trigger on each table notes, in the writer's own transaction, that the store has changed. So a write counts once it
 * is committed, whichever process made it.
 */
import { getTableName, is, sql } from 'drizzle-orm';
import { PgTable, type PgDatabase, type PgQueryResultHKT } from 'drizzle-orm/pg-core';
import * as schema from './schema.js';

type Db = PgDatabase<PgQueryResultHKT>;

/** An idle site's workers and reconciles write to these tables. A restore that loses only such writes does no harm. */
const BOOKKEEPING: PgTable[] = [
  schema.installation,
  schema.refusedKeys,
  schema.budget,
  schema.reconciles,
  schema.drift,
  schema.writes,
];

/**
 * Adds the trigger to each table that lacks it, except the bookkeeping tables, so a new table gets it automatically.
 * This is not a migration, because a migration is one transaction, and locking table after table in it could deadlock
 * with a running process. `alone` runs a change while no other process makes one.
 */
export async function addWriteTriggers(
  db: Db,
  alone = (change: (tx: Db) => Promise<void>): Promise<void> => change(db),
): Promise<void> {
  for (const table of await tablesWithoutTrigger(db)) {
    await alone(async (tx) => {
      if (!(await tablesWithoutTrigger(tx)).includes(table)) return;
      // A row trigger, because a statement trigger would also fire for statements that change nothing.
      await tx.execute(sql`
        create trigger note_write after insert or update or delete on ${table}
        for each row execute function billhook.note_write()`);
    });
  }
}

async function tablesWithoutTrigger(db: Db): Promise<PgTable[]> {
  const done = await db
    .select({ name: sql<string>`relname` })
    .from(sql`pg_trigger join pg_class on pg_class.oid = tgrelid`)
    .where(sql`tgname = 'note_write' and relnamespace = 'billhook'::regnamespace`);
  return Object.values(schema)
    .filter((each) => is(each, PgTable))
    .filter((table) => !BOOKKEEPING.includes(table) && !done.some(({ name }) => name === getTableName(table)));
}
