import { Option, type Command } from 'commander';
import type { ApiClient } from '../../server/api/client.js';
import { whyUnknownPlan } from '../../server/api/attention.js';
import { overridesDiffer } from '../../billing/holdings.js';
import type { AccessDocument, AddOn } from '../../billing/model.js';
import { actorOption, actorOr, command, parseAddOn, parseInstant, parseQuantity, parseSpan } from './arguments.js';
import { describeAccount, describeOverride } from './describe.js';
import {
  REFRESH_ADVICE,
  findAccount,
  nameOf,
  paramsOf,
  describeUnknown,
  withAccount,
  type Account,
  type Lookup,
} from './find.js';
import type { Terminal } from './terminal.js';

export interface ClearOptions extends Lookup {
  actor?: string;
  reason?: string;
}

export interface SetOptions extends ClearOptions {
  for?: number;
  until?: string;
  reason: string;
}

interface OverrideOptions extends SetOptions {
  plan?: string;
  quantity?: number;
  addOn?: AddOn[];
  addOns?: boolean;
}

export function grantCommand(terminal: Terminal): Command {
  const help = {
    summary: 'give an account access for a time, whatever the provider says',
    details:
      'With no plan, it gives back the unpaid subscriptions, or else the last that gave access. It lapses by itself, and changes nothing in billing.',
    examples: [
      'billhook grant acme --for 3d --reason "Ticket 4812: the new card is on its way"',
      'billhook grant prospect-7 --exact --plan pro --until 2027-02-01 --reason "Evaluation"',
      'billhook grant acme --plan enterprise --quantity 25 --add-on sso --add-on storage:3 --for 2w --reason Pilot',
    ],
  };
  return withEnd(withAccount(command('grant', help)))
    .option('--plan <code>', 'give this plan instead')
    .option('--quantity <count>', 'of the plan (default: what the account last had)', parseQuantity)
    .option('--add-on <code[:count]>', 'may be repeated (default: those that the account last had)', parseAddOn)
    .addOption(new Option('--no-add-ons', 'give none').conflicts('addOn'))
    .action((reference: string, options: OverrideOptions) => {
      if (!options.for && !options.until) throw new Error('Say how long: --for 3d, or --until 2027-02-01.');
      return setOverride(terminal, reference, true, options);
    });
}

export function blockCommand(terminal: Terminal): Command {
  const help = {
    summary: "take an account's access away, whatever the provider says",
    details: 'Without --for or --until, it holds until `billhook clear`. Billing goes on.',
    examples: ['billhook block acme --reason "Chargeback under review"', 'billhook block acme --for 1w --reason Abuse'],
  };
  return withEnd(withAccount(command('block', help))).action((reference: string, options: OverrideOptions) =>
    setOverride(terminal, reference, false, options),
  );
}

/** Adds the options of `SetOptions`. */
export function withEnd(change: Command): Command {
  return change
    .addOption(new Option('--for <time>', 'from now: 12h, 3d, 2w').argParser(parseSpan).conflicts('until'))
    .option('--until <time>', 'a date (it ends as that day begins, in UTC), or a time with its zone', parseInstant)
    .requiredOption('--reason <text>', 'why, for the timeline')
    .addOption(actorOption());
}

interface Found {
  account: Account & { isKnown: boolean };
  before: AccessDocument | undefined;
}

/** Refuses an unknown account, unless --exact says that it is meant. */
export async function findToChange(terminal: Terminal, reference: string, options: Lookup): Promise<Found> {
  const account = await findAccount(terminal, reference, options);
  if (!account.isKnown && !options.exact) {
    throw new Error(
      `${describeUnknown(reference)} Nothing was changed. ${REFRESH_ADVICE} For an account that has never subscribed, pass --exact.`,
    );
  }
  return { account, before: await readIfPossible(terminal.api, account) };
}

export async function findToClear(terminal: Terminal, reference: string, options: Lookup): Promise<Found> {
  const account = await findAccount(terminal, reference, options);
  if (!account.isKnown) throw new Error(`${describeUnknown(reference)} Nothing was changed. Check the spelling.`);
  return { account, before: await readIfPossible(terminal.api, account) };
}

/** An operator's change needs no provider, so it must go ahead even if this read fails. */
function readIfPossible(api: ApiClient, account: Account): Promise<AccessDocument | undefined> {
  return api.call('GET', '/accounts/{provider}/{code}/access', { params: paramsOf(account) }).catch(() => undefined);
}

async function setOverride(
  terminal: Terminal,
  reference: string,
  access: boolean,
  options: OverrideOptions,
): Promise<void> {
  const { account, before } = await findToChange(terminal, reference, options);
  const params = paramsOf(account);
  const { until, plan, quantity, reason } = options;
  const forSeconds = options.for && options.for / 1000;
  const addOns = options.addOns === false ? [] : options.addOn;
  const body = { access, until, forSeconds, plan, quantity, addOns, actor: actorOr(options.actor), reason };
  const document = await terminal.api.call('PUT', '/accounts/{provider}/{code}/override', { params, body });
  terminal.answer(document, describeAccount(document));
  if (!account.isKnown)
    terminal.note(`${nameOf(account)} was unknown until now. If that is a mistake, \`billhook clear\` it.`);
  if (before?.override) terminal.note(`This replaces: ${describeOverride(before.override, before.subscriptions)}`);
  terminal.note(await warningsAbout(terminal.api, document));
}

async function warningsAbout(api: ApiClient, { override, subscriptions }: AccessDocument): Promise<string[]> {
  if (!override?.plan) return [];
  const paid = new Set(subscriptions.filter(({ access }) => access).map(({ id }) => id));
  const addsNothing =
    override.subscriptions.length > 0
      ? override.subscriptions.every((id) => paid.has(id))
      : !overridesDiffer(subscriptions, override, null);
  return [
    await whyUnknownPlan(api, override.plan),
    addsNothing &&
      'The grant adds nothing now, because the subscriptions already give all of it. The grant goes on if they stop.',
  ].filter((line) => typeof line === 'string');
}

export function clearCommand(terminal: Terminal): Command {
  const help = {
    summary: 'end a grant or a block, and let the subscriptions decide access again',
    examples: ['billhook clear acme --reason "Paid by transfer"'],
  };
  return withAccount(command('clear', help))
    .option('--reason <text>', 'why, for the timeline')
    .addOption(actorOption())
    .action(async (reference: string, options: ClearOptions) => {
      const { account, before } = await findToClear(terminal, reference, options);
      const params = paramsOf(account);
      const body = { actor: actorOr(options.actor), reason: options.reason };
      const document = await terminal.api.call('DELETE', '/accounts/{provider}/{code}/override', { params, body });
      terminal.answer(document, describeAccount(document));
      terminal.note(
        before?.override
          ? `Cleared: ${describeOverride(before.override, before.subscriptions)}`
          : 'It had no grant or block.',
      );
    });
}
