/** Applies the user's steps to the simulated site. */
import { Problem } from '../../server/api/problem.js';
import type { Step } from '../../server/api/simulation.js';
import { payerOf } from '../fake-providers/recurly/invoicing.js';
import type { ExternalSubscription, Subscription } from '../fake-providers/recurly/records.js';
import type { Site } from '../fake-providers/recurly/site.js';

const seconds = (ms: number | undefined): number | undefined => (ms === undefined ? ms : Math.round(ms / 1000));

const NO_ADD_ONS = 'An app-store subscription has no add-ons.';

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
    const { plan, quantity, addOns, billTo, trial, period, appStore } = step;
    const payer = billTo ? site.account(billTo) : account && payerOf(account);
    if (payer?.cardFails && !trial) throw new Error(`The card of ${payer.code} is declined. \`pay\` mends it.`);
    const order = { account: code, quantity, trialSeconds: seconds(trial), periodSeconds: seconds(period) };
    if (appStore && addOns?.length) throw new Error(NO_ADD_ONS);
    if (appStore && billTo) throw new Error('An app store bills its own customer, and never a parent account.');
    if (appStore) site.appStores.subscribe({ ...order, store: appStore, product: plan });
    else site.subscribe({ ...order, plan, addOns, billTo });
    return;
  }
  if (!account) throw new Error(`The simulated Recurly has no account ${code}. Subscribe it first.`);

  const inApps = site.appStores.subscriptionsOf(code);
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
      for (const { uuid } of inApps)
        if (site.appStores.legalSteps(uuid).includes('recover')) site.appStores.take('recover', uuid);
      return;
    default: {
      const chosen = choose([...account.subscriptions, ...inApps], code, step.subscription);
      if (step.step === 'change') {
        change(site, chosen, step);
        return;
      }
      // As at Recurly and Google Play, a pause begins when the period ends.
      const name = step.step === 'pause' ? 'schedulePause' : step.step;
      if ('store' in chosen) site.appStores.take(name, chosen.uuid);
      else site[name](chosen.uuid);
    }
  }
}

type Bought = Subscription | ExternalSubscription;

function change(site: Site, chosen: Bought, { plan, quantity, addOns, atRenewal }: Step & { step: 'change' }): void {
  const { uuid } = chosen;
  if (!(plan ?? quantity ?? addOns)) throw new Error('Say what changes: the plan, the quantity or the add-ons.');
  if ('store' in chosen) {
    if (addOns) throw new Error(NO_ADD_ONS);
    if (atRenewal) throw new Error('Recurly shows no scheduled change of an app-store subscription. Change it now.');
    site.appStores.change(uuid, { product: plan, quantity });
  } else if (atRenewal) site.scheduleChange(uuid, { plan, quantity, addOns });
  else site.change(uuid, { plan, quantity, addOns });
}

function choose(bought: Bought[], code: string, id: string | undefined): Bought {
  const all = bought.toSorted((a, b) => a.serial - b.serial);
  const hasEnded = (each: Bought): boolean =>
    ['expired', 'refunded'].includes('store' in each ? each.phase : each.state);
  const found = id ? all.find(({ uuid }) => uuid === id) : (all.findLast((each) => !hasEnded(each)) ?? all.at(-1));
  if (!found) throw new Error(`The account ${code} has no subscription ${id ?? ''}.`);
  return found;
}
