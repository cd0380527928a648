import type { Command } from 'commander';
import { providerNames, providers, type Provider, type SubscriptionRef } from '../../billing/model.js';
import { definitions } from '../../providers/index.js';
import { signalNames } from '../../../workflows/inputs.js';
import type { ApiClient, Item } from '../../server/api/client.js';
import { actorOption, actorOr, command, dryRunOption, parseId, providerOption } from './arguments.js';
import { actOnEach, type BulkOptions } from './bulk.js';
import { hasCode } from './connect.js';
import { nameOf } from './find.js';
import type { Terminal } from './terminal.js';

interface Options extends BulkOptions {
  provider?: Provider;
  actor?: string;
  reason?: string;
}

const MAX_INPUT = '16mb';

export function signalCommand(terminal: Terminal): Command {
  return command('signal', {
    summary: 'tell subscriptions to fetch their state again',
    details: `The name is one of ${signalNames.join(', ')}. No signal changes billing; the timeline says what the fetch found. Without ids, or with -, they are read from standard input. The exit code is 1 if any could not be signalled.`,
    examples: [
      'billhook signal 63ab531e1d5b1d47eaf1ef44eeb853c3 cancel --reason "Ticket 4812"',
      'billhook list --status past_due --ids | billhook signal payment',
      'billhook signal refresh --dry-run < uuids.txt',
    ],
  })
    .usage('[options] [subscription...] <name>')
    .argument('<subscription-or-name...>', "ids, then the signal's name")
    .addOption(providerOption('by default, whichever has it, or else recurly'))
    .option('--reason <text>', 'why, for the timeline')
    .addOption(actorOption())
    .addOption(dryRunOption())
    .action((words: string[], options: Options) => signal(terminal, words, options));
}

async function signal(terminal: Terminal, words: string[], options: Options): Promise<void> {
  const name = signalNames.find((each) => each === words.at(-1)?.toLowerCase());
  if (!name) throw new Error(`The last word must be the signal's name, one of: ${signalNames.join(', ')}.`);
  const { api } = terminal;
  const body = { actor: actorOr(options.actor), reason: options.reason };

  const given = words.slice(0, -1);
  const piped = given.length === 0 || given.includes('-') ? await readIds(terminal) : [];
  let unknown = 0;

  await actOnEach(terminal, [...given.filter((id) => id !== '-'), ...piped], options, {
    done: 'signalled',
    async act(typed) {
      const known = await findSubscription(api, parseId(typed), options.provider);
      const { provider, id } = known ?? toUnknownRef(parseId(typed), options.provider);
      const params = { provider, id, name };
      if (!options.dryRun) await api.call('POST', '/subscriptions/{provider}/{id}/signals/{name}', { params, body });
      if (known) return nameOf(known);
      unknown++;
      return 'not known to billhook';
    },
  });
  if (unknown > 0)
    terminal.note(`${unknown} not known. If the provider has one, \`billhook show\` finds it once signalled.`);
}

async function readIds({ input }: Terminal): Promise<string[]> {
  if (input.isTTY) throw new Error('Name the subscriptions before the signal, or pipe their ids in.');
  const { default: getRawBody } = await import('raw-body');
  const text = await getRawBody(input, { limit: MAX_INPUT, encoding: 'utf8' }).catch(() => {
    throw new Error(`Standard input must be readable, and at most ${MAX_INPUT}. Send the ids in parts.`);
  });
  if (text.includes('\0')) throw new Error('Standard input is not UTF-8 text. Save the ids as UTF-8.');
  return text.match(/[^\s,;"'‘’“”]+/g) ?? [];
}

async function findSubscription(
  api: ApiClient,
  typed: string,
  only?: Provider,
): Promise<Item<'/subscriptions'> | null> {
  for (const provider of only ? [only] : providers) {
    const id = definitions[provider].subscriptionId(typed) ?? typed;
    try {
      return await api.call('GET', '/subscriptions/{provider}/{id}', { params: { provider, id } });
    } catch (error) {
      if (!hasCode(error, 'not_found')) throw error;
    }
  }
  return null;
}

/** An unknown subscription is worth a signal, since its webhooks may have been lost. The id must still be well formed. */
function toUnknownRef(typed: string, provider: Provider = providers[0]): SubscriptionRef {
  const id = definitions[provider].subscriptionId(typed);
  if (id) return { provider, id };
  throw new Error(
    `Neither a known subscription nor a ${providerNames[provider]} id. \`billhook show <account>\` lists them.`,
  );
}
