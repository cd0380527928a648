import type { Command } from 'commander';
import type { Item } from '../../server/api/client.js';
import { command, csvOption, type Output } from './arguments.js';
import { connect, readList } from './connect.js';
import { count } from '../../runtime/words.js';
import { csv, fields, table, type Columns } from './format.js';
import { noteIfIncomplete } from './list.js';
import type { Terminal } from './terminal.js';

const COLUMNS: Columns<Item<'/accounts'>> = {
  ...fields('provider', 'account', 'access'),
  plans: ({ plans }) => plans.join(' '),
  ...fields('seats'),
  features: ({ features }) => JSON.stringify(features),
  ...fields('sequence'),
};

export function accountsCommand(terminal: Terminal): Command {
  return command('accounts', {
    summary: 'list what each account may use, with its override applied',
    examples: ['billhook accounts', 'billhook accounts --csv > accounts.csv'],
  })
    .addOption(csvOption())
    .action(async (output: Output & { csv?: boolean }) => {
      const api = connect(terminal);
      const rows = await readList(api, '/accounts');
      terminal.answer(output.json, rows, () => (output.csv ? csv : table)(rows, COLUMNS));
      terminal.note(`${count(rows.length, 'account')}.`);
      await noteIfIncomplete(terminal, api);
    });
}
