/** What the queries have in common: the store's clock, single rows, and paging. */
import { and, eq, lt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';

/** Milliseconds. Every process reads this one clock, so their own may disagree. */
export const storeClock = sql<number>`floor(extract(epoch from clock_timestamp()) * 1000)::float8`;

export function ago(ms: number): SQL {
  return sql`now() - ${ms}::float8 * interval '1 millisecond'`;
}

export function only<Row>([row]: Row[]): Row {
  if (row === undefined) throw new RangeError('The query must return a row');
  return row;
}

/** A statement takes at most 65,535 parameters, and a value is one. */
export async function inChunks<Row>(rows: Row[], write: (chunk: Row[]) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < rows.length; start += 1000) await write(rows.slice(start, start + 1000));
}

/** For an upsert: sets these columns to what was to be inserted. */
export function excluded(columns: Record<string, PgColumn>): Record<string, SQL> {
  const entries = Object.entries(columns).map(([key, { name }]) => [key, sql`excluded.${sql.identifier(name)}`]);
  return Object.fromEntries(entries) as Record<string, SQL>;
}

export function isoOrNull(time: Date | null | undefined): string | null {
  return time?.toISOString() ?? null;
}

/** A column, and the value or values to look for. One with none is left out. */
export type Filter = [column: PgColumn, wanted: string | readonly string[] | undefined];

/**
 * Selects the first `limit` values of a column, and reads no more rows than that for each combination of the filters'
 * values. It needs an index on the filters' columns and then this one.
 */
export function firstOf(column: PgColumn, way: 'asc' | 'desc', limit: number, filters: Filter[], also?: SQL): SQL {
  const given = filters.flatMap(([on, wanted]) => (wanted === undefined ? [] : [{ on, values: [wanted].flat() }]));
  // Told `=`, the planner may walk an index on `column` alone, expecting matches soon, and so read the whole table.
  // Told `= any`, it takes the leading column for part of the order, which only the right index has.
  const combinations = given.reduce<SQL[][]>(
    (earlier, { on, values }, n) =>
      earlier.flatMap((conditions) =>
        values.map((value) => [...conditions, n === 0 ? sql`${on} = any(array[${value}])` : eq(on, value)]),
      ),
    [[]],
  );
  const direction = sql.raw(way);
  const order = sql`${given[0] && sql`${given[0].on} ${direction}, `}${column} ${direction}`;
  const selects = combinations.map(
    (conditions) =>
      sql`(select ${column} from ${column.table} where ${and(...conditions, also) ?? sql`true`} order by ${order} limit ${limit})`,
  );
  return sql`select * from (${sql.join(selects, sql` union all `)}) firsts order by 1 ${direction} limit ${limit}`;
}

export function isAmong(column: PgColumn, select: SQL): SQL {
  return sql`${column} = any(array(${select}))`;
}

export interface Paging {
  limit: number;
  cursor?: number;
}

export interface Page<Item> {
  data: Item[];
  next: string | null;
}

/** The rows of a page, and one more, of a list that runs from the newest row to the oldest. */
export function onPage(position: PgColumn, { limit, cursor }: Paging, ...filters: Filter[]): SQL {
  const older = cursor === undefined ? undefined : lt(position, cursor);
  return isAmong(position, firstOf(position, 'desc', limit + 1, filters, older));
}

/** Takes rows read with `limit + 1`: the extra one shows that there is a next page. */
export function toPage<Row extends { position: number }, Item>(
  rows: Row[],
  limit: number,
  toItem: (row: Row) => Item,
): Page<Item> {
  return {
    data: rows.slice(0, limit).map(toItem),
    next: rows.length > limit ? String(rows[limit - 1]?.position) : null,
  };
}
