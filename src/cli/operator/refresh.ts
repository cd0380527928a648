import type { Command } from 'commander';
import { command } from './arguments.js';
import { describeAccount } from './describe.js';
import { findAccount, paramsOf, describeUnknown, withAccount, type Lookup } from './find.js';
import type { Terminal } from './terminal.js';
import { providerNames } from '../../billing/model.js';
import { definitions } from '../../providers/index.js';

export function refreshCommand(terminal: Terminal): Command {
  const help = {
    summary: 'ask Recurly about an account now',
    details: 'This finds subscriptions whose webhooks were lost. The exit code is 1 if the account stays unknown.',
    examples: ['billhook refresh acme', 'billhook refresh 1031'],
  };
  return withAccount(command('refresh', help)).action(async (reference: string, options: Lookup) => {
    const account = await findAccount(terminal, reference, options);
    const document = await terminal.api.call('POST', '/accounts/{provider}/{code}/refresh', {
      params: paramsOf(account),
    });
    // The search also finds an account that has payments and no subscription.
    const isKnown = document.known || account.isKnown;
    terminal.answer(document, isKnown ? describeAccount(document) : []);

    if (definitions[account.provider].state === 'folded') {
      terminal.note(
        `${providerNames[account.provider]} cannot be asked. \`billhook reconcile\` has it resend what did not arrive.`,
      );
      if (!isKnown) throw new Error(describeUnknown(reference));
    }
    if (!isKnown) {
      throw new Error(
        `${describeUnknown(reference)} ${providerNames[account.provider]} has no subscription under that account code. Check the code; for a subscription's uuid, run \`billhook signal <uuid> refresh\`.`,
      );
    }
  });
}
