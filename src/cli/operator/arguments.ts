/** The options and values that several commands share. */
import { userInfo } from 'node:os';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { appStores, providers, type AddOn } from '../../billing/model.js';
import { TEN_YEARS } from '../../billing/time.js';
import { parseDuration } from '../../runtime/setting-values.js';

export interface Help {
  summary: string;
  details?: string;
  examples: string[];
}

/** A command with examples in its help, and --json. */
export function command(name: string, { summary, details = '', examples }: Help): Command {
  return new Command(name)
    .summary(summary)
    .description(`${summary.charAt(0).toUpperCase()}${summary.slice(1)}. ${details}`.trim())
    .option('--json', 'print JSON, for scripts')
    .addHelpText('after', ['\nExamples:', ...examples].join('\n  '));
}

/** Ignores letter case, and takes a space or a hyphen for an underscore: "Past due". */
function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((each) => each === text.trim().toLowerCase().replace(/[ -]/g, '_'));
    if (!choice) throw new InvalidArgumentError(`Write one of: ${choices.join(', ')}.`);
    return choice;
  };
}

export function choiceOption(flags: string, choices: readonly string[]): Option {
  return new Option(flags, `only one of: ${choices.join(', ')}`).argParser(oneOf(choices));
}

export function appStoreOption(): Option {
  return new Option('--app-store <name>', `buy it in an app: ${appStores.join(' or ')}`).argParser(oneOf(appStores));
}

export function providerOption(description = 'by default, both'): Option {
  return new Option('--provider <name>', `${providers.join(' or ')}; ${description}`).argParser(oneOf(providers));
}

export function providerArgument(): Argument {
  return new Argument('<provider>', providers.join(' or ')).argParser(oneOf(providers));
}

export function csvOption(): Option {
  return new Option('--csv', 'print CSV, for a spreadsheet').conflicts('json');
}

export function dryRunOption(): Option {
  return new Option('--dry-run', 'say what would be done, and do nothing');
}

export function limitOption(): Option {
  return new Option('--limit <count>', 'how many of the newest').default(50).argParser((text) => {
    if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
    throw new InvalidArgumentError('Write a whole number from 1 to 9999999.');
  });
}

export function actorOption(): Option {
  return new Option('--actor <name>', 'who asks, for the timeline (default: your user name)');
}

export function actorOr(given: string | undefined): string {
  try {
    return given ?? userInfo().username;
  } catch {
    throw new Error('This system has no name for your user. Pass --actor.');
  }
}

export function parseReference(text: string): string {
  if (/^\s*\.{0,2}\s*$/.test(text)) throw new InvalidArgumentError('It is empty, or only dots.');
  return text.trim();
}

export function parseId(text: string): string {
  if (/^\w[\w.:-]*$/.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('An id is letters, digits, dots, colons, hyphens and underscores.');
}

export function parseIds(text: string, earlier: string[] = []): string[] {
  return [...earlier, parseId(text)];
}

/** For an option that may be repeated, or hold several words with commas between. */
export function parseWords(text: string, earlier: string[] = []): string[] {
  const words = text.toLowerCase().match(/[^\s,]+/g);
  if (!words) throw new InvalidArgumentError('Name one or more, with commas between.');
  return [...earlier, ...words];
}

export function parseQuantity(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('A quantity is a whole number from 1 to 999999999.');
}

/** Parses an add-on written as "sso" or "storage:3". */
export function parseAddOn(text: string, earlier: AddOn[] = []): AddOn[] {
  const [code = '', quantity = '1'] = text.trim().split(/:(?=[^:]*$)/);
  return [...earlier, { code, quantity: parseQuantity(quantity) }];
}

export function parseSpan(text: string): number {
  const ms = parseDuration(text) ?? 0;
  if (ms >= 1000 && ms <= TEN_YEARS) return ms;
  throw new InvalidArgumentError('Write a number and a unit (s, m for minutes, h, d or w), from 1s to ten years.');
}

const instant = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);
const INSTANT = 'a date (2027-01-31, which begins at 00:00 UTC) or a time with its zone (2027-01-31T09:00:00Z)';

/** Also accepts a time as the tables print it, with a space in place of the T. */
function readInstant(text: string): string | undefined {
  const { data } = instant.safeParse(text.trim().toUpperCase().replace(' ', 'T'));
  return data && new Date(data).toISOString();
}

export function parseInstant(text: string): string {
  const time = readInstant(text);
  if (time) return time;
  throw new InvalidArgumentError(`Write ${INSTANT}.`);
}

export function parseInstantOrAgo(text: string): string {
  const ago = parseDuration(text);
  const time = ago === undefined ? readInstant(text) : new Date(Math.max(0, Date.now() - ago)).toISOString();
  if (time) return time;
  throw new InvalidArgumentError(`Write how long ago (2d, 12h), ${INSTANT}.`);
}
