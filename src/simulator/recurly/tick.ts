import type { Books } from './books.js';
import { markPastDue } from './invoicing.js';
import { hasAnotherPeriod } from './legal-steps.js';
import { expire, pause, renew, resume, skipRenewal, start } from './lifecycle.js';
import type { Subscription } from './records.js';

/** Applies all that the site's clock has made due, several periods of it if need be. */
export function tick(books: Books): void {
  const now = books.now();
  for (const subscription of books.subscriptions.values()) {
    while (deadlineOf(subscription) <= now) passDeadline(books, subscription);
  }
  for (const invoice of books.invoices.values()) {
    if (invoice.state === 'pending' && invoice.dueAt !== null && invoice.dueAt <= now) markPastDue(books, invoice);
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
