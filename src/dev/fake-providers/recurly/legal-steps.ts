import { isOpen, refundablePayment } from './invoicing.js';
import { isInTrial, type Invoice, type Subscription } from './records.js';

interface Rule {
  /** Completes the sentence "It needs …". */
  needs: string;
  allows: (subscription: Subscription, now: number) => boolean;
}

export const isCollectable = (invoice: Invoice): boolean => isOpen(invoice) || invoice.owed;
export const isInDunning = (invoice: Invoice): boolean => isOpen(invoice) && invoice.owed;
export const isAutomaticInDunning = (invoice: Invoice): boolean => isInDunning(invoice) && !invoice.manual;
export const isPastDue = (invoice: Invoice): boolean => invoice.state === 'past_due';
export const hasAnotherPeriod = (s: Subscription): boolean => s.autoRenew || s.remainingCycles > 0;

const canPause = (s: Subscription, now: number): boolean =>
  s.state === 'active' && hasAnotherPeriod(s) && !isInTrial(s, now);
const inDunning: Rule = { needs: 'an invoice in dunning', allows: (s) => s.invoices.some(isInDunning) };
const open: Rule = { needs: 'an open invoice', allows: (s) => s.invoices.some(isOpen) };
const refundable: Rule = { needs: 'a payment that was not returned', allows: (s) => !!refundablePayment(s) };

const RULES = {
  start: { needs: 'a future subscription', allows: (s) => s.state === 'future' },
  renew: {
    needs: 'an active subscription with another period to come and no pause scheduled',
    allows: (s) => s.state === 'active' && hasAnotherPeriod(s) && s.pausedAt === null,
  },
  change: { needs: 'an active subscription', allows: (s) => s.state === 'active' },
  postpone: {
    needs: 'an active subscription past its trial, with no pause scheduled',
    allows: (s, now) => s.state === 'active' && !isInTrial(s, now) && s.pausedAt === null,
  },
  cancel: { needs: 'an active subscription', allows: (s) => s.state === 'active' },
  reactivate: {
    needs: 'a canceled subscription on an open account',
    allows: (s) => s.state === 'canceled' && s.account.closedAt === null,
  },
  expire: { needs: 'a subscription that has not expired', allows: (s) => s.state !== 'expired' },
  schedulePause: {
    needs: 'an active, renewing subscription past its trial, with no pause scheduled',
    allows: (s, now) => canPause(s, now) && s.pausedAt === null,
  },
  pause: { needs: 'an active, renewing subscription past its trial', allows: canPause },
  resume: { needs: 'a paused subscription', allows: (s) => s.state === 'paused' },
  pay: { needs: 'an unpaid invoice', allows: (s) => s.invoices.some(isCollectable) },
  retryByDirectDebit: { needs: 'a past-due invoice', allows: (s) => s.invoices.some(isPastDue) },
  sendLastReminder: inDunning,
  failDunning: inDunning,
  failPayment: {
    needs: 'an automatically collected invoice in dunning',
    allows: (s) => s.invoices.some(isAutomaticInDunning),
  },
  payPart: open,
  writeOff: open,
  refund: refundable,
  chargeback: refundable,
  voidPayment: refundable,
} satisfies Record<string, Rule>;

export type Step = keyof typeof RULES;

export function legalSteps(subscription: Subscription, now: number): Step[] {
  return (Object.keys(RULES) as Step[]).filter((step) => RULES[step].allows(subscription, now));
}

export function requireLegal(step: Step, subscription: Subscription, now: number): void {
  if (RULES[step].allows(subscription, now)) return;
  throw new Error(
    `Cannot ${step} subscription ${subscription.uuid} (${subscription.state}). It needs ${RULES[step].needs}.`,
  );
}
