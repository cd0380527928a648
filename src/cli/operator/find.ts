/** Finds the account behind an account code, a subscription's id or an invoice's number. */
import { Argument, Option, type Command } from 'commander';
import { providerNames, providers, type Provider } from '../../billing/model.js';
import type { ApiClient, Item } from '../../server/api/client.js';
import { parseReference, providerOption } from './arguments.js';
import { printable, type Terminal } from './terminal.js';

export type Match = Item<'/search'>;
export type Account = Pick<Match, 'provider' | 'account'>;

export interface Lookup {
  provider?: Provider;
  exact?: boolean;
}

export function withAccount(command: Command): Command {
  const account = new Argument('<account>', "its code, a subscription's id or an invoice's number");
  return command
    .addArgument(account.argParser(parseReference))
    .addOption(providerOption('by default, whichever has it, or else recurly'))
    .addOption(new Option('--exact', 'take it as an account code, even one that billhook has not heard of'));
}

export function paramsOf({ provider, account }: Account): { provider: Provider; code: string } {
  return { provider, code: account };
}

export function nameOf({ provider, account }: Account): string {
  return `${providerNames[provider]} account ${printable(account)}`;
}

/** Returns each account once, even if it matches in several ways. */
export async function search(api: ApiClient, reference: string, { provider, exact }: Lookup): Promise<Match[]> {
  const { data } = await api.call('GET', '/search', { query: { q: reference } });
  const matches = data
    .filter((match) => !provider || match.provider === provider)
    .filter((match) => !exact || match.account === reference);
  return matches.filter((match, index) => matches.findIndex((other) => nameOf(other) === nameOf(match)) === index);
}

/** Throws if several accounts match. If none does, the reference is taken as the code of an account that is not known. */
export async function findAccount(
  terminal: Terminal,
  reference: string,
  options: Lookup,
): Promise<Account & { isKnown: boolean }> {
  const matches = await search(terminal.api, reference, options);
  const [match, another] = matches;
  if (!match) return { provider: options.provider ?? providers[0], account: reference, isKnown: false };
  if (another) {
    const meanings = matches.map((each) => `  ${nameOf(each)} (by ${each.matched})`);
    const cure = "Give the account's code with --exact, and --provider if both providers have it.";
    throw new Error([`${printable(reference)} could mean several accounts. ${cure}`, ...meanings].join('\n'));
  }
  if (match.account !== reference) terminal.note(`${reference} belongs to ${nameOf(match)}.`);
  return { ...match, isKnown: true };
}

export function describeUnknown(reference: string): string {
  return `No account, subscription or invoice is known as ${printable(reference)}.`;
}

export const REFRESH_ADVICE = '`billhook refresh <account code>` asks its provider, in case its webhooks were lost.';
