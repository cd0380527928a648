import { InvalidArgumentError, Option, type Command } from 'commander';
import { command, csvOption, parseInstantOrAgo } from './arguments.js';
import { describeMoney } from '../../billing/wording.js';
import { timelineColumns, type Entry } from './describe.js';
import { REFRESH_ADVICE, findAccount, paramsOf, describeUnknown, withAccount, type Lookup } from './find.js';
import { count } from '../../runtime/words.js';
import { fields, when } from './format.js';
import { asCsv, asTable, printList, readList } from './listing.js';
import { readMoney, totalsOf } from './money.js';
import type { Terminal } from './terminal.js';

interface Options extends Lookup {
  since?: string;
  until?: string;
  year?: { since: string; until: string };
  money?: boolean;
  csv?: boolean;
}

const CSV = fields(
  'at',
  'type',
  'summary',
  'invoice',
  'amount',
  'currency',
  'subscription',
  'cause',
  'actor',
  'reason',
);

export function timelineCommand(terminal: Terminal): Command {
  const help = {
    summary: 'list what happened to an account, oldest first',
    details: "Renewals carry their invoice's amount beside the payment's, so add amounts up only with --money.",
    examples: ['billhook timeline acme --since 30d', 'billhook timeline acme --year 2026 --money --csv > acme.csv'],
  };
  return withAccount(command('timeline', help))
    .option('--since <time>', 'from this date or time, or this long ago (30d)', parseInstantOrAgo)
    .option('--until <time>', 'up to, and not including, this one', parseInstantOrAgo)
    .addOption(new Option('--year <year>', 'one year, in UTC').argParser(parseYear).conflicts(['since', 'until']))
    .option('--money', 'only money that moved: payments, and refunds and chargebacks as negative amounts')
    .addOption(csvOption())
    .action((reference: string, options: Options) => printTimeline(terminal, reference, options));
}

async function printTimeline(terminal: Terminal, reference: string, options: Options): Promise<void> {
  const { since, until } = options.year ?? options;
  if (since && until && since >= until) throw new Error('--since must be earlier than --until.');
  const account = await findAccount(terminal, reference, options);
  if (!account.isKnown) throw new Error(`${describeUnknown(reference)} ${REFRESH_ADVICE}`);

  const params = paramsOf(account);
  const read = (query: { since?: string; until?: string }): AsyncGenerator<Entry> =>
    readList(terminal.api, '/accounts/{provider}/{code}/timeline', { params, query });
  let imported: Entry | undefined;
  async function* inRange(): AsyncGenerator<Entry> {
    for await (const entry of read({ since, until })) {
      if (isImport(entry)) imported ??= entry;
      yield entry;
    }
  }

  const money = options.money ? await readMoney(inRange(), since ? read({ until: since }) : []) : undefined;
  const printed = await printList(
    terminal,
    money ?? inRange(),
    options.csv ? asCsv<Entry>(CSV) : asTable(timelineColumns),
  );
  if (printed === undefined) return;
  const totals = totalsOf(money ?? []).map(([currency, total]) => describeMoney(total, currency));
  terminal.note(`${count(printed, 'entry', 'entries')}${totals.length > 0 ? `, ${totals.join(' and ')} in all` : ''}.`);

  // Warn if the range starts before the import, so that a partial history is not taken for the whole.
  if (until) imported ??= await findImport(read({ since: until }));
  if (imported)
    terminal.note(
      `billhook first saw a subscription at ${when(imported.at)}. Its earlier history is only at the provider.`,
    );
}

const isImport = ({ type }: Entry): boolean => type === 'subscription.imported';

async function findImport(entries: AsyncIterable<Entry>): Promise<Entry | undefined> {
  for await (const entry of entries) if (isImport(entry)) return entry;
  return undefined;
}

function parseYear(text: string): Options['year'] {
  if (!/^2\d{3}$/.test(text)) throw new InvalidArgumentError('Write a year such as 2026.');
  return { since: `${text}-01-01`, until: `${Number(text) + 1}-01-01` };
}
