import type { Command } from 'commander';
import type { Item } from '../../api/client.js';
import { command, parseId, parseWords, type Output } from './arguments.js';
import { connect, readList } from './connect.js';
import { align, fields, table, when, type Columns } from './format.js';
import type { Terminal } from './terminal.js';

const COLUMNS: Columns<Item<'/endpoints'>> = {
  ...fields('id', 'url'),
  workflow: ({ workflow }) => workflow && `${workflow.type} on ${workflow.namespace}/${workflow.taskQueue}`,
  events: ({ events }) => events.join(','),
  state: ({ disabled }) => (disabled ? 'disabled' : 'enabled'),
  secret: ({ secretPrefix }) => secretPrefix && `${secretPrefix}…`,
  added: ({ createdAt }) => when(createdAt),
};

type AddOptions = Partial<Record<'workflow' | 'taskQueue' | 'namespace', string>> & { events?: string[] };

function workflowOf(
  url: string | undefined,
  { workflow: type, taskQueue, namespace }: AddOptions,
): { type: string; taskQueue: string; namespace?: string } | undefined {
  if (url && !(type ?? taskQueue ?? namespace)) return undefined;
  if (!url && type && taskQueue) return { type, taskQueue, namespace };
  throw new Error('Give either a URL, or --workflow and --task-queue.');
}

export function endpointsCommand(terminal: Terminal): Command {
  const endpoints = command('endpoints', {
    summary: 'list, add and delete the URLs and workflows that receive events',
    examples: ['billhook endpoints', 'billhook endpoints add --help'],
  });
  // Commander gives --json to the outermost command that has it.
  const wantsJson = (): boolean | undefined => endpoints.opts<Output>().json;

  const list = command('list', { summary: 'list the endpoints', examples: ['billhook endpoints --json'] }).action(
    async () => {
      const rows = await readList(connect(terminal), '/endpoints');
      terminal.answer(wantsJson(), rows, () => table(rows, COLUMNS));
      if (rows.length === 0) terminal.note('There are none. `billhook endpoints add <url>` adds one.');
    },
  );

  const add = command('add', {
    summary: 'register a URL and print its secret once, or register a workflow of yours',
    examples: [
      'billhook endpoints add https://app.example.com/billhook --events access.changed',
      "billhook endpoints add https://crm.example.com/hooks --events 'subscription.*,recurly.payment.*'",
      'billhook endpoints add --workflow dunning --task-queue app --events subscription.past_due',
    ],
  })
    .argument('[url]', 'where to post events')
    .option('--workflow <type>', 'in place of a URL: the events start it, one for each account')
    .option('--task-queue <name>', "the workflow's")
    .option('--namespace <name>', "the workflow's, on billhook's own Temporal (default: default)")
    .option('--events <names>', 'names or patterns, with commas between (default: *)', parseWords)
    .action(async (url: string | undefined, { events, ...options }: AddOptions) => {
      const body = { url, workflow: workflowOf(url, options), events };
      const added = await connect(terminal).call('POST', '/endpoints', { body });
      const { id, secret } = added;
      const rows = Object.entries({ id, events: added.events.join(','), ...(secret && { secret }) });
      terminal.answer(wantsJson(), added, () => align(rows));
      if (secret) terminal.note('Give the secret to the receiver now. It is not shown again.');
    });

  const remove = command('delete', {
    summary: 'delete an endpoint and its deliveries, undelivered ones too',
    examples: ['billhook endpoints delete ep_5f1c09be'],
  })
    .argument('<id>', 'as `billhook endpoints` shows it', parseId)
    .action(async (id: string) => {
      await connect(terminal).call('DELETE', '/endpoints/{id}', { params: { id } });
      terminal.answer(wantsJson(), { id, deleted: true }, () => `Deleted ${id}.`);
    });

  return endpoints.addCommand(list, { isDefault: true }).addCommand(add).addCommand(remove);
}
