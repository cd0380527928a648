import { printable } from './terminal.js';

type Cell = string | number | boolean | null | undefined;
export type Columns<Row> = Record<string, (row: Row) => Cell>;

/** Columns that show these fields as they are, under their own names. */
export function fields<Name extends string>(...names: Name[]): Columns<Record<Name, Cell>> {
  return Object.fromEntries(names.map((name) => [name, (row) => row[name]]));
}

/** A cell wider than this widens only its own row, not the whole column. */
const WIDEST_COLUMN = 80;

/** A column that is empty in every row is left out. */
export function table<Row>(rows: Row[], columns: Columns<Row>): string[] {
  const filled = Object.entries(columns).filter(([, cell]) => rows.some((row) => shown(cell(row)) !== ''));
  if (filled.length === 0) return [];
  return align([filled.map(([name]) => name.toUpperCase()), ...rows.map((row) => filled.map(([, cell]) => cell(row)))]);
}

/**
 * A table that is printed in parts. Each call returns the lines for the next rows. Later rows are not known yet, so no
 * column is left out, and a column widens from the part that first needs it.
 */
export function longTable<Row>(columns: Columns<Row>): (rows: Row[]) => string[] {
  const cells = Object.values(columns);
  let widths: number[] | undefined;
  return (rows) => {
    const headings = widths ? [] : [Object.keys(columns).map((name) => name.toUpperCase())];
    const texts = [...headings, ...rows.map((row) => cells.map((cell) => shown(cell(row))))];
    widths = widthsOf(texts, widths);
    return pad(texts, widths);
  };
}

export function align(rows: Cell[][]): string[] {
  const texts = rows.map((row) => row.map(shown));
  return pad(texts, widthsOf(texts));
}

function widthsOf(texts: string[][], least: number[] = []): number[] {
  return (texts[0] ?? []).map((_, column) =>
    texts.reduce(
      (width, row) => Math.min(Math.max(width, row[column]?.length ?? 0), WIDEST_COLUMN),
      least[column] ?? 0,
    ),
  );
}

function pad(texts: string[][], widths: number[]): string[] {
  const line = (row: string[]): string => row.map((text, column) => text.padEnd(widths[column] ?? 0)).join('  ');
  return texts.map((row) => line(row).trimEnd());
}

function shown(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  return printable(String(cell ?? ''));
}

export function csv<Row>(rows: Row[], columns: Columns<Row>): string[] {
  const cells = Object.values(columns);
  return [Object.keys(columns).join(','), ...rows.map((row) => cells.map((cell) => csvField(cell(row))).join(','))];
}

/**
 * Finds a formula where a spreadsheet may begin a cell: at the start, or after a semicolon, which is the separator in
 * many locales.
 */
const FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

function csvField(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = printable(cell).replace(FORMULA, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** "2027-01-02 09:14:07Z" */
export function when(time: string | null): string {
  return time ? `${time.slice(0, 10)} ${time.slice(11, 19)}Z` : '';
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
