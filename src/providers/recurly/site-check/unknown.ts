/** Finds the values in a sample that billhook does not know, and the invoices about which it had to guess. */
import type recurly from 'recurly';
import type { Invoice } from '../../../billing/model.js';
import { APP_STORE_STATES } from '../app-stores/reduce.js';
import { SUBSCRIPTION_STATES } from '../reduce.js';
import { invoicesFor } from '../subscription-invoices.js';
import { about, type Subject } from './observation.js';
import type { SampledSubscription, WebSample } from './sample.js';

export interface Finding {
  what: string;
  subject: Subject;
}

/** The values in Recurly's OpenAPI file, which the rules for invoices were written for. */
const INVOICE_VALUES = {
  state: 'open pending processing past_due paid closed failed voided'.split(' '),
  type: 'charge credit legacy'.split(' '),
  origin: [
    ...'purchase renewal immediate_change termination import prepayment gift_card usage_correction'.split(' '),
    ...'credit carryforward_credit carryforward_gift_credit write_off'.split(' '),
    ...'refund external_refund line_item_refund open_amount_refund'.split(' '),
  ],
};

/** The documented reasons for which `other` is the right end cause. */
const OTHER_REASONS = ['non_renewing', 'tax_location_invalid'];

export function hasUnknownReason({ terms, raw: { expirationReason } }: SampledSubscription): boolean {
  return terms.endCause === 'other' && !!expirationReason && !OTHER_REASONS.includes(expirationReason);
}

/** Some of these fields are free text, so a value is quoted only if it looks like a code and does not name the customer. */
function quoted(value: string, account: recurly.AccountMini | null | undefined): string {
  const names = [account?.code, account?.firstName, account?.lastName, account?.company];
  const namesCustomer = names.some(
    (name) => name && name.length > 2 && value.toLowerCase().includes(name.toLowerCase()),
  );
  return /^([a-z_]{1,40}|[A-Z_]{1,40})$/.test(value) && !namesCustomer ? `"${value}"` : '(free text, not shown)';
}

export function findUnknownValues(sample: WebSample, purchases: recurly.ExternalSubscription[]): Finding[] {
  const findings: Finding[] = [];
  function add(field: string, value: unknown, { account }: Pick<recurly.Invoice, 'account'>, subject: Subject): void {
    if (typeof value === 'string') findings.push({ what: `${field} ${quoted(value, account)}`, subject });
  }
  for (const it of sample.raw.subscriptions.values())
    if (!SUBSCRIPTION_STATES.some((state) => state === it.state))
      add('subscription state', it.state, it, about.subscription(it));
  for (const { raw } of [...sample.subscriptions.values()].filter(hasUnknownReason))
    add('expiration_reason', raw.expirationReason, raw, about.subscription(raw));
  for (const it of sample.raw.invoices.values())
    for (const field of ['state', 'type', 'origin'] as const)
      if (!INVOICE_VALUES[field].includes(String(it[field]))) add(`invoice ${field}`, it[field], it, about.invoice(it));
  for (const it of purchases)
    if (!APP_STORE_STATES.has(it.state)) add('app-store subscription state', it.state, it, about.purchase(it));
  return findings;
}

const FAILURES: Record<NonNullable<Invoice['failed']>['by'], string> = {
  dunning: 'failed by dunning, so still owed',
  decline: 'failed by Recurly after a decline, so still owed',
  account_closing: 'failed by closing the account, so still owed',
  hand: 'failed by a person, so forgiven',
};

const PURPOSES: Record<Invoice['purpose'], string> = {
  cycle: 'bills a new period, going by its dates',
  extra: 'bills a change inside a period, going by its dates',
};

export function findGuesses({ failures, subscriptions, invoices }: WebSample): Finding[] {
  const purposes = [...subscriptions.values()].flatMap((subscription) => {
    const invoice = invoices.get(subscription.latestInvoiceId);
    if (!invoice || invoice.origin === 'renewal' || invoice.origin === 'purchase') return [];
    // A change that is prorated, or that charges for no plan, plainly lies inside a period.
    if (invoice.origin !== null && !invoice.charges.some(({ forPlan, prorated }) => forPlan && !prorated)) return [];
    const subject = about.invoice(invoice.raw);
    return invoicesFor(subscription, [invoice]).map(({ purpose }) => ({ what: PURPOSES[purpose], subject }));
  });
  const causes = failures.map(({ invoice, failed }) => ({
    what: FAILURES[failed.by],
    subject: about.invoice(invoice.raw),
  }));
  return [...causes, ...purposes];
}
