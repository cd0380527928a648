/** Reads as little of Recurly as will tell what a subscription owes. The rules are in subscription-invoices.ts. */
import type recurly from 'recurly';
import { isPaidCycle, unpaidInvoices } from '../../billing/invoices.js';
import type { Invoice } from '../../billing/model.js';
import { knownInvoiceIds } from '../../store/invoices.js';
import type { Db } from '../../store/open.js';
import { findSubscription } from '../../store/subscriptions.js';
import type { Reader } from './api/reader.js';
import { wasFailedByClosing, wasFailedByDunning } from './failed-invoices.js';
import { reduceCharges, reduceInvoice, type ReducedInvoice } from './reduce-invoice.js';
import type { ReducedSubscription } from './reduce.js';
import { followsTrial, invoicesFor, mayOverlapPaidPeriod, needsMoreLines } from './subscription-invoices.js';

interface Reading {
  db: Db;
  reader: Reader;
  subscription: ReducedSubscription;
  account: Reader['account'];
}

/** Each step is batched but the last, and each is taken only where those before it leave doubt. */
export async function readInvoices(
  db: Db,
  reader: Reader,
  subscription: ReducedSubscription,
): Promise<ReducedInvoice[]> {
  const { shortId, payerId, latestInvoiceId, terms } = subscription;
  if (terms.state === 'future' || terms.state === 'expired') return [];

  // The payer's account can be needed for several invoices, and is read once.
  let payer: ReturnType<Reader['account']> | undefined;
  const account: Reader['account'] = (id) => (id === payerId ? (payer ??= reader.account(id)) : reader.account(id));
  const reading = { db, reader, subscription, account };

  // Nearly always the end of it: a paid renewal clears all that came before.
  const latest = await complete(reading, charges([await reader.invoice({ id: latestInvoiceId })]));
  if (invoicesFor(subscription, latest).some(isPaidCycle)) return latest;

  const otherIds = (await knownInvoiceIds(db, 'recurly', shortId)).filter((id) => id !== latestInvoiceId);
  const others = charges(await Promise.all(otherIds.map((id) => reader.invoice({ id }))));
  const known = await complete(reading, [...others, ...latest]);
  return (await mayBeIncomplete(reading, known)) ? complete(reading, charges(await reader.invoicesOf(shortId))) : known;
}

function charges(raw: (recurly.Invoice | null)[]): ReducedInvoice[] {
  return raw.flatMap((each) => (each ? [reduceInvoice(each)] : [])).filter(({ isCredit }) => !isCredit);
}

/** Whether an invoice that billhook has never seen could change the answer. */
async function mayBeIncomplete({ subscription, account }: Reading, known: ReducedInvoice[]): Promise<boolean> {
  const invoices = invoicesFor(subscription, known);
  const [debt] = unpaidInvoices(invoices);
  // A debt may hide behind the latest invoice, and an older one may have been cleared by a renewal.
  if (!debt) return (await account(subscription.payerId))?.hasPastDueInvoice ?? false;
  if (debt.id !== subscription.latestInvoiceId) return true;

  const [unpaid, lastPaid] = [debt, invoices.find(isPaidCycle)].map((it) => known.find(({ id }) => id === it?.id));
  return debt.purpose === 'cycle' && !!unpaid && mayOverlapPaidPeriod(subscription, unpaid, lastPaid);
}

/** Adds what an invoice does not say of itself, for those that no later paid period has cleared. */
async function complete(reading: Reading, all: ReducedInvoice[]): Promise<ReducedInvoice[]> {
  let completed = all;
  for (const add of [withAllLines, withEarlierReading, withCauseOfFailure, withPaymentMethod]) {
    const current = invoicesFor(reading.subscription, completed);
    completed = await Promise.all(
      completed.map(async (reduced) => {
        const invoice = current.find(({ id }) => id === reduced.id);
        return invoice ? add(reading, reduced, invoice) : reduced;
      }),
    );
  }
  return completed;
}

async function withAllLines({ reader, subscription }: Reading, reduced: ReducedInvoice): Promise<ReducedInvoice> {
  if (!needsMoreLines(subscription, reduced)) return reduced;
  return { ...reduced, charges: reduceCharges(await reader.lineItemsOf(reduced.id)), hasMoreLines: false };
}

/** After a postponed bill date, a change at full price in a period that is over looks like a new term. */
async function withEarlierReading(
  { db, subscription }: Reading,
  reduced: ReducedInvoice,
  { purpose, createdAt }: Invoice,
): Promise<ReducedInvoice> {
  if (purpose !== 'cycle' || createdAt >= (subscription.terms.periodStartedAt ?? '')) return reduced;
  const stored = await findSubscription(db, { provider: 'recurly', id: subscription.id });
  return { ...reduced, isChange: stored?.snapshot.invoices.find(({ id }) => id === reduced.id)?.isChange };
}

async function withCauseOfFailure(
  { db, reader, subscription, account }: Reading,
  reduced: ReducedInvoice,
): Promise<ReducedInvoice> {
  const { id, failed, lastReminderSent, dunningCampaignId, accountId } = reduced;
  if (!failed) return reduced;
  const { at } = failed;
  const stored = await findSubscription(db, { provider: 'recurly', id: subscription.id });
  let by = stored?.snapshot.invoices.find((each) => each.id === id && each.failed?.at === at)?.failed?.by;

  if (!by && lastReminderSent) {
    const campaign = dunningCampaignId ? await reader.dunningCampaign(dunningCampaignId) : null;
    if (wasFailedByDunning(reduced, at, campaign, followsTrial(subscription, reduced))) by = 'dunning';
  }
  by ??= 'hand';
  // Asked again on each fetch, as the invoice may show as failed before its account shows as closed.
  if (by === 'hand' && wasFailedByClosing(reduced, at, await account(accountId))) by = 'account_closing';
  return { ...reduced, failed: { at, by } };
}

async function withPaymentMethod(
  { account }: Reading,
  reduced: ReducedInvoice,
  { standing, purpose, manual }: Invoice,
): Promise<ReducedInvoice> {
  if (reduced.isBoleto !== null || standing !== 'unpaid' || purpose !== 'cycle' || manual) return reduced;
  return { ...reduced, isBoleto: (await account(reduced.accountId))?.billingInfo?.paymentMethod?.object === 'boleto' };
}
