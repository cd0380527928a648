import { z } from 'zod';
import { MAX_CODE_LENGTH } from '../../../billing/model.js';
import { count } from '../../../runtime/words.js';
import { progressBar } from '../follow.js';
import { mistakesIn, readTable } from '../table-file/index.js';
import { openTableFile } from '../table-file/open.js';
import type { Terminal } from '../terminal.js';
import { createFileAccounts, type FileAccounts } from './file-accounts.js';

export const MOST_MIB = 512;
const PROGRESS_EVERY_ROWS = 10_000;

const YES = /^(t|true|y|yes|on|1([.,]0+)?)$/i;
const NO = /^(f|false|n|no|off|0([.,]0+)?)$/i;

const rowSchema = z.object({
  account: z.string().max(MAX_CODE_LENGTH, `must be at most ${MAX_CODE_LENGTH} characters`),
  access: z
    .string()
    .refine((cell) => YES.test(cell) || NO.test(cell), 'must be yes or no, true or false, t or f, or 1 or 0'),
  plan: z.string().optional(),
  // "1.000" is refused, because it is one in some countries and a thousand in others.
  seats: z
    .string()
    .regex(/^\d{1,9}([.,]00?)?$/, 'must be a whole number, with no separator for thousands')
    .optional(),
});

/** `columns` names the columns that have a value in any row, and so are compared. */
export async function readFile(terminal: Terminal, path: string): Promise<{ file: FileAccounts; columns: string[] }> {
  const { name, input, shareRead } = openTableFile(terminal, path);
  const table = readTable(input, name, {
    schema: rowSchema,
    ids: ['account'],
    mostMiB: MOST_MIB,
    onOtherColumns(names) {
      const ignored = `${names.length > 1 ? 'columns' : 'column'} ${names.join(', ')}`;
      terminal.note(`Ignoring the ${ignored}. Only account, access, plan and seats are read.`);
    },
  });

  const file = createFileAccounts();
  const columns = new Set(['access']);
  let [rows, repeats, firstRepeat] = [0, 0, 0];
  for await (const { line, row } of table) {
    const { account, plan = '' } = row;
    const seats = row.seats === undefined ? null : parseInt(row.seats, 10);
    if (plan) columns.add('plan');
    if (seats !== null) columns.add('seats');
    if (!file.add({ account, line, access: YES.test(row.access), plan, seats }) && ++repeats === 1) firstRepeat = line;
    if (++rows % PROGRESS_EVERY_ROWS === 0) terminal.progress(`${progressBar(shareRead())}Read ${count(rows, 'row')}…`);
  }
  if (rows === 0) throw mistakesIn(name, ['It has no rows under its header.']);
  if (repeats > 0) {
    terminal.note(
      `${count(repeats, 'row repeats', 'rows repeat')} an account, first on line ${firstRepeat}. Each row counts as a ` +
        'subscription: the account has access if any row says so, and the seats of those rows are added up.',
    );
  }
  return { file, columns: [...columns].sort() };
}
