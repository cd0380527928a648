import type recurly from 'recurly';
import { toFailure } from '../../failure.js';
import { evaluate } from '../../billing/evaluate.js';
import type { Policy, AccountSnapshot } from '../../billing/model.js';
import { readInstallation } from '../../store/installation.js';
import { saveInvoices } from '../../store/invoices.js';
import type { Db } from '../../store/open.js';
import { findSubscription } from '../../store/subscriptions.js';
import type { Read } from './api/batches.js';
import type { Reader } from './api/reader.js';
import { readInvoices } from './read-invoices.js';
import type { ReducedInvoice } from './reduce-invoice.js';
import { reduceSubscription } from './reduce.js';
import { invoicesFor } from './subscription-invoices.js';

/** Completes a subscription with its invoices, since Recurly keeps "past due" on those alone. */
export async function buildSnapshot(
  db: Db,
  reader: Reader,
  { value, at }: Read<recurly.Subscription>,
): Promise<AccountSnapshot> {
  const subscription = reduceSubscription(value);
  const { id, shortId, account, terms, updatedAt } = subscription;
  const read = await readInvoices(db, reader, subscription);
  await rememberInvoices(db, read);
  const invoices = invoicesFor(subscription, read);
  const cycle = invoices.findLast(({ purpose }) => purpose === 'cycle')?.id ?? null;
  const fetchedAt = new Date(at).toISOString();
  return {
    account,
    snapshot: { provider: 'recurly', id, shortId, terms, invoices, cycle, basis: 'fetched', updatedAt, fetchedAt },
  };
}

export function rememberInvoices(db: Db, invoices: ReducedInvoice[]): Promise<void> {
  return saveInvoices(
    db,
    invoices.map(({ id, number, createdAt, account, subscriptionShortIds }) => ({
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
