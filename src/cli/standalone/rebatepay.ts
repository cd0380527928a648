import { randomUUID } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { connectRebatePay, type RebatePay } from '../../providers/rebatepay/api.js';
import { findDeadLetters, WEBHOOK_PATH } from '../../providers/rebatepay/dead-letters.js';
import { matches } from '../../billing/delivery.js';
import { parseSettings, settingsMatching } from '../../server/config/index.js';
import { EVENT_TYPES } from '../../providers/rebatepay/event-types.js';
import { command, dryRunOption, parseWords } from '../operator/arguments.js';
import { actOnEach, type BulkOptions } from '../operator/bulk.js';
import { importCommand } from '../operator/rebatepay-import.js';
import type { Terminal } from '../operator/terminal.js';

/**
 * The events that a subscription's state is worked out from, and the others that concern a customer. Catalogue events
 * are left out, and so is usage, which is in early access.
 */
const DEFAULT_EVENTS = ['customer.*', 'subscription.*', 'billing_record.*', 'payment.*', 'refund.*', 'payment_link.*'];

type RedeliverOptions = BulkOptions & { unattributed?: boolean };

export function rebatePayCommand(terminal: Terminal): Command {
  const register = command('register', {
    summary: "create billhook's endpoint at ReBate Pay, and print its secret once",
    details: `It always subscribes to ${DEFAULT_EVENTS.join(', ')}.`,
    examples: [
      'billhook rebatepay register https://hooks.example.com',
      "billhook rebatepay register https://hooks.example.com --events 'usage.*,credit.*,entitlement.*'",
    ],
  })
    .argument('<url>', `the ingress as the internet sees it; with no path, ${WEBHOOK_PATH} is added`, parseUrl)
    .option('--events <types>', 'further types or patterns, with commas between', parseTypes)
    .action((url: URL, options: { events?: string[] }) => registerEndpoint(terminal, url, options));

  const redeliver = command('redeliver', {
    summary: "ask ReBate Pay to send billhook's dead letters again",
    details:
      "REBATEPAY_WEBHOOK_SECRET tells billhook's endpoint from your others. A notification that billhook already has is harmless.",
    examples: ['billhook rebatepay redeliver --dry-run', 'billhook rebatepay redeliver'],
  })
    .option('--unattributed', 'also those of which ReBate Pay does not say which endpoint they were for')
    .addOption(dryRunOption())
    .action((options: RedeliverOptions) => redeliverDeadLetters(terminal, options));

  return new Command('rebatepay')
    .summary('register with ReBate Pay, import its payers, or have it redeliver')
    .description(
      "register and redeliver call ReBate Pay's API, with REBATEPAY_API_URL and REBATEPAY_API_KEY. import calls billhook's.",
    )
    .addCommand(register)
    .addCommand(importCommand(terminal))
    .addCommand(redeliver);
}

function connect({ environment }: Terminal): RebatePay {
  const given = settingsMatching(/^REBATEPAY_API_/, environment());
  const settings = parseSettings(given, ['REBATEPAY_API_URL', 'REBATEPAY_API_KEY']);
  return connectRebatePay(settings.REBATEPAY_API_URL, settings.REBATEPAY_API_KEY);
}

async function registerEndpoint(terminal: Terminal, url: URL, options: { events?: string[] }): Promise<void> {
  const patterns = [...DEFAULT_EVENTS, ...(options.events ?? [])];
  const events = EVENT_TYPES.filter((type) => patterns.some((pattern) => matches(pattern, type)));
  const { id = null, signingSecret: secret } = await connect(terminal).register(url.href, events);

  terminal.note(`Registered ${url.href} for ${events.length} types.`);
  terminal.answer({ id, url, events, secret }, `REBATEPAY_WEBHOOK_SECRET=${secret}`);
  terminal.note('Put the secret in .env now, and restart billhook. It is not shown again.');
  if (!url.pathname.endsWith(WEBHOOK_PATH))
    terminal.note(`billhook listens at ${WEBHOOK_PATH}, so a proxy must map this path to it.`);
  if (/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
    terminal.note("ReBate Pay cannot deliver to localhost. For local work, register a tunnel's address.");
}

async function redeliverDeadLetters(terminal: Terminal, options: RedeliverOptions): Promise<void> {
  const rebatePay = connect(terminal);
  const settings = parseSettings(settingsMatching(/^REBATEPAY_WEBHOOK_SECRET$/, terminal.environment()));
  const { own, unattributed } = await findDeadLetters(rebatePay, settings.REBATEPAY_WEBHOOK_SECRET);
  if (unattributed.length > 0 && !options.unattributed)
    terminal.note(`Leaving out ${unattributed.length} that may be another endpoint's. --unattributed includes them.`);
  const letters = new Map([...own, ...(options.unattributed ? unattributed : [])].map((letter) => [letter.id, letter]));
  await actOnEach(terminal, [...letters.keys()], options, {
    done: 'asked for again',
    async act(id) {
      // Use a new idempotency key, because ReBate Pay sends nothing for a key that it has seen before.
      if (!options.dryRun) await rebatePay.redeliver(id, randomUUID());
      return [letters.get(id)?.eventType, letters.get(id)?.eventId].join(' ');
    },
  });
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new InvalidArgumentError('Write an http:// or https:// URL.');
  if (url.pathname === '/') url.pathname = WEBHOOK_PATH;
  return url;
}

function parseTypes(text: string, earlier?: string[]): string[] {
  const patterns = parseWords(text, earlier);
  const unmatched = patterns.find((pattern) => !EVENT_TYPES.some((type) => matches(pattern, type)));
  if (unmatched)
    throw new InvalidArgumentError(`${unmatched} matches none of ReBate Pay's types: ${EVENT_TYPES.join(', ')}.`);
  return patterns;
}
