/** Finds a subscription's debts with as few requests as possible. The rules are in subscription-invoices.ts. */
import type recurly from 'recurly';
import { isPaidCycle, outlastsLaterPeriods, unpaidInvoices } from '../../billing/invoices.js';
import type { Invoice } from '../../billing/model.js';
import { knownInvoiceIds } from '../../store/invoices.js';
import type { Db } from '../../store/open.js';
import type { Reader } from './api/reader.js';
import { hadBoletoRunOut, wasFailedByClosing, wasFailedByDunning } from './failed-invoices.js';
import { recallInvoices } from './recall-invoices.js';
import { reduceCharges, reduceInvoice, type ReducedInvoice } from './reduce-invoice.js';
import type { ReducedSubscription } from './reduce.js';
import { followsTrial, invoicesFor, mayOverlapPaidPeriod, needsMoreLines } from './subscription-invoices.js';

interface Reading {
  reader: Reader;
  subscription: ReducedSubscription;
  account: Reader['account'];
  /** The invoices of the stored snapshot. */
  stored: Invoice[];
}

export interface Doubts {
  /** A reconcile found the stored snapshot wrong, so it may lack an old invoice. */
  afterDrift?: boolean;
  /** Webhooks may have been lost, so there may be an old invoice that billhook has never heard of. */
  afterLostWebhooks?: boolean;
}

/** Reads in steps, and takes a further step only if the debts are still in doubt. Every step but the last is batched. */
export async function readInvoices(
  db: Db,
  reader: Reader,
  subscription: ReducedSubscription,
  { afterDrift = false, afterLostWebhooks = false }: Doubts = {},
): Promise<ReducedInvoice[]> {
  const { shortId, payerId, latestInvoiceId, terms } = subscription;
  if (terms.state === 'future' || terms.state === 'expired') return [];

  // The payer's account can be needed for several invoices, and is read once.
  let payer: ReturnType<Reader['account']> | undefined;
  const account: Reader['account'] = (id) => (id === payerId ? (payer ??= reader.account(id)) : reader.account(id));
  const { stored, uncheckedIds } = await recallInvoices(db, subscription, afterDrift);
  const reading = { reader, subscription, account, stored };
  const awaitedIds = stored.filter(outlastsLaterPeriods).map(({ id }) => id);
  const join = (read: ReducedInvoice[], raw: (recurly.Invoice | null)[]): Promise<ReducedInvoice[]> => {
    const added = charges(raw).map((it) => (awaitedIds.includes(it.id) ? { ...it, wasAwaited: true as const } : it));
    return complete(reading, [...read.filter(({ id }) => !added.some((it) => it.id === id)), ...added]);
  };
  const byIds = (ids: (string | undefined)[]): Promise<(recurly.Invoice | null)[]> =>
    Promise.all(ids.map((id) => reader.invoice({ id })));

  // This first step is nearly always enough, because a paid renewal clears every older invoice except a manual one.
  const firstIds = new Set([latestInvoiceId, ...awaitedIds, ...uncheckedIds]);
  const first = await join([], await byIds([...firstIds]));
  const latest = invoicesFor(subscription, first).find(({ id }) => id === latestInvoiceId);
  const mustList = afterLostWebhooks && (await mayHaveOlderDebt(reading, first));
  if (!mustList && latest && isPaidCycle(latest) && !latest.manual) return first;

  const otherIds = (await knownInvoiceIds(db, 'recurly', shortId)).filter((id) => !firstIds.has(id));
  const known = await join(first, await byIds(otherIds));
  return mustList || (await mayBeIncomplete(reading, known)) ? join(known, await reader.invoicesOf(shortId)) : known;
}

function charges(raw: (recurly.Invoice | null)[]): ReducedInvoice[] {
  return raw.flatMap((each) => (each ? [reduceInvoice(each)] : [])).filter(({ isCredit }) => !isCredit);
}

/** A new subscription has no older invoice, so a refresh after checkout costs no further request. */
async function mayHaveOlderDebt({ subscription, account }: Reading, known: ReducedInvoice[]): Promise<boolean> {
  const { terms, latestInvoiceId, payerId } = subscription;
  const latest = known.find(({ id }) => id === latestInvoiceId);
  if (terms.periodStartedAt === terms.startsAt && latest?.origin === 'purchase') return false;
  if (unpaidInvoices(invoicesFor(subscription, known)).length > 0) return true;
  return (await account(payerId))?.hasPastDueInvoice ?? false;
}

/** Whether an invoice that billhook has never seen could change the answer. */
async function mayBeIncomplete({ subscription, account }: Reading, known: ReducedInvoice[]): Promise<boolean> {
  const invoices = invoicesFor(subscription, known);
  const [debt] = unpaidInvoices(invoices);
  // A debt may hide behind the latest invoice, and an older one may have been cleared by a renewal.
  if (!debt) return (await account(subscription.payerId))?.hasPastDueInvoice ?? false;
  if (debt.id !== subscription.latestInvoiceId || debt.manual) return true;

  const [unpaid, lastPaid] = [debt, invoices.findLast(isPaidCycle)].map((it) => known.find(({ id }) => id === it?.id));
  return debt.purpose === 'cycle' && !!unpaid && mayOverlapPaidPeriod(subscription, unpaid, lastPaid);
}

/** Adds the facts that take further reads, to each invoice that no later paid period has cleared. */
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
function withEarlierReading(
  { stored, subscription }: Reading,
  reduced: ReducedInvoice,
  { purpose, createdAt }: Invoice,
): ReducedInvoice {
  if (purpose !== 'cycle' || createdAt >= (subscription.terms.periodStartedAt ?? '')) return reduced;
  return { ...reduced, isChange: stored.find(({ id }) => id === reduced.id)?.isChange };
}

export async function withCauseOfFailure(
  reading: Omit<Reading, 'reader'> & { reader: Pick<Reader, 'dunningCampaign'> },
  reduced: ReducedInvoice,
): Promise<ReducedInvoice> {
  const { reader, subscription, account, stored } = reading;
  const { id, failed, lastReminderSent, dunningCampaignId, accountId } = reduced;
  if (!failed || failed.by === 'decline') return reduced;
  const { at } = failed;
  let by = stored.find((each) => each.id === id && each.failed?.at === at)?.failed?.by;

  if (!by && lastReminderSent) {
    const campaign = dunningCampaignId ? await reader.dunningCampaign(dunningCampaignId) : null;
    if (wasFailedByDunning(reduced, at, campaign, followsTrial(subscription, reduced))) by = 'dunning';
  }
  by ??= 'hand';
  // The next two checks are repeated on each fetch. An invoice may show as failed before its account shows as closed,
  // and 0.2.0 stored a Boleto that had run out as failed by hand.
  if (by === 'hand' && hadBoletoRunOut(reduced, at) && (await isBoleto(reading, reduced))) by = 'decline';
  if (by === 'hand' && wasFailedByClosing(reduced, at, await account(accountId))) by = 'account_closing';
  return { ...reduced, failed: { at, by } };
}

async function withPaymentMethod(
  reading: Reading,
  reduced: ReducedInvoice,
  { standing, purpose }: Invoice,
): Promise<ReducedInvoice> {
  if (standing !== 'unpaid' || purpose !== 'cycle') return reduced;
  return { ...reduced, isBoleto: await isBoleto(reading, reduced) };
}

async function isBoleto({ account }: Pick<Reading, 'account'>, invoice: ReducedInvoice): Promise<boolean> {
  if (invoice.manual) return false;
  return invoice.isBoleto ?? (await account(invoice.accountId))?.billingInfo?.paymentMethod?.object === 'boleto';
}
