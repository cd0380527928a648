import { getTableName, is, sql } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import * as schema from '../../src/store/schema.js';

/** Every row of every table as text, with each sealed value opened. It throws if one does not open. */
export async function openDump({ db, sealer }) {
  const lines = [];
  for (const table of Object.values(schema).filter((each) => is(each, PgTable))) {
    const { rows } = await db.execute(sql`select row_to_json(each)::text as row from ${table} each`);
    lines.push(...rows.map(({ row }) => `${getTableName(table)} ${row.replace(/\bv1\.[\w-]{38,}/g, sealer.open)}`));
  }
  return lines;
}
