import type recurly from 'recurly';
import { toFailure } from '../../failure.js';
import { currentInvoices, isPaidCycle, unpaidInvoices } from '../../billing/invoices.js';
import { evaluate } from '../../billing/evaluate.js';
import type { Policy, AccountSnapshot } from '../../billing/model.js';
import { readInstallation } from '../../store/installation.js';
import { knownInvoiceIds, saveInvoices } from '../../store/invoices.js';
import type { Db } from '../../store/open.js';
import { findSubscription } from '../../store/subscriptions.js';
import type { Read } from './api/batches.js';
import type { Reader } from './api/reader.js';
import { reduceInvoice, reduceSubscription, type ReducedInvoice, type ReducedSubscription } from './reduce.js';

/** Completes a subscription with its invoices, since Recurly keeps "past due" on those alone. */
export async function buildSnapshot(
  db: Db,
  reader: Reader,
  { value, at }: Read<recurly.Subscription>,
): Promise<AccountSnapshot> {
  const subscription = reduceSubscription(value);
  const { id, shortId, account, terms, updatedAt } = subscription;
  const heard = await readInvoices(db, reader, subscription);
  await rememberInvoices(db, heard);
  const invoices = currentInvoices(heard.map(({ invoice }) => invoice));
  const cycle = invoices.findLast(({ purpose }) => purpose === 'cycle')?.id ?? null;
  const fetchedAt = new Date(at).toISOString();
  return {
    account,
    snapshot: { provider: 'recurly', id, shortId, terms, invoices, cycle, basis: 'fetched', updatedAt, fetchedAt },
  };
}

/** Each step is batched but the last, and each is taken only where those before it leave doubt. */
async function readInvoices(db: Db, reader: Reader, subscription: ReducedSubscription): Promise<ReducedInvoice[]> {
  const { shortId, payerId, latestInvoiceId, terms } = subscription;
  if (terms.state === 'future' || terms.state === 'expired') return [];

  const charges = (raw: (recurly.Invoice | null)[]): ReducedInvoice[] =>
    raw.flatMap((each) => (each ? [reduceInvoice(each)] : [])).filter(({ isCredit }) => !isCredit);

  // Nearly always the end of it: a paid renewal clears all that came before.
  const [latest] = charges([await reader.invoice({ id: latestInvoiceId })]);
  if (latest && isPaidCycle(latest.invoice)) return [latest];

  const others = (await knownInvoiceIds(db, 'recurly', shortId)).filter((id) => id !== latestInvoiceId);
  const known = charges(await Promise.all(others.map((id) => reader.invoice({ id }))));
  const heard = latest ? [...known, latest] : known;

  // An older debt may have been cleared by a renewal never heard of, and one never heard of may hide behind the latest.
  const unpaid = unpaidInvoices(heard.map(({ invoice }) => invoice));
  const inDoubt =
    unpaid.length > 0
      ? unpaid.some(({ id }) => id !== latestInvoiceId)
      : (await reader.account(payerId))?.hasPastDueInvoice;
  return inDoubt ? charges(await reader.invoicesOf(shortId)) : heard;
}

export function rememberInvoices(db: Db, heard: ReducedInvoice[]): Promise<void> {
  return saveInvoices(
    db,
    heard.map(({ invoice: { id, number, createdAt }, account, subscriptionShortIds }) => ({
      provider: 'recurly',
      id,
      number,
      account,
      subscriptionShortIds,
      createdAt: new Date(createdAt),
    })),
  );
}

export async function buildAccountSnapshots(db: Db, reader: Reader, code: string): Promise<AccountSnapshot[]> {
  return Promise.all((await reader.subscriptionsOf(code)).map((read) => buildSnapshot(db, reader, read)));
}

/**
 * The account's other subscriptions that give access, where an answer without them could be a wrong "no": before this
 * one stops giving access, as the webhook of its replacement may be late, and when the import has yet to reach them.
 * They must be committed together.
 */
export async function findReplacements(
  { db, policy }: { db: Db; policy: Policy },
  reader: Reader,
  { account, snapshot }: AccountSnapshot,
): Promise<AccountSnapshot[]> {
  const { access, status } = evaluate(snapshot, policy);
  // Read only now, since a sibling's commit may have changed it during the fetch.
  const stored = await findSubscription(db, snapshot);
  const stops = !access && (stored?.subscription.access ?? status !== 'future');
  if (!stops && (stored || (await readInstallation(db)).importedAt)) return [];

  const others = (await reader.subscriptionsOf(account)).filter(({ value }) => value.uuid !== snapshot.id);
  const snapshots = await Promise.all(others.map((read) => buildSnapshot(db, reader, read).catch(ifUnreadable)));
  return snapshots.flat().filter((other) => other.account === account && evaluate(other.snapshot, policy).access);
}

/** A subscription that cannot be read is reported by its own workflow, and must not hold up this one. */
function ifUnreadable(error: unknown): [] {
  if (toFailure(error).permanent) return [];
  throw error;
}
