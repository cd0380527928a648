import { and, arrayContains, desc, eq } from 'drizzle-orm';
import { betweenErasures, findErased } from './erased.js';
import type { Db, DbWithSealer } from './open.js';
import { invoices } from './schema.js';
import type { Provider } from '../billing/model.js';
import { inChunks } from './rows.js';
import { findSubscriptions } from './subscriptions.js';
import { append, type NewEntry } from './timeline.js';

type KnownInvoice = Omit<typeof invoices.$inferInsert, 'provider'> & {
  /** The live subscription that the invoice was read for, which may not be in the store yet. */
  subscription?: string;
};

/**
 * Saves invoices, and timeline entries for their payments. The provider still has an erased account's invoices, so they
 * are left out here. An invoice that bills a live subscription is saved anyway, because a parent account that only pays
 * has no record of its own to show that it is back.
 */
export async function saveInvoices(
  store: DbWithSealer,
  provider: Provider,
  known: KnownInvoice[],
  payments: NewEntry[] = [],
): Promise<void> {
  if (known.length + payments.length === 0) return;
  await betweenErasures(store.db, async (tx) => {
    const rowsToSave = [...known, ...payments];
    const erased = await findErased({ ...store, db: tx }, provider, {
      codes: rowsToSave.flatMap(({ account }) => account ?? []),
      subscriptions: rowsToSave.flatMap(({ subscription }) => subscription ?? []),
    });
    const doubted = known.filter(({ account, createdAt }) => erased.erasureOf({ account, at: createdAt }));
    const shortIds = doubted.flatMap(({ subscriptionShortIds }) => subscriptionShortIds);
    const billed = shortIds.length > 0 ? await findSubscriptions(tx, provider, 'shortId', shortIds) : [];
    const isLive = (id: string): boolean =>
      billed.some(({ shortId, status }) => shortId === id && status !== 'expired');
    // Since the invoice was read, its subscription may have ended and its payer may have been erased.
    const hasEnded = (subscription: string): boolean =>
      erased.hasSubscription(subscription) ||
      billed.some(({ id, status }) => id === subscription && status === 'expired');
    const billsLive = ({ subscription, subscriptionShortIds }: KnownInvoice): boolean =>
      subscription ? !hasEnded(subscription) : subscriptionShortIds.some(isLive);
    const kept = known.filter((each) => !doubted.includes(each) || billsLive(each));

    // Rows are inserted in sorted order, so that two batches cannot deadlock.
    const rows = kept.map((each) => ({ ...each, provider })).sort((a, b) => a.id.localeCompare(b.id));
    await inChunks(rows, (chunk) => tx.insert(invoices).values(chunk).onConflictDoNothing());
    await append(
      tx,
      payments.filter((entry) => !erased.erasureOf(entry)),
    );
  });
}

/** The ids of a subscription's latest invoices, as far as billhook has heard. */
export async function knownInvoiceIds(db: Db, provider: Provider, subscriptionShortId: string): Promise<string[]> {
  const rows = await db
    .select({ id: invoices.id })
    .from(invoices)
    .where(and(eq(invoices.provider, provider), arrayContains(invoices.subscriptionShortIds, [subscriptionShortId])))
    .orderBy(desc(invoices.createdAt))
    .limit(12);
  return rows.map(({ id }) => id);
}
