import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { Command, InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { Failure, toFailure } from '../../runtime/failure.js';
import type { Provider } from '../../billing/model.js';
import { SECOND } from '../../billing/time.js';
import { PLAIN_ID } from '../../../workflows/inputs.js';
import { parseSettings, type Settings } from '../../server/config/index.js';
import { definitions } from '../../providers/index.js';
import { providerArgument } from '../operator/arguments.js';
import { statusOfService } from '../operator/connect.js';
import type { Terminal } from '../operator/terminal.js';
import { readBodyFile } from './body-file.js';

interface Options {
  url?: URL;
  subscription?: string;
  id?: string;
  account?: string;
  eventId?: string;
}

const EXAMPLES = `
It signs with the provider's first webhook secret, and adds Recurly's Basic auth where that is set.
The exit code is 0 if the ingress answers "accepted" or "duplicate".

Examples:
  billhook send recurly subscription.renewed --subscription 63ab531e1d5b1d47eaf1ef44eeb853c3
  billhook send recurly charge_invoice.past_due --id radnhqhipxkw
  billhook send recurly account.updated --account acme --event-id n1    (run it twice for a duplicate)
  billhook send recurly saved.xml --url https://hooks.example.com
  billhook send rebatepay subscription.created --subscription sub_1 --account cus_1`;

const SIMULATING =
  'The running billhook is a simulation, which takes webhooks only from its simulated Recurly. Drive it with `billhook sim`. To send webhooks of your own, run `billhook serve --dev` instead.';

export function sendCommand(terminal: Terminal): Command {
  return new Command('send')
    .description('sign a notification and post it to a running ingress')
    .addArgument(providerArgument())
    .argument('<type-or-file>', 'a type to make up a body for, or a file to send byte for byte')
    .option('--url <url>', "the ingress (default: this machine's PORT)", parseUrl)
    .option('--subscription <id>', "the subscription's id; for Recurly, its uuid", parseId)
    .option('--id <id>', 'the id of the object: a subscription, an invoice, a payment', parseId)
    .option('--account <code>', "Recurly's account code, or ReBate Pay's customer id")
    .option('--event-id <id>', 'the same id again makes a repeat (default: a new one)', parseId)
    .addHelpText('after', EXAMPLES)
    .action((provider: Provider, what: string, options: Options) => send(terminal, provider, what, options));
}

async function send(terminal: Terminal, provider: Provider, what: string, options: Options): Promise<void> {
  const settings = parseSettings(terminal.environment());
  const eventId = options.eventId ?? `evt_${randomUUID()}`;
  const isFile = existsSync(what) || /[/\\]|\.(json|xml|txt)$/i.test(what);
  const body = isFile ? fileBody(what, options) : sampleBody(provider, what, eventId, options, settings);

  const url = new URL(options.url ?? `http://127.0.0.1:${settings.PORT}`);
  url.pathname = url.pathname.replace(/(\/webhooks\/\w+)?\/?$/, `/webhooks/${provider}`);
  try {
    terminal.print(await post(url, definitions[provider].sampleHeaders(settings, body, eventId), body));
  } catch (error) {
    if (!(await mayBeForSimulation(terminal, url))) throw error;
    // With --url, the user may have meant another billhook on this machine, so the first cause is kept too.
    throw new Failure('simulating', options.url ? `${toFailure(error).message} ${SIMULATING}` : SIMULATING);
  }
}

/** A simulation's ingress has a port and a secret of its own, so the failure of a send does not show the true cause. */
async function mayBeForSimulation(terminal: Terminal, { hostname }: URL): Promise<boolean> {
  if (hostname !== '127.0.0.1' && hostname !== 'localhost') return false;
  const status = await statusOfService(terminal.environment(), 5 * SECOND).catch(() => undefined);
  return status?.simulating ?? false;
}

function fileBody(path: string, { subscription, id, account }: Options): Buffer {
  if ((subscription ?? id ?? account) !== undefined) {
    throw new Failure('usage', 'A file is sent as it is. Drop --subscription, --id and --account, or name a type.');
  }
  return readBodyFile(path);
}

function sampleBody(provider: Provider, name: string, eventId: string, options: Options, settings: Settings): Buffer {
  const type = name.toLowerCase();
  if (!/^\w+(\.\w+)+$/.test(type)) {
    throw new Failure('usage', `${name} is neither a file nor a type. Write a type like subscription.created.`);
  }
  const sample = { ...options, type, eventId, repeatable: options.eventId !== undefined };
  return Buffer.from(JSON.stringify(definitions[provider].sampleBody(settings, sample)));
}

// Any server at the URL could have written the response, so text with control characters is never shown.
const printable = z.string().regex(/^\P{C}{1,500}$/u);
const acknowledgement = z.object({ status: z.enum(['accepted', 'duplicate']), workflowId: printable });
const problem = z.object({ detail: printable });

async function post(url: URL, headers: Record<string, string>, body: Buffer): Promise<string> {
  const signal = AbortSignal.timeout(10 * SECOND);
  const response = await fetch(url, {
    method: 'POST',
    headers,
    body: new Uint8Array(body),
    redirect: 'manual',
    signal,
  }).catch((error: unknown) => {
    const why = signal.aborted ? 'no answer in 10 s' : toFailure(error).message;
    throw new Failure('unreachable', `Cannot reach ${url.origin} (${why}). Start \`billhook serve\`, or pass --url.`);
  });
  const answer: unknown = await response.json().catch(() => undefined);
  const { data } = acknowledgement.safeParse(answer);
  if (response.ok && data) return `${data.status} ${data.workflowId}`;
  const detail = problem.safeParse(answer).data?.detail ?? "That is not billhook's webhook port; check --url.";
  throw new Failure('refused', `${url.origin} answered ${response.status}. ${detail}`);
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new InvalidArgumentError('Write an http:// or https:// URL, with no user or password in it.');
}

function parseId(text: string): string {
  if (PLAIN_ID.test(text)) return text;
  throw new InvalidArgumentError('An id is up to 128 letters, digits, dots, colons, hyphens and underscores.');
}
