import type { Command } from 'commander';
import type { Item } from '../../server/api/client.js';
import { command, csvOption } from './arguments.js';
import { count } from '../../runtime/words.js';
import { fields, type Columns } from './format.js';
import { noteIfIncomplete } from './list.js';
import { asCsv, asTable, printList, readList } from './listing.js';
import type { Terminal } from './terminal.js';

const COLUMNS: Columns<Item<'/accounts'>> = {
  ...fields('provider', 'account', 'access'),
  plans: ({ plans }) => plans.join(' '),
  ...fields('seats'),
  features: ({ features }) => JSON.stringify(features),
  ...fields('sequence'),
  custom_features: ({ customFeatures }) => customFeatures.map(({ name }) => name).join(' '),
};

export function accountsCommand(terminal: Terminal): Command {
  return command('accounts', {
    summary: 'list what each account may use, with its override applied',
    examples: ['billhook accounts', 'billhook accounts --csv > accounts.csv'],
  })
    .addOption(csvOption())
    .action(async ({ csv }: { csv?: boolean }) => {
      const printed = await printList(terminal, readList(terminal.api, '/accounts'), (csv ? asCsv : asTable)(COLUMNS));
      if (printed === undefined) return;
      terminal.note(`${count(printed, 'account')}.`);
      await noteIfIncomplete(terminal);
    });
}
