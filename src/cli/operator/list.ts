import { Option, type Command } from 'commander';
import type { Item } from '../../server/api/client.js';
import { statuses, type Provider, type Status } from '../../billing/model.js';
import { choiceOption, command, csvOption, providerOption } from './arguments.js';
import { subscriptionColumns } from './describe.js';
import { count } from '../../runtime/words.js';
import { fields, type Columns } from './format.js';
import { asCsv, asTable, printList, readList } from './listing.js';
import type { Terminal } from './terminal.js';

interface Options {
  status?: Status;
  plan?: string;
  provider?: Provider;
  csv?: boolean;
  ids?: boolean;
}

const TABLE: Columns<Item<'/subscriptions'>> = {
  ...fields('account', 'provider'),
  subscription: ({ id }) => id,
  ...subscriptionColumns,
  why: ({ reason }) => reason,
};

const CSV: Columns<Item<'/subscriptions'>> = {
  ...fields('provider', 'account'),
  subscription: ({ id }) => id,
  ...fields('status', 'access', 'plan', 'quantity'),
  add_ons: ({ addOns }) => addOns.map(({ code, quantity }) => `${code}:${quantity}`).join(' '),
  period_ends_at: ({ periodEndsAt }) => periodEndsAt,
  access_ends_at: ({ accessEndsAt }) => accessEndsAt,
  reason: ({ reason }) => reason,
  app_store: ({ appStore }) => appStore,
};

const asIds = (rows: Item<'/subscriptions'>[]): string[] => rows.map(({ id }) => id);

export function listCommand(terminal: Terminal): Command {
  return command('list', {
    summary: 'list subscriptions',
    details: "Access is each subscription's own; `billhook accounts` and `show` apply an account's override.",
    examples: [
      'billhook list --status past_due',
      'billhook list --plan pro --csv > pro.csv',
      'billhook list --status past_due --ids | billhook signal refresh',
    ],
  })
    .addOption(choiceOption('--status <status>', statuses))
    .option('--plan <code>', 'only this plan')
    .addOption(providerOption())
    .addOption(csvOption())
    .addOption(new Option('--ids', 'print only the ids, one on each line').conflicts(['json', 'csv']))
    .action(async ({ status, plan, provider, ids, csv }: Options) => {
      const rows = readList(terminal.api, '/subscriptions', { query: { status, plan, provider } });
      const printed = await printList(terminal, rows, ids ? asIds : csv ? asCsv(CSV) : asTable(TABLE));
      if (printed === undefined) return;
      terminal.note(`${count(printed, 'subscription')}.`);
      await noteIfIncomplete(terminal);
    });
}

export async function noteIfIncomplete(terminal: Terminal): Promise<void> {
  const { recurly, import: progress } = await terminal.api.call('GET', '/status');
  const problem = recurly.problem ?? (progress.finishedAt ? null : 'The import has not finished.');
  if (problem) terminal.note(`Recurly's subscriptions may be incomplete. ${problem}`);
}
