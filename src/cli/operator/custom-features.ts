import { InvalidArgumentError, type Command } from 'commander';
import type { CustomFeature } from '../../billing/model.js';
import { whyUnknownFeature } from '../../server/api/attention.js';
import { actorOption, actorOr, command, parseReference } from './arguments.js';
import { describeAccount, describeCustom } from './describe.js';
import { nameOf, paramsOf, withAccount } from './find.js';
import { findToChange, findToClear, withEnd, type ClearOptions, type SetOptions } from './overrides.js';
import type { Terminal } from './terminal.js';

const ROUTE = '/accounts/{provider}/{code}/features/{name}';

export function setFeatureCommand(terminal: Terminal): Command {
  const help = {
    summary: 'give one account its own value of a feature',
    details: 'The value replaces what the file gives. It holds only while the account has access, and gives none.',
    examples: [
      'billhook features set acme projects 500 --reason "Contract 2027"',
      'billhook features set acme sso true --for 14d --reason "Trial"',
    ],
  };
  return withEnd(withAccount(command('set', help)))
    .argument('<feature>', 'its name', parseReference)
    .argument('<value>', 'a limit, or true for no limit. 0 turns it off', parseValue)
    .action(async (reference: string, name: string, value: CustomFeature['value'], options: SetOptions) => {
      const { account, before } = await findToChange(terminal, reference, options);
      const { until, reason } = options;
      const body = {
        value,
        until,
        forSeconds: options.for && options.for / 1000,
        actor: actorOr(options.actor),
        reason,
      };
      const document = await terminal.api.call('PUT', ROUTE, { params: { ...paramsOf(account), name }, body });
      terminal.answer(document, describeAccount(document));

      const replaced = before?.customFeatures.find((each) => each.name === name);
      const remarks = [
        !account.isKnown && `${nameOf(account)} was unknown until now.`,
        replaced && `This replaces: ${describeCustom(replaced)}`,
        await whyUnknownFeature(terminal.api, name),
        !document.access && 'The account has no access, so the value has no effect until it has.',
      ];
      terminal.note(remarks.filter((line) => typeof line === 'string'));
    });
}

export function unsetFeatureCommand(terminal: Terminal): Command {
  const help = {
    summary: "end an account's own value of a feature, and let the file decide again",
    examples: ['billhook features unset acme sso'],
  };
  return withAccount(command('unset', help))
    .argument('<feature>', 'its name', parseReference)
    .option('--reason <text>', 'why, for the timeline')
    .addOption(actorOption())
    .action(async (reference: string, name: string, options: ClearOptions) => {
      const { account, before } = await findToClear(terminal, reference, options);
      const body = { actor: actorOr(options.actor), reason: options.reason };
      const document = await terminal.api.call('DELETE', ROUTE, { params: { ...paramsOf(account), name }, body });
      terminal.answer(document, describeAccount(document));
      if (!before) return;
      const removed = before.customFeatures.find((each) => each.name === name);
      terminal.note(removed ? `Removed: ${describeCustom(removed)}` : `The account had no custom feature ${name}.`);
    });
}

/** The API checks the number's range. */
function parseValue(text: string): CustomFeature['value'] {
  const word = text.trim().toLowerCase();
  if (word === 'true') return true;
  if (/^\d+(\.\d+)?$/.test(word)) return Number(word);
  throw new InvalidArgumentError('Write true, or a number such as 500. To turn the feature off, write 0.');
}
