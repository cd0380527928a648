import { appDeadlineOf, passAppDeadline } from './app-stores.js';
import type { Books } from './books.js';
import { endDunning, markPastDue, retry } from './invoicing.js';
import { hasAnotherPeriod } from './legal-steps.js';
import { expire, pause, renew, resume, skipRenewal, start } from './lifecycle.js';
import type { Invoice, Subscription } from './records.js';

/** Applies everything that is due by the site's clock, over several periods if need be. */
export function tick(books: Books): void {
  const now = books.now();
  for (const subscription of books.subscriptions.values()) {
    while (deadlineOf(subscription) <= now) passDeadline(books, subscription);
  }
  for (const subscription of books.externalSubscriptions.values()) {
    while (appDeadlineOf(subscription) <= now) passAppDeadline(books, subscription);
  }
  for (const invoice of books.invoices.values()) {
    while (nextStepOf(invoice) <= now) takeStep(books, invoice);
  }
}

/** When `tick` will next have something to do. */
export function nextDeadline({ subscriptions, externalSubscriptions, invoices }: Books): number {
  const deadlines = [
    ...[...subscriptions.values()].map(deadlineOf),
    ...[...externalSubscriptions.values()].map(appDeadlineOf),
    ...[...invoices.values()].map(nextStepOf),
  ];
  return deadlines.reduce((first, each) => Math.min(first, each), Infinity);
}

function nextStepOf({ state, dueAt, dunning, dunningEventsSent, finalDunningEvent }: Invoice): number {
  if (dueAt === null) return Infinity;
  if (state === 'pending') return dueAt;
  if (state !== 'past_due' || finalDunningEvent || dunning.retryEveryDays === 0) return Infinity;
  return dueAt + Math.min(dunningEventsSent * dunning.retryEveryDays, dunning.days) * 86_400;
}

function takeStep(books: Books, invoice: Invoice): void {
  const { state, dunning, dunningEventsSent, subscriptions } = invoice;
  if (state === 'pending') markPastDue(books, invoice);
  else if (dunningEventsSent * dunning.retryEveryDays < dunning.days) retry(books, invoice);
  else {
    endDunning(books, invoice);
    for (const each of subscriptions) if (each.state !== 'expired') expire(books, each, 'nonpayment');
  }
}

function deadlineOf({ state, startsAt, periodEndsAt }: Subscription): number {
  if (state === 'expired') return Infinity;
  return state === 'future' ? startsAt : periodEndsAt;
}

function passDeadline(books: Books, subscription: Subscription): void {
  const { state, pausedAt, remainingPauseCycles } = subscription;
  if (state === 'future') start(books, subscription);
  else if (state === 'canceled') expire(books, subscription);
  else if (state === 'paused' && remainingPauseCycles > 0) skipRenewal(books, subscription);
  else if (state === 'paused') resume(books, subscription);
  else if (!hasAnotherPeriod(subscription)) expire(books, subscription, 'non_renewing');
  else if (pausedAt !== null) pause(books, subscription);
  else renew(books, [subscription]);
}
