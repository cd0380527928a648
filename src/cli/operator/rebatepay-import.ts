import type { Command } from 'commander';
import { z } from 'zod';
import {
  importedRowSchema,
  isSameRow,
  needsImporting,
  ROWS_IN_A_REQUEST,
  type ImportedRow,
  type ImportOutcome,
} from '../../providers/rebatepay/imported-row.js';
import { count } from '../../runtime/words.js';
import type { ApiClient } from '../../server/api/client.js';
import { command, dryRunOption } from './arguments.js';
import { follow } from './follow.js';
import { align, indent } from './format.js';
import { mistakesIn, readTable } from './table-file/index.js';
import { openTableFile, type TableFile } from './table-file/open.js';
import type { Terminal } from './terminal.js';

interface FileRow {
  line: number;
  row: ImportedRow;
}
type CheckedRow = FileRow & { outcome: ImportOutcome };

const MOST_MIB = 16;
const MOST_LINES_NAMED = 10;
/** Each row costs Temporal about as much as a webhook. */
const ROWS_IMPORTED_AT_ONCE = 8;

/** Takes a status as people write it: "Past due", "Cancelled". */
const status = z.preprocess(
  (cell) => (typeof cell === 'string' ? cell.toLowerCase().replace(/[ -]/, '_').replace('ll', 'l') : cell),
  importedRowSchema.shape.status,
);

const CONFLICT = "ReBate Pay's notifications name another customer";
const OUTCOMES: Record<ImportOutcome, string> = {
  added: 'new',
  completed: 'known from notifications, which count as newer than the row',
  corrected: 'corrected',
  pending: 'imported before, and about to take effect',
  unchanged: 'imported before, and unchanged',
  ended: 'left out, because the subscription has ended',
  erased: 'left out, because the customer was erased',
  conflict: `left out, because ${CONFLICT}`,
};

export function importCommand(terminal: Terminal): Command {
  return command('import', {
    summary: 'give billhook the subscriptions from before it was installed',
    details:
      'The columns are subscription, customer and plan, and optionally status (active, past_due or canceled). ' +
      'A file with a mistake changes nothing. Run it again after an interruption, or to correct a row.',
    examples: ['billhook rebatepay import payers.csv --dry-run', 'billhook rebatepay import payers.csv'],
  })
    .argument('<file>', `as a spreadsheet or psql saves it, of at most ${MOST_MIB} MiB; - is standard input`)
    .addOption(dryRunOption())
    .action(async (path: string, { dryRun }: { dryRun?: boolean }) => {
      const { api } = terminal;
      const file = openTableFile(terminal, path);
      const rows = await checkRows(terminal, api, file.name, await readRows(terminal, file));
      if (!dryRun) await importRows(terminal, api, rows);
      const report = rows.map(({ line, row, outcome }) => ({ line, ...row, outcome }));
      terminal.answer(report, describe(rows, dryRun));
      // A notification that came during the import can cause a conflict.
      if (rows.some(({ outcome }) => outcome === 'conflict')) terminal.fail();
    });
}

async function readRows(terminal: Terminal, { name, input }: TableFile): Promise<FileRow[]> {
  const bySubscription = new Map<string, FileRow>();
  const table = readTable(input, name, {
    schema: importedRowSchema.extend({ status }),
    ids: ['subscription', 'customer', 'plan'],
    mostMiB: MOST_MIB,
    checkRow(row) {
      const first = bySubscription.get(row.subscription);
      if (!first || isSameRow(first.row, row)) return undefined;
      return `${row.subscription} is also on line ${first.line}, with another customer, plan or status.`;
    },
    onOtherColumns(names, header) {
      // Without its status, a subscription that has ended would be imported as active.
      const misnamed = !header.includes('status') && names.find((each) => /stat(us|e(?![a-z]))/.test(each));
      if (misnamed)
        throw mistakesIn(name, [`The column ${misnamed} may hold the status. Rename it to status, or remove it.`]);
      terminal.note(`Ignoring the ${names.length > 1 ? 'columns' : 'column'} ${names.join(', ')}.`);
    },
  });
  let repeats = 0;
  for await (const each of table) {
    if (bySubscription.has(each.row.subscription)) repeats++;
    else bySubscription.set(each.row.subscription, each);
  }
  if (bySubscription.size === 0) throw mistakesIn(name, ['It has no rows under its header.']);
  if (repeats > 0) terminal.note(`Ignoring ${count(repeats, 'repeated row')}.`);
  return [...bySubscription.values()];
}

