import { Option, type Command } from 'commander';
import type { Item, Request } from '../../server/api/client.js';
import { command, parseId, parseWords } from './arguments.js';
import { align, fields, table, when, type Columns } from './format.js';
import { asTable, printList, readList } from './listing.js';
import type { Terminal } from './terminal.js';

const COLUMNS: Columns<Item<'/endpoints'>> = {
  ...fields('id', 'url'),
  workflow: ({ workflow }) =>
    workflow && `${workflow.type} per ${workflow.per} on ${workflow.namespace}/${workflow.taskQueue}`,
  events: ({ events }) => events.join(','),
  state: ({ disabled, paused }) => (disabled ? 'disabled' : paused ? 'paused' : 'enabled'),
  secret: ({ secretPrefix }) => secretPrefix && `${secretPrefix}…`,
  added: ({ createdAt }) => when(createdAt),
};

type Workflow = NonNullable<Request<'POST', '/endpoints'>['body']>['workflow'];
type AddOptions = Partial<Record<'workflow' | 'taskQueue' | 'namespace', string>> & {
  per?: 'account' | 'event';
  events?: string[];
};

function workflowOf(url: string | undefined, { workflow: type, taskQueue, namespace, per }: AddOptions): Workflow {
  if (url && !(type ?? taskQueue ?? namespace ?? per)) return undefined;
  if (!url && type && taskQueue) return { type, taskQueue, namespace, per };
  throw new Error('Give either a URL, or --workflow and --task-queue.');
}

export function endpointsCommand(terminal: Terminal): Command {
  const endpoints = command('endpoints', {
    summary: 'list, add, change and delete the URLs and workflows that receive events',
    examples: ['billhook endpoints', 'billhook endpoints add --help'],
  });

  const list = command('list', { summary: 'list the endpoints', examples: ['billhook endpoints --json'] }).action(
    async () => {
      const rows = readList(terminal.api, '/endpoints');
      const printed = await printList(terminal, rows, asTable(COLUMNS));
      if (printed === 0) terminal.note('There are none. `billhook endpoints add <url>` adds one.');
    },
  );

  const add = command('add', {
    summary: 'register a URL and print its secret once, or register a workflow of yours',
    examples: [
      'billhook endpoints add https://app.example.com/billhook --events access.changed',
      "billhook endpoints add https://crm.example.com/hooks --events 'subscription.*,recurly.payment.*'",
      'billhook endpoints add --workflow dunning --task-queue app --events subscription.past_due',
      'billhook endpoints add --workflow fulfil --per event --task-queue shop --events rebatepay.payment.succeeded',
    ],
  })
    .argument('[url]', 'where to post events')
    .option('--workflow <type>', 'in place of a URL: the events start it')
    .addOption(new Option('--per <what>', 'one run for each of these (default: account)').choices(['account', 'event']))
    .option('--task-queue <name>', "the workflow's")
    .option('--namespace <name>', "the workflow's, on billhook's own Temporal (default: default)")
    .option('--events <names>', 'names or patterns, with commas between (default: *)', parseWords)
    .action(async (url: string | undefined, { events, ...options }: AddOptions) => {
      const body = { url, workflow: workflowOf(url, options), events };
      const added = await terminal.api.call('POST', '/endpoints', { body });
      const { id, secret } = added;
      const rows = Object.entries({ id, events: added.events.join(','), ...(secret && { secret }) });
      terminal.answer(added, align(rows));
      if (secret) terminal.note('Give the secret to the receiver now. It is not shown again.');
    });

  const commands = [add, ...changeCommands(terminal)];
  return commands.reduce((all, each) => all.addCommand(each), endpoints.addCommand(list, { isDefault: true }));
}

function changeCommands(terminal: Terminal): Command[] {
  const endpointCommand = (name: string, summary: string, example = ''): Command =>
    command(name, { summary, examples: [`billhook endpoints ${name} ep_5f1c09be ${example}`.trim()] }).argument(
      '<id>',
      'as `billhook endpoints` shows it',
      parseId,
    );
  async function change(id: string, body: Request<'PATCH', '/endpoints/{id}'>['body']): Promise<void> {
    const changed = await terminal.api.call('PATCH', '/endpoints/{id}', { params: { id }, body });
    terminal.answer(changed, table([changed], COLUMNS));
    if (body?.url) terminal.note(`\`billhook retry --endpoint ${id}\` sends now what had failed at the old address.`);
  }

  return [
    endpointCommand(
      'update',
      'change its URL or its events, keeping its secret and its queue',
      '--url https://app.example.com/billhook',
    )
      .option('--url <url>', 'where to post events, those that wait too')
      .option('--events <names>', 'names or patterns, with commas between, for the events from now on', parseWords)
      .action((id: string, body: { url?: string; events?: string[] }) => change(id, body)),
    endpointCommand('pause', 'let its events wait, using up no attempts').action((id: string) =>
      change(id, { paused: true }),
    ),
    endpointCommand('resume', 'end a pause').action((id: string) => change(id, { paused: false })),

    endpointCommand('rotate', 'print a new secret once; the old one signs too for 24 hours')
      .option('--drop-old', 'stop signing with the old one now')
      .action(async (id: string, body: { dropOld?: boolean }) => {
        const rotated = await terminal.api.call('POST', '/endpoints/{id}/rotate', { params: { id }, body });
        const { secret, oldSecretUntil: until } = rotated;
        terminal.answer(rotated, align(Object.entries({ id, secret })));
        terminal.note(`Give it to the receiver ${until ? `before ${when(until)}` : 'now'}. It is not shown again.`);
      }),
    endpointCommand('test', 'send it a signed endpoint.test, and print the answer').action(async (id: string) => {
      const answer = await terminal.api.call('POST', '/endpoints/{id}/test', { params: { id } });
      const { newSecretAlone: alone } = answer;
      const describe = ({ error, status }: NonNullable<typeof alone>): string =>
        `${error ?? `It answered ${String(status)}`}.`;
      const verdict = alone && `The new secret alone is ${alone.ok ? 'accepted' : 'not accepted'}. ${describe(alone)}`;
      terminal.answer(answer, verdict ? [describe(answer), verdict] : describe(answer));
      if (answer.ok && alone?.ok === false)
        terminal.note('Give the receiver the new secret before the old one stops signing.');
      if (!answer.ok || alone?.ok === false) terminal.fail();
    }),
    endpointCommand('backfill', "send it every account's current access.changed, behind its live events").action(
      async (id: string) => {
        const started = await terminal.api.call('POST', '/endpoints/{id}/backfill', { params: { id } });
        terminal.answer(started, `Started ${started.id}. \`billhook status\` shows the pending deliveries.`);
      },
    ),
    endpointCommand('delete', 'delete an endpoint and its deliveries')
      .option('--discard', 'even if some are undelivered')
      .action(async (id: string, { discard = false }: { discard?: boolean }) => {
        await terminal.api.call('DELETE', '/endpoints/{id}', {
          params: { id },
          query: { discard: String(discard) },
        });
        terminal.answer({ id, deleted: true }, `Deleted ${id}.`);
      }),
  ];
}
