import type { Command } from 'commander';
import type { ApiClient } from '../../server/api/client.js';
import { advance, takeStep } from '../../server/api/simulation-client.js';
import type { StepRequest } from '../../server/api/simulation.js';
import type { AddOn } from '../../billing/model.js';
import { appStoreOption, command, parseAddOn, parseId, parseQuantity, parseReference } from './arguments.js';
import { connect, hasCode } from './connect.js';
import { describeAccount } from './describe.js';
import { when } from './format.js';
import type { Terminal } from './terminal.js';

const STEPS: Record<StepRequest['step'], [summary: string, example?: string]> = {
  subscribe: ['sign an account up', '--plan team --quantity 5 --add-on sso --trial 14d'],
  change: ['change the plan, the quantity or the add-ons', '--quantity 8'],
  decline: ["make the account's card fail from now on"],
  pay: ['mend the card, and pay what is owed'],
  cancel: ['cancel, so that it runs until its period ends'],
  reactivate: ['take a cancellation back'],
  pause: ['pause for one period, from the end of this one'],
  resume: ['end a pause now'],
  expire: ['terminate it now'],
  refund: ['return the latest payment'],
};

/** The account's answer may be the same after these steps, so the command says what they did. */
const EFFECTS: Partial<Record<string, (account: string) => string>> = {
  decline: (account) => `The card that pays for ${account} will be declined from now on. The next charge will fail.`,
  pay: (account) => `The card that pays for ${account} works again. Any open invoice was paid.`,
  refund: (account) => `The latest payment for ${account} was refunded.`,
};

export function simCommand(terminal: Terminal): Command {
  const sim = command('sim', {
    summary: 'drive the simulated Recurly of `billhook serve --simulate`',
    details: 'Each command returns once billhook and your workflows have caught up, and prints the answer.',
    examples: [
      'billhook sim subscribe acme',
      'billhook sim subscribe ada --app-store apple',
      'billhook sim decline acme',
      'billhook sim advance 31d',
    ],
  });

  async function run<Reply extends { now: string; warnings?: string[] }>(
    call: (api: ApiClient) => Promise<Reply>,
    describe: (reply: Reply) => string[],
  ): Promise<void> {
    const reply = await call(connect(terminal.environment(), { forSimulation: true })).catch((error: unknown) => {
      if (!hasCode(error, 'no_route')) throw error;
      throw new Error('That billhook is not simulating, and nothing was changed. Start `billhook serve --simulate`.');
    });
    terminal.answer(reply, [`It is ${when(reply.now)}.`, ...describe(reply)]);
    for (const warning of reply.warnings ?? []) terminal.note(warning);
  }

  for (const [step, [summary, example = '']] of Object.entries(STEPS)) {
    const each = command(step, { summary, examples: [`billhook sim ${step} acme ${example}`.trim()] })
      .argument('<account>', 'its code', parseReference)
      .action((account: string, { addOn, addOns, ...options }: { addOn?: AddOn[]; addOns?: boolean }) => {
        const body = { ...options, step, addOns: addOns === false ? [] : addOn } as StepRequest;
        const effect = EFFECTS[step]?.(account);
        return run(
          (api) => takeStep(api, account, body),
          (reply) => [...(effect ? [effect, ''] : []), ...describeAccount(reply.account)],
        );
      });
    sim.addCommand(withOptions(each, step));
  }

  const advancing = command('advance', {
    summary: "move billing time on, and play every deadline in it, your workflows' too",
    examples: ['billhook sim advance 31d'],
  })
    .argument('<time>', '12h, 15d, 2w')
    .action((by: string) =>
      run(
        (api) => advance(api, by, (now) => terminal.progress(`Reached ${when(now)}`)),
        ({ accounts }) => accounts.flatMap((account) => ['', ...describeAccount(account)]),
      ),
    );
  const reset = command('reset', {
    summary: 'forget the customers, end their workflows and go back to real time',
    examples: ['billhook sim reset'],
  }).action(() =>
    run(
      (api) => api.call('POST', '/simulation/reset'),
      () => ['There are no customers.'],
    ),
  );
  return sim.addCommand(advancing).addCommand(reset);
}

function withOptions(each: Command, step: string): Command {
  if (step === 'subscribe' || step === 'change') {
    each
      .option('--plan <code>', step === 'subscribe' ? 'any code (default: pro)' : 'any code')
      .option('--quantity <count>', 'of the plan', parseQuantity)
      .option('--add-on <code[:count]>', 'may be repeated', parseAddOn);
  }
  if (step === 'subscribe')
    return each
      .option('--bill-to <account>', 'a parent account, which gets the invoices', parseReference)
      .option('--trial <time>', 'such as 14d')
      .option('--period <time>', 'between renewals (default: 30d)')
      .addOption(appStoreOption());
  if (step === 'change') each.option('--no-add-ons', 'remove them all').option('--at-renewal', 'rather than now');
  if (step === 'decline' || step === 'pay') return each;
  return each.option('--subscription <id>', "(default: the account's latest that has not ended)", parseId);
}
