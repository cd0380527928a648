/** Helpers that the queries share: the store's clock, single rows, and paging. */
import { and, eq, getTableColumns, lt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';

/** The store's time in milliseconds. Every process reads this clock, so the hosts' own clocks may differ. */
export const storeClock = sql<number>`floor(extract(epoch from clock_timestamp()) * 1000)::float8`;

export function ago(ms: number): SQL {
  return sql`now() - ${ms}::float8 * interval '1 millisecond'`;
}

export function only<Row>([row]: Row[]): Row {
  if (row === undefined) throw new RangeError('The query must return a row');
  return row;
}

/** Writes 1,000 rows at a time, because a statement takes at most 65,535 parameters and each value is a parameter. */
export async function inChunks<Row>(rows: Row[], write: (chunk: Row[]) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < rows.length; start += 1000) await write(rows.slice(start, start + 1000));
}

/**
 * For `insert().values()`: any number of rows, as one array for each column. Drizzle takes longer to build a parameter
 * for each value than PostgreSQL takes to insert it. Every row must have the first row's keys, and no value may be SQL.
 */
export function unnested<Row extends object>(table: PgTable, rows: Row[]): { [Key in keyof Row]: SQL } {
  const columns = Object.entries(getTableColumns(table)).filter(([key]) => key in (rows[0] ?? {}));
  const arrays = columns.map(([key, column]) => {
    const values = rows.map((row) => row[key as keyof Row] ?? null);
    const texts = values.map((value) => (value === null ? null : String(column.mapToDriverValue(value))));
    return [key, sql`unnest(${sql.param(texts)}::text[])::${sql.raw(column.getSQLType())}`];
  });
  return Object.fromEntries(arrays) as { [Key in keyof Row]: SQL };
}

/** For an upsert: sets these columns to the values of the row that was to be inserted. */
export function excluded(columns: Record<string, PgColumn>): Record<string, SQL> {
  const entries = Object.entries(columns).map(([key, { name }]) => [key, sql`excluded.${sql.identifier(name)}`]);
  return Object.fromEntries(entries) as Record<string, SQL>;
}

export function isoOrNull(time: Date | null | undefined): string | null {
  return time?.toISOString() ?? null;
}

/** A column, and the value or values to look for. A filter whose value is `undefined` is ignored. */
export type Filter = [column: PgColumn, wanted: string | readonly string[] | undefined];

/**
 * Selects the first `limit` values of `column`, and reads at most `limit` rows for each combination of the filters'
 * values. The table needs an index on the filters' columns followed by `column`.
 */
export function firstOf(column: PgColumn, way: 'asc' | 'desc', limit: number, filters: Filter[], also?: SQL): SQL {
  const given = filters.flatMap(([on, wanted]) => (wanted === undefined ? [] : [{ on, values: [wanted].flat() }]));
  // With `=`, the planner may walk an index on `column` alone, expecting early matches, and read the whole table. With
  // `= any`, it treats the first filter's column as part of the sort order, which only the intended index has.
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

export function isAmong(column: PgColumn | SQL, select: SQL): SQL {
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

/** The condition that selects a page's rows, plus one extra row, in a list that runs from newest to oldest. */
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
