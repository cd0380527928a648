/** Applies the user's steps to the simulated site. */
import { Problem } from '../../server/api/problem.js';
import type { Step } from '../../server/api/simulation.js';
import { payerOf } from '../fake-providers/recurly/invoicing.js';
import type { Subscription } from '../fake-providers/recurly/records.js';
import type { Site } from '../fake-providers/recurly/site.js';

const seconds = (ms: number | undefined): number | undefined => (ms === undefined ? ms : Math.round(ms / 1000));

/** A step that cannot be taken changes nothing, and says why. */
export function takeStep(site: Site, code: string, step: Step): void {
  try {
    apply(site, code, step);
  } catch (error) {
    throw new Problem(409, 'impossible_step', (error as Error).message);
  }
}

function apply(site: Site, code: string, step: Step): void {
  const account = site.account(code);
  if (step.step === 'subscribe') {
    const { plan, quantity, addOns, billTo, trial, period } = step;
    const payer = billTo ? site.account(billTo) : account && payerOf(account);
    if (payer?.cardFails && !trial) throw new Error(`The card of ${payer.code} is declined. \`pay\` mends it.`);
    site.subscribe({
      account: code,
      billTo,
      plan,
      quantity,
      addOns,
      trialSeconds: seconds(trial),
      periodSeconds: seconds(period),
    });
    return;
  }
  if (!account) throw new Error(`The simulated Recurly has no account ${code}. Subscribe it first.`);

  const chosen = (id: string | undefined): string => choose(account.subscriptions, code, id).uuid;
  switch (step.step) {
    case 'decline':
      payerOf(account).cardFails = true;
      return;
    case 'pay':
      payerOf(account).cardFails = false;
      for (const { uuid, state } of new Set([
        ...account.subscriptions,
        ...account.invoices.flatMap((each) => each.subscriptions),
      ]))
        if (state !== 'expired' && site.legalSteps(uuid).includes('pay')) site.pay(uuid);
      return;
    case 'change':
      change(site, chosen(step.subscription), step);
      return;
    // As at Recurly, a pause begins when the period ends.
    case 'pause':
      site.schedulePause(chosen(step.subscription));
      return;
    default:
      site[step.step](chosen(step.subscription));
  }
}

function change(site: Site, uuid: string, { plan, quantity, addOns, atRenewal }: Step & { step: 'change' }): void {
  if (!(plan ?? quantity ?? addOns)) throw new Error('Say what changes: the plan, the quantity or the add-ons.');
  if (atRenewal) site.scheduleChange(uuid, { plan, quantity, addOns });
  else site.change(uuid, { plan, quantity, addOns });
}

function choose(all: Subscription[], code: string, id: string | undefined): Subscription {
  const found = id
    ? all.find(({ uuid }) => uuid === id)
    : (all.findLast(({ state }) => state !== 'expired') ?? all.at(-1));
  if (!found) throw new Error(`The account ${code} has no subscription ${id ?? ''}.`);
  return found;
}
