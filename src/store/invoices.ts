import { and, arrayContains, desc, eq } from 'drizzle-orm';
import type { Db } from './open.js';
import { invoices } from './schema.js';
import type { Provider } from '../billing/model.js';
import { inChunks } from './rows.js';

export type KnownInvoice = typeof invoices.$inferInsert;

export function saveInvoices(db: Db, known: KnownInvoice[]): Promise<void> {
  // In one order, so that two batches never wait for each other.
  const ordered = known.toSorted((a, b) => a.id.localeCompare(b.id));
  return inChunks(ordered, (chunk) => db.insert(invoices).values(chunk).onConflictDoNothing());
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
