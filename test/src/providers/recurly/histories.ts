/** Billing histories, each with its right answer. Periods last 31 days, so the first renewal is on 1 February. */
import { DAY } from './follow.js';

const declined = { declined: true };
const kept = { expire: false };
const yearly = { plan: 'yearly', periodSeconds: 365 * DAY };
const februaryDeclined = ['02-01', 'renew', declined];
const februaryFailed = [februaryDeclined, ['02-15', 'failDunning', kept]];
const februaryBoleto = [
  ['01-03', 'pay'],
  ['02-01', 'renew'],
];
const legacy = (site) => site.useLegacyInvoices();
const leavesPastDue = (site) => site.setDunning({ failInvoice: false });

/** Steps are a day, a step of the site, and its options. `changes` are those that the last step sends. */
export const histories = {
  'a year is paid for after a renewal has failed': {
    steps: [...februaryFailed, ['02-20', 'change', yearly]],
    on: '03-20',
    right: ['active', true],
    changes: ['changed', 'recovered'],
  },
  'a prorated upgrade is paid after a renewal has failed': {
    steps: [...februaryFailed, ['02-20', 'change', { plan: 'max' }]],
    right: ['past_due', false],
  },
  'an upgrade is paid at its full price after a renewal has failed': {
    steps: [...februaryFailed, ['02-20', 'change', { plan: 'max', prorate: false }]],
    right: ['past_due', false],
  },
  'an add-on is paid for after a renewal has failed': {
    steps: [...februaryFailed, ['02-20', 'change', { addOns: [{ code: 'sso', quantity: 1 }], prorate: false }]],
    right: ['past_due', false],
  },
  'a switch to a year is declined, inside the month that was paid for': {
    steps: [['01-10', 'change', { ...yearly, ...declined }]],
    on: '02-03',
    right: ['past_due', true],
    changes: ['changed', 'past_due'],
  },
  'a switch to a year is declined, and the month that was paid for is over': {
    steps: [['01-10', 'change', { ...yearly, ...declined }]],
    on: '02-05',
    right: ['past_due', false],
  },
  'an upgrade is declined in a paid month': {
    steps: [['01-25', 'change', { quantity: 2, ...declined }]],
    on: '01-31',
    right: ['past_due', true],
  },
  'an upgrade at full price is declined, and so is the next renewal, which is still in grace': {
    steps: [['01-10', 'change', { quantity: 2, prorate: false, ...declined }], februaryDeclined],
    on: '02-03',
    right: ['past_due', true],
  },
  'an upgrade is declined after the bill date was postponed': {
    steps: [
      ['01-10', 'postpone'],
      ['02-02', 'change', { quantity: 2, ...declined }],
    ],
    on: '02-07',
    right: ['past_due', true],
  },
  'the bill date is postponed after an upgrade': {
    steps: [
      ['01-10', 'change', { quantity: 2 }],
      ['01-20', 'postpone'],
    ],
    right: ['active', true],
    changes: ['changed'],
  },
  'the bill date of an unpaid period is postponed': {
    steps: [februaryDeclined, ['02-10', 'postpone']],
    right: ['past_due', false],
    changes: ['changed'],
  },
  'a renewal is declined, and an earlier payment is refunded': {
    steps: [februaryDeclined, ['02-10', 'refund']],
    right: ['past_due', false],
    changes: ['changed'],
  },
  'a trial is changed, and its first charge is declined': {
    order: { trialSeconds: 31 * DAY },
    steps: [['01-10', 'change', { plan: 'max' }], februaryDeclined],
    on: '02-05',
    right: ['past_due', false],
    changes: ['renewed', 'past_due'],
  },
  'dunning fails the invoice and keeps the subscription': { steps: februaryFailed, right: ['past_due', false] },
  'dunning leaves the invoice past due': { site: leavesPastDue, steps: februaryFailed, right: ['past_due', false] },
  'dunning leaves the invoice past due, and support stops collection': {
    site: leavesPastDue,
    steps: [...februaryFailed, ['02-20', 'writeOff']],
    right: ['active', true],
    changes: ['changed'],
  },
  'support stops collection between the last reminder and the end of dunning': {
    site: (site) => site.setDunning({ days: 20 }),
    steps: [februaryDeclined, ['02-10', 'sendLastReminder'], ['02-12', 'writeOff']],
    right: ['active', true],
  },
  'dunning runs its twenty days': {
    site: (site) => site.setDunning({ days: 20 }),
    steps: [februaryDeclined, ['02-10', 'sendLastReminder'], ['02-21', 'failDunning', kept]],
    right: ['past_due', false],
  },
  'a debtor past grace has the account closed': {
    steps: [februaryDeclined, ['02-10', 'closeAccount']],
    right: ['canceled', false],
    changes: ['canceled'],
  },
  'a debtor cancels, and has the account closed later': {
    steps: [februaryDeclined, ['02-06', 'cancel'], ['02-10', 'closeAccount']],
    right: ['canceled', false],
    changes: [],
  },
  'a debt is written off, and the account is closed later': {
    steps: [februaryDeclined, ['02-06', 'writeOff'], ['02-10', 'closeAccount']],
    right: ['canceled', true],
  },
  'a payer has the account closed': { steps: [['01-10', 'closeAccount']], on: '01-30', right: ['canceled', true] },
  'February is unpaid and March is free': {
    steps: [februaryDeclined, ['02-20', 'giveFreePeriod'], ['03-04', 'renew']],
    right: ['active', true],
    changes: ['renewed'],
  },
  'February is unpaid and March is paid': {
    steps: [februaryDeclined, ['03-04', 'renew']],
    right: ['active', true],
    changes: ['renewed', 'recovered'],
  },
  'a Boleto renewal is inside its payment window and grace': {
    order: { paysBy: 'boleto' },
    steps: februaryBoleto,
    on: '02-18',
    right: ['past_due', true],
  },
  'a Boleto renewal is past its payment window and grace': {
    order: { paysBy: 'boleto' },
    steps: februaryBoleto,
    on: '02-19',
    right: ['past_due', false],
  },
  'Recurly fails a Boleto that has run out': {
    order: { paysBy: 'boleto' },
    steps: [...februaryBoleto, ['02-15', 'failPayment']],
    on: '02-19',
    right: ['past_due', false],
    changes: [],
  },
  'support stops collection of a Boleto that can still be paid': {
    order: { paysBy: 'boleto' },
    steps: [...februaryBoleto, ['02-05', 'writeOff']],
    on: '02-19',
    right: ['active', true],
  },
  'Recurly fails a UPI debit on the day of the renewal': {
    order: { paysBy: 'upi_autopay' },
    steps: [februaryDeclined, ['02-01', 'failPayment']],
    on: '02-05',
    right: ['past_due', false],
  },
  'Recurly fails a direct debit that comes back days later': {
    steps: [februaryDeclined, ['02-02', 'retryByDirectDebit'], ['02-07', 'failPayment']],
    right: ['past_due', false],
  },
  'Recurly fails an invoice after the last reminder, though dunning would leave it past due': {
    site: leavesPastDue,
    steps: [februaryDeclined, ['02-10', 'sendLastReminder'], ['02-12', 'failPayment']],
    right: ['past_due', false],
  },
  'support stops collection as soon as a card is declined': {
    steps: [februaryDeclined, ['02-01', 'writeOff']],
    on: '02-10',
    right: ['active', true],
  },
  'support stops collection while a direct debit is under way': {
    steps: [februaryDeclined, ['02-02', 'retryByDirectDebit'], ['02-07', 'writeOff']],
    right: ['active', true],
  },
};

/** Every history must end the same way on a site that never turned Credit Invoices on. */
export const sites = { 'with Credit Invoices': () => undefined, 'on a legacy site': legacy };
