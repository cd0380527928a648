/** Each cause in words, with what to do about it, in the order of the report. */
import { providerNames, type Provider } from '../../../billing/model.js';
import type { Cause } from './causes.js';

export const effects = {
  loses_access: 'Would lose access',
  changes_plan: 'Would keep access, with another plan or number of seats',
  gains_access: 'Would gain access',
};
export type Effect = keyof typeof effects;

export interface Advice {
  cause: Cause;
  effect: Effect;
  title: string;
  action: string;
}

const OR_GRANT = 'End their access in your table, or keep it with `billhook grant`.';
const OR_BLOCK = 'Let them in, or keep them out with `billhook block`.';
const OR_GRACE = 'Let them in, or set BILLHOOK_GRACE to end access sooner.';

const BY_PROVIDER: Record<Provider, Record<'ifPaying' | 'ifNoPlan', string>> = {
  recurly: {
    ifPaying:
      "If they pay, check the code (a child account does not share its parent's subscription), and try `billhook refresh`.",
    ifNoPlan: 'Give their app-store product a plan at Recurly. `billhook status` names the product.',
  },
  rebatepay: {
    ifPaying: 'If they pay, check the code, and add them with `billhook rebatepay import`.',
    ifNoPlan: 'Give billhook the plan with `billhook rebatepay import`.',
  },
};

export function adviceFor(provider: Provider): Advice[] {
  const name = providerNames[provider];
  const { ifPaying, ifNoPlan } = BY_PROVIDER[provider];
  const words: Record<Cause, [Effect, title: string, action: string]> = {
    letter_case: [
      'loses_access',
      'the code differs only in letter case',
      `billhook matches codes exactly. Have your application ask with the code as ${name} has it.`,
    ],
    leading_zeros: [
      'loses_access',
      'the code differs only in leading zeros or a plus sign',
      'A spreadsheet drops these. Export the table again with that column as text, or correct the codes in your table.',
    ],
    accents: [
      'loses_access',
      'the code looks the same, but its accents are other Unicode characters',
      `billhook matches codes exactly. Copy the code from ${name}, or convert yours to the same Unicode form (usually NFC).`,
    ],
    no_subscription: [
      'loses_access',
      `no subscription at ${name}`,
      `${ifPaying} If their access is free, use \`billhook grant\`. An erased account shows here too: remove it from your table.`,
    ],
    ended_unpaid: ['loses_access', 'ended for nonpayment, but you still let them in', OR_GRANT],
    ended_canceled: ['loses_access', 'canceled and ended, but you still let them in', OR_GRANT],
    ended: ['loses_access', 'the subscription has ended, but you still let them in', OR_GRANT],
    grace_over: [
      'loses_access',
      'an invoice is unpaid and grace is over, but you still let them in',
      'Collect the invoice, give them more days with `billhook grant`, or make BILLHOOK_GRACE longer.',
    ],
    parent_grace_over: [
      'loses_access',
      "the parent account's invoice is unpaid and grace is over, but you still let them in",
      'Collect it from the parent, which `billhook show` names, or give them more days with `billhook grant`.',
    ],
    app_store_unpaid: [
      'loses_access',
      'the renewal failed in an app store, outside its grace period, but you still let them in',
      `Access returns when the store collects. ${OR_GRANT}`,
    ],
    test_purchase: [
      'loses_access',
      'only a test purchase in an app, but you let them in',
      'A test purchase gives no access on a live site. Give your testers access with `billhook grant`.',
    ],
    paused: ['loses_access', 'paused, but you still let them in', `Access returns when they resume. ${OR_GRANT}`],
    future: [
      'loses_access',
      'not started yet, but you already let them in',
      `Move the start at ${name}, or cover the time until then with \`billhook grant\`.`,
    ],
    blocked: [
      'loses_access',
      'blocked in billhook, but you still let them in',
      '`billhook show` says who blocked them and why. `billhook clear` ends a block.',
    ],
    other_plan: [
      'changes_plan',
      `your table has a plan that they do not have at ${name}`,
      `Correct your table, or change the subscription at ${name}. The column must hold plan codes, not names.`,
    ],
    no_plan: ['changes_plan', `${name} names no plan for their subscription`, ifNoPlan],
    fewer_seats: [
      'changes_plan',
      `fewer seats at ${name} than in your table`,
      `Correct your table, or raise the quantity at ${name}. Seats that you sell as an add-on are not counted.`,
    ],
    more_seats: [
      'changes_plan',
      `more seats at ${name} than in your table`,
      'Correct your table. billhook adds up the quantities of all the subscriptions that give access.',
    ],
    more_plans: [
      'changes_plan',
      `they have your plan and another at ${name}`,
      'Add the other plan to your table. If they are paying twice by mistake, cancel a subscription.',
    ],
    grant_differs: [
      'changes_plan',
      'they have a grant in billhook, and the plan or the seats differ',
      '`billhook show` has the grant. Correct your table, replace the grant, or end it with `billhook clear`.',
    ],
    active: ['gains_access', `active at ${name}, but you keep them out`, `They are being billed. ${OR_BLOCK}`],
    app_store: ['gains_access', 'subscribed in an app store, but you keep them out', OR_BLOCK],
    trialing: ['gains_access', 'in a trial, but you keep them out', OR_BLOCK],
    canceled: [
      'gains_access',
      'canceled but not yet ended, and you already keep them out',
      `Let them in until their term ends, or terminate the subscription at ${name}.`,
    ],
    past_due: [
      'gains_access',
      'past due but not yet ended, and you already keep them out',
      `${OR_GRACE} That setting does not apply to app stores, upgrades or manual invoices.`,
    ],
    parent_past_due: ['gains_access', "the parent account's invoice is past due, and you keep them out", OR_GRACE],
    granted: [
      'gains_access',
      'granted access in billhook, but you keep them out',
      '`billhook show` says who granted it and why. `billhook clear` ends a grant.',
    ],
    not_in_file: [
      'gains_access',
      'access in billhook, but no row in your table',
      'Check that your export leaves nobody out. Otherwise, `billhook show` says why they have access.',
    ],
  };
  return Object.entries(words).map(([cause, [effect, title, action]]) => ({
    cause: cause as Cause,
    effect,
    title,
    action,
  }));
}
