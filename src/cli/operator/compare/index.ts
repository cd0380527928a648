import type { Command } from 'commander';
import type { AccessSummary } from '../../../billing/access-summary.js';
import { providers, type Provider } from '../../../billing/model.js';
import { count } from '../../../runtime/words.js';
import type { Reply } from '../../../server/api/client.js';
import { command, csvOption, providerOption } from '../arguments.js';
import { progressBar } from '../follow.js';
import { asCsv, LARGEST_PAGE, printList } from '../listing.js';
import type { Terminal } from '../terminal.js';
import { adviceFor } from './advice.js';
import { findDifferences, type Difference } from './differences.js';
import { createPackedList } from './packed-list.js';
import { MOST_MIB, readFile } from './read-file.js';
import { CSV_COLUMNS, describeGroups, describeTotals, MOST_EXAMPLES, rowsOf } from './report.js';

type Page = Reply<'GET', '/accounts/{provider}'>;

export function compareCommand(terminal: Terminal): Command {
  return command('compare', {
    summary: "compare your own table of who has access with billhook's answers",
    details:
      'The columns are account and access, and optionally plan and seats. ' +
      'The exit code is 1 if anything differs. Nothing is changed, and the provider is not asked.',
    examples: [
      'billhook compare ours.csv',
      'billhook compare ours.csv --csv > differences.csv',
      'psql -c "select code as account, is_paying as access from customers" | billhook compare',
    ],
  })
    .argument('[file]', `as a spreadsheet or psql saves it, of at most ${MOST_MIB} MiB (default: standard input)`)
    .addOption(providerOption(`by default, ${providers[0]}`))
    .addOption(csvOption())
    .action(async (path: string | undefined, options: { provider?: Provider; csv?: boolean }) => {
      const { provider = providers[0], csv } = options;
      if (path === undefined && terminal.input.isTTY)
        throw new Error('Name a file, or pipe a table into this command.');
      // An incomplete store or a wrong token is reported before a long file is read.
      await readPage(terminal, provider, { limit: 1 });
      const { file, columns } = await readFile(terminal, path ?? '-');

      const printsRows = csv ?? terminal.json;
      const all = adviceFor(provider).map((each) => ({
        ...each,
        total: 0,
        differences: createPackedList<Difference>(),
      }));
      const byCause = new Map(all.map((group) => [group.cause, group]));
      const compared = await findDifferences(file, readPages(terminal, provider), (cause, difference) => {
        const group = byCause.get(cause);
        if (group && (++group.total <= MOST_EXAMPLES || printsRows)) group.differences.push(difference);
      });

      const groups = all.filter(({ total }) => total > 0);
      if (groups.length > 0) terminal.fail();
      const totals = describeTotals(groups, compared, columns);
      if (printsRows) {
        await printList(terminal, rowsOf(groups), asCsv(CSV_COLUMNS));
        terminal.note(totals);
      } else terminal.print([...describeGroups(groups), totals]);
    });
}

function readPage({ api }: Terminal, provider: Provider, query: { limit: number; cursor?: string }): Promise<Page> {
  return api.call('GET', '/accounts/{provider}', { params: { provider }, query });
}

/** Reads one page at a time, so that the API has time for access reads in between. */
async function* readPages(terminal: Terminal, provider: Provider): AsyncGenerator<AccessSummary[]> {
  let [read, firstCursor] = [0, 0];
  let cursor: string | undefined;
  do {
    const { data, next } = await readPage(terminal, provider, { limit: LARGEST_PAGE, cursor });
    yield data;
    read += data.length;
    cursor = next ?? undefined;
    // The cursors count down to zero.
    firstCursor ||= Number(cursor);
    if (cursor)
      terminal.progress(`${progressBar(1 - Number(cursor) / firstCursor)}Compared ${count(read, 'account')}…`);
  } while (cursor);
}
