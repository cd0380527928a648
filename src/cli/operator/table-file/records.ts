/** Turns a table file's bytes into its header and its rows of text, without holding the file in memory. */
import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';

export interface TableRecord {
  /** Where the record begins, counted from 1. A quoted cell can span lines. */
  line: number;
  cells: string[];
}

/** A mistake after which the rest of the file cannot be read. */
export class Unreadable extends Error {}

const SEPARATORS = [',', ';', '\t', '|', '│'];
const HEADER_WITHIN_LINES = 50;
const HEAD_CHARACTERS = 65_536;
const LONGEST_ROW_BYTES = 1024 * 1024;
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: '\n' };

/** UTF-16's byte-order mark begins with one of these bytes, which UTF-8 never has. */
const UTF_16: Partial<Record<number, string>> = { 0xff: 'utf-16le', 0xfe: 'utf-16be' };

/** The lines that psql draws under the header, and around the table. */
const RULE = /^(?=.*[-=─═]{2})[\s|+:=\-─-╿]+$/;
/** psql's "(300 rows)" and "Time: 0.412 ms", in any language. */
const FOOTER = /^\(\d+ ?\p{L}+\)$|^\p{L}+\s?: [\d.,]+ ms( \(.*\))?$/u;

/**
 * Yields the header first, with its names in lower case. The header is the first line that has the `required` names,
 * and it decides the separator. Lines above the header are skipped, and so are later lines that hold no data.
 */
export async function* readRecords(
  input: AsyncIterable<Buffer>,
  required: string[],
  mostMiB: number,
): AsyncGenerator<TableRecord> {
  const text = decode(input, mostMiB);
  try {
    const lines = (await readHead(text)).split('\n');
    const { separator, ...header } = findHeader(lines, required);
    yield header;

    // psql quotes nothing in its aligned output.
    const isAligned = RULE.test(lines[header.line] ?? '');
    async function* rest(): AsyncGenerator<string> {
      yield lines.slice(header.line).join('\n');
      yield* text;
    }
    for await (const record of parseRecords(rest(), header.line + 1, separator, isAligned)) {
      const joined = record.cells.join('');
      if (joined === '' || FOOTER.test(joined) || (isAligned && RULE.test(joined))) continue;
      const names = record.cells.map((cell) => cell.toLowerCase());
      if (!required.every((name) => names.includes(name))) yield record;
      else if (header.cells.some((name, index) => names[index] !== name))
        throw new Unreadable(`Line ${record.line}: this header has other columns than the one on line ${header.line}.`);
    }
  } finally {
    await text.return();
  }
}

/** Every line of the result ends in "\n". A byte that is not valid in the encoding becomes U+FFFD. */
async function* decode(input: AsyncIterable<Buffer>, mostMiB: number): AsyncGenerator<string, void> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let [bytes, held] = [0, ''];
  for await (const chunk of input) {
    bytes += chunk.length;
    if (bytes > mostMiB * 1024 * 1024) throw new Unreadable(`It is larger than the limit of ${mostMiB} MiB.`);
    decoder ??= new TextDecoder(UTF_16[chunk[0] ?? 0] ?? 'utf-8');
    const text = held + decoder.decode(chunk, { stream: true });
    // The next chunk may begin with the "\n" of this "\r".
    held = text.endsWith('\r') ? '\r' : '';
    yield text.slice(0, text.length - held.length).replace(/\r\n?/g, '\n');
  }
  yield decoder?.decode() ?? '';
}

async function readHead(text: AsyncGenerator<string, void>): Promise<string> {
  let head = '';
  while (head.length < HEAD_CHARACTERS) {
    const { done, value } = await text.next();
    if (done) break;
    head += value;
  }
  if (head.trim() === '') throw new Unreadable('It is empty.');
  if (head.includes('\0')) throw new Unreadable('It is not UTF-8 text. If it is a workbook, save it as "CSV UTF-8".');
  return head;
}

function findHeader(lines: string[], required: string[]): TableRecord & { separator: string } {
  let nearest = { line: 0, cells: [] as string[], missing: required };
  for (const [index, text] of lines.slice(0, HEADER_WITHIN_LINES).entries()) {
    for (const separator of SEPARATORS) {
      const [names = []] = parseAll(text, { ...LENIENT, delimiter: separator, skip_records_with_error: true });
      const cells = names.map((name) => unwrap(name).toLowerCase());
      const missing = required.filter((name) => !cells.includes(name));
      if (missing.length === 0) return { line: index + 1, cells, separator };
      if (missing.length < nearest.missing.length) nearest = { line: index + 1, cells, missing };
    }
  }
  const { line, cells, missing } = nearest;
  const first = lines.find((text) => text.trim() !== '') ?? '';
  throw new Unreadable(
    line > 0
      ? `Line ${line}: the header has no column named ${missing.join(' or ')}. It has: ${cells.filter(Boolean).join(', ')}.`
      : `Its first ${HEADER_WITHIN_LINES} lines have no header that names the columns ${required.join(', ')}. It begins with ${quote(first)}.`,
  );
}

async function* parseRecords(
  text: AsyncIterable<string>,
  firstLine: number,
  separator: string,
  isAligned: boolean,
): AsyncGenerator<TableRecord> {
  let nextLine = firstLine;
  const beginnings: number[] = [];
  const parser = parse({
    ...LENIENT,
    delimiter: separator,
    quote: isAligned ? false : '"',
    max_record_size: LONGEST_ROW_BYTES,
    raw: true,
    // The parser runs ahead of its reader, so only this callback knows where a faulty record begins.
    on_record(record, { lines }) {
      beginnings.push(nextLine);
      nextLine = firstLine + lines;
      return record;
    },
  });
  try {
    // A failure of either stream is thrown to whoever reads the parser.
    const parsed = pipeline(text, parser, () => undefined) as AsyncIterable<{ record: string[]; raw: string }>;
    for await (const { record, raw } of parsed) {
      const line = beginnings.shift() ?? nextLine;
      if (hasStrayQuote(record, raw, separator)) throw new Unreadable(`Line ${line}: a quote is never closed.`);
      yield { line, cells: record.map(unwrap) };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const isLong = error.code === 'CSV_MAX_RECORD_SIZE';
    throw new Unreadable(
      `Line ${nextLine}: ${isLong ? 'the row is longer than 1 MiB, or ' : ''}a quote is never closed.`,
    );
  }
}

/** A stray quote swallows the rows up to the next quote. The lenient parser then leaves the quote in the cell. */
function hasStrayQuote(cells: string[], raw: string, delimiter: string): boolean {
  if (!cells.some((cell) => cell.startsWith('"') && cell.includes('\n'))) return false;
  try {
    parseAll(raw, { delimiter, trim: true });
    return false;
  } catch {
    return true;
  }
}

/**
 * Removes padding and invisible characters. Also removes the marks in ="007" and '007, which keep a spreadsheet from
 * reading text as a number or a formula.
 */
function unwrap(cell: string): string {
  return cell
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^=?"([^"]*)"$|^'([\d=+\-@].*)$/, '$1$2');
}

/** Shortens and quotes text from the file, for a message. */
export function quote(cell: string): string {
  return JSON.stringify(cell.length > 60 ? `${cell.slice(0, 60)}…` : cell);
}
