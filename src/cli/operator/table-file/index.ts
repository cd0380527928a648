/** Reads a table as a spreadsheet or psql saves it, a row at a time. Every mistake is named by its line. */
import type { z } from 'zod';
import { count } from '../../../runtime/words.js';
import { checkRounding, FORMAT_AS_TEXT, isFormattedAsNumber } from './ids.js';
import { quote, readRecords, Unreadable, type TableRecord } from './records.js';

export interface TableFormat<Row> {
  /** Each key is a column's name, in lower case. An empty cell is `undefined`, and a column that allows that is optional. */
  schema: z.ZodType<Row> & { shape: Record<string, z.ZodType> };
  /** The columns that hold ids, which must not have been read as numbers. */
  ids: string[];
  mostMiB: number;
  /** Returns the mistake, if a valid row does not agree with the rows before it. */
  checkRow?: (row: Row, line: number) => string | undefined;
  /** Gets the names of the columns that are ignored, and the whole header. It may throw to refuse the file. */
  onOtherColumns?: (names: string[], header: string[]) => void;
}

/** How databases write an empty cell. */
const NULL = /^(\\N|NULL|null|\(null\)|\[null\])$/;
/** Such as #N/A, #DIV/0!, #### or LibreOffice's Err:502, in any language. */
const SPREADSHEET_ERROR = /^(#[¡¿]?\p{Lu}[\p{Lu}/0.]*[!?]?|##+|Err:\d+)$/u;
const MOST_MISTAKES_SHOWN = 10;

/**
 * Yields the valid rows, and throws at the end if the file has any mistake. So act on no row before the last has been
 * read. `name` is the file's name, for that error.
 */
export async function* readTable<Row>(
  input: AsyncIterable<Buffer>,
  name: string,
  format: TableFormat<Row>,
): AsyncGenerator<{ line: number; row: Row }> {
  const shown: string[] = [];
  let mistakes = 0;
  try {
    yield* readRows(input, format, (line, mistake) => {
      if (++mistakes <= MOST_MISTAKES_SHOWN) shown.push(`Line ${line}: ${mistake}`);
    });
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw mistakesIn(name, [...shown, error.message]);
  }
  if (mistakes > 0) throw mistakesIn(name, shown, mistakes);
}

/** The error for a file that has `total` mistakes. The first ten are listed. */
export function mistakesIn(name: string, mistakes: string[], total = mistakes.length): Error {
  const shown = mistakes.slice(0, MOST_MISTAKES_SHOWN);
  const more = total > shown.length ? [`And ${count(total - shown.length, 'more mistake')}.`] : [];
  return new Error([`${name} cannot be used.`, ...shown, ...more].join('\n  '));
}

async function* readRows<Row>(
  input: AsyncIterable<Buffer>,
  { schema, ids, mostMiB, checkRow, onOtherColumns }: TableFormat<Row>,
  report: (line: number, mistake: string) => void,
): AsyncGenerator<{ line: number; row: Row }> {
  const names = Object.keys(schema.shape);
  const required = names.filter((name) => !schema.shape[name]?.safeParse(undefined).success);
  const rounding = new Map(ids.map((name) => [name, checkRounding()]));

  function toRow({ line, cells }: TableRecord, header: string[]): { row: Row } | { mistake: string } {
    if (cells.length <= header.findLastIndex(Boolean) || cells.slice(header.length).some(Boolean))
      return { mistake: `it has ${count(cells.length, 'cell')}, and the header has ${header.length}.` };

    const given: Partial<Record<string, string>> = {};
    for (const name of names) {
      const cell = cells[header.indexOf(name)] ?? '';
      if (cell === '' || NULL.test(cell)) continue;
      const damage = damageTo(cell, rounding.has(name));
      if (damage) return { mistake: `${name} ${quote(cell)} ${damage}` };
      rounding.get(name)?.add(cell, line);
      given[name] = cell;
    }

    const parsed = schema.safeParse(given);
    if (!parsed.success) return { mistake: describeIssue(parsed.error, given) };
    const mistake = checkRow?.(parsed.data, line);
    return mistake ? { mistake } : { row: parsed.data };
  }

  let header: string[] | undefined;
  for await (const record of readRecords(input, required, mostMiB)) {
    const { line, cells } = record;
    if (header) {
      const read = toRow(record, header);
      if ('row' in read) yield { line, row: read.row };
      else report(line, read.mistake);
      continue;
    }
    header = cells;
    const twice = names.find((name) => cells.indexOf(name) !== cells.lastIndexOf(name));
    if (twice) throw new Unreadable(`Line ${line}: the header has two columns named ${twice}.`);
    const others = cells.filter((name) => name !== '' && !names.includes(name));
    if (others.length > 0) onOtherColumns?.(others, header);
  }

  for (const [name, { result }] of rounding) {
    const rounded = result();
    if (rounded) report(rounded.line, `${name} ${quote(rounded.id)} was rounded to 15 digits. ${FORMAT_AS_TEXT}`);
  }
}

function damageTo(cell: string, isId: boolean): string | undefined {
  if (cell.includes('\ufffd')) return 'is not UTF-8. Save the file as "CSV UTF-8".';
  if (/["“”\p{Cc}]/u.test(cell) || (isId && /^['‘]|['’]$/.test(cell)))
    return 'holds a quote, a line break or another control character.';
  if (SPREADSHEET_ERROR.test(cell)) return "is a spreadsheet's error, not a value.";
  return isId && isFormattedAsNumber(cell) ? `was formatted as a number. ${FORMAT_AS_TEXT}` : undefined;
}

function describeIssue({ issues: [issue] }: z.ZodError, given: Partial<Record<string, string>>): string {
  const name = String(issue?.path[0]);
  const cell = given[name];
  return cell === undefined ? `${name} is empty.` : `${name} ${quote(cell)} ${String(issue?.message)}.`;
}
