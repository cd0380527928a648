/** What the queries have in common: the store's clock, single rows, and paging. */
import { eq, lt, sql, type Column, type SQL } from 'drizzle-orm';

/** Milliseconds. Every process reads this one clock, so their own may disagree. */
export const storeClock = sql<number>`floor(extract(epoch from clock_timestamp()) * 1000)::float8`;

export function ago(ms: number): SQL {
  return sql`now() - ${ms}::float8 * interval '1 millisecond'`;
}

export function only<Row>([row]: Row[]): Row {
  if (row === undefined) throw new RangeError('The query must return a row');
  return row;
}

export function isoOrNull(time: Date | null | undefined): string | null {
  return time?.toISOString() ?? null;
}

export interface Paging {
  limit: number;
  cursor?: number;
}

export interface Page<Item> {
  data: Item[];
  next: string | null;
}

/** A list's filter, which applies only where it is given. */
export function filteredBy(column: Column, value: string | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}

/** For lists that run from the newest row to the oldest. */
export function olderThan(position: Column, cursor: number | undefined): SQL | undefined {
  return cursor === undefined ? undefined : lt(position, cursor);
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