/** Asks what the import would do with every row, so that a conflict is found before anything is changed. */
async function checkRows(terminal: Terminal, api: ApiClient, name: string, rows: FileRow[]): Promise<CheckedRow[]> {
  const checked: CheckedRow[] = [];
  for (const batch of batchesOf(rows, ROWS_IN_A_REQUEST)) {
    terminal.progress(`Checked ${checked.length} of ${count(rows.length, 'row')}…`);
    checked.push(...(await send(api, batch, { dryRun: true })));
  }
  const conflicts = checked
    .filter(({ outcome }) => outcome === 'conflict')
    .map(
      ({ line, row }) =>
        `Line ${line}: ${CONFLICT} for ${row.subscription}. \`billhook show ${row.subscription}\` has it.`,
    );
  if (conflicts.length > 0) throw mistakesIn(name, conflicts);
  return checked;
}

/** Each batch takes effect before the next is sent, so that a webhook never waits behind more than one batch. */
async function importRows(terminal: Terminal, api: ApiClient, rows: CheckedRow[]): Promise<void> {
  const isUnfinished = ({ outcome }: CheckedRow): boolean => needsImporting(outcome) || outcome === 'pending';
  const due = rows.filter(isUnfinished);
  let done = 0;
  try {
    for (const batch of batchesOf(due, ROWS_IMPORTED_AT_ONCE)) {
      const sent = await send(api, batch, { dryRun: false });
      for (const [index, each] of batch.entries()) each.outcome = sent[index]?.outcome ?? each.outcome;
      const progress = {
        text: `Imported ${done} of ${due.length}, and waiting for a worker`,
        share: done / due.length,
      };
      await follow(
        terminal,
        () => send(api, batch, { dryRun: true }),
        (now) => (now.some(isUnfinished) ? progress : 'over'),
      );
      done += batch.length;
    }
  } catch (error) {
    terminal.note(
      `Stopped after ${done} of ${count(due.length, 'row')}. Run the same command again to import the rest.`,
    );
    throw error;
  }
}

async function send(api: ApiClient, batch: FileRow[], { dryRun }: { dryRun: boolean }): Promise<CheckedRow[]> {
  const request = { query: { dryRun: String(dryRun) }, body: { rows: batch.map(({ row }) => row) } };
  const { rows } = await api.call('POST', '/rebatepay/import', request);
  return batch.map((each, index) => ({ ...each, outcome: rows[index]?.outcome ?? 'pending' }));
}

function* batchesOf<Row>(rows: Row[], size: number): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}

function describe(rows: CheckedRow[], dryRun: boolean | undefined): string[] {
  const groups = Object.entries(OUTCOMES).flatMap(([outcome, words]) => {
    const lines = rows.filter((each) => each.outcome === outcome).map(({ line }) => line);
    if (lines.length === 0) return [];
    const named = `${lines.slice(0, MOST_LINES_NAMED).join(', ')}${lines.length > MOST_LINES_NAMED ? ', …' : ''}`;
    const where = words.startsWith('left out') ? ` (${lines.length > 1 ? 'lines' : 'line'} ${named})` : '';
    return [[lines.length.toLocaleString('en'), words + where]];
  });
  const imported = rows.filter(({ outcome }) => needsImporting(outcome)).length;
  const verdict = dryRun ? 'Nothing was changed. It would import' : 'Imported';
  return [
    `${verdict} ${imported.toLocaleString('en')} of ${count(rows.length, 'subscription')}.`,
    ...indent(align(groups)),
  ];
}
