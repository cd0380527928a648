/** Prints a list while it is being read, so that a list of any length takes the same memory. */
import type { ApiClient, Item, Path, Request } from '../../server/api/client.js';
import { csv, longTable, table, type Columns } from './format.js';
import type { Terminal } from './terminal.js';

/** Turns each part of a list into lines. A short list has one part, which is both first and last. */
export type Format<Row> = (rows: Row[], part: { isFirst: boolean; isLast: boolean }) => string[];

export const LARGEST_PAGE = 1000;
const ROWS_A_PART = 1000;

/** --json overrides `format`. Returns the number of rows, or `undefined` if the reader closed the pipe, as `| head` does. */
export async function printList<Row>(
  terminal: Terminal,
  rows: AsyncIterable<Row> | Iterable<Row>,
  format: Format<Row>,
): Promise<number | undefined> {
  let part: Row[] = [];
  let printed = 0;
  const print = (isLast: boolean): Promise<boolean> =>
    terminal.printAndWait((terminal.json ? asJson : format)(part, { isFirst: printed === 0, isLast }));

  for await (const row of rows) {
    if (part.length === ROWS_A_PART) {
      if (!(await print(false))) return undefined;
      printed += part.length;
      part = [];
    }
    part.push(row);
  }
  return (await print(true)) ? printed + part.length : undefined;
}

export function asCsv<Row>(columns: Columns<Row>): Format<Row> {
  return (rows, { isFirst }) => csv(rows, columns).slice(isFirst ? 0 : 1);
}

export function asTable<Row>(columns: Columns<Row>): Format<Row> {
  const continueTable = longTable(columns);
  return (rows, { isFirst, isLast }) => (isFirst && isLast ? table(rows, columns) : continueTable(rows));
}

/** The parts together make one array. A list that fails halfway lacks its closing bracket, so no script takes it for whole. */
const asJson: Format<unknown> = (rows, { isFirst, isLast }) => {
  const text = JSON.stringify(rows, null, 2);
  return (isLast ? text : `${text.slice(0, -'\n]'.length)},`).split('\n').slice(isFirst ? 0 : 1);
};

/** Reads each page only when its items are wanted. */
export function readList<P extends Path<'GET'>>(
  api: ApiClient,
  path: P,
  request: Request<'GET', P> = {},
): AsyncGenerator<Item<P>> {
  return api.each('GET', path, { ...request, query: Object.assign({ limit: LARGEST_PAGE }, request.query) });
}

/** The ids of all the items, for a command that acts on each. */
export async function idsOf(items: AsyncIterable<{ id: string }>): Promise<string[]> {
  const ids = [];
  for await (const { id } of items) ids.push(id);
  return ids;
}

/** Prints the first `limit` items of a newest-first list. Tells the user if there are more, or none. */
export async function printNewest<P extends Path<'GET'>>(
  terminal: Terminal,
  path: P,
  query: Request<'GET', P>['query'],
  limit: number,
  format: Format<Item<P>>,
): Promise<void> {
  const request = { query: Object.assign({ limit: Math.min(limit + 1, LARGEST_PAGE) }, query) };
  let read = 0;
  async function* newest(): AsyncGenerator<Item<P>> {
    for await (const item of readList(terminal.api, path, request)) {
      if (++read > limit) return;
      yield item;
    }
  }
  const printed = await printList(terminal, newest(), format);
  if (printed === 0) terminal.note('There are none.');
  if (printed && read > limit) terminal.note(`These are the newest ${limit}. --limit shows more.`);
}
