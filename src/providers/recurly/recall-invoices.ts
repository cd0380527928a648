/** Reads a subscription's invoices from the store. A sweep asks for a whole page at once, so the queries are batched. */
import DataLoader from 'dataloader';
import { and, arrayOverlaps, eq } from 'drizzle-orm';
import type { Invoice } from '../../billing/model.js';
import type { Db } from '../../store/open.js';
import { invoices } from '../../store/schema.js';
import { findSubscriptions } from '../../store/subscriptions.js';
import { PAGE } from './api/batches.js';
import type { ReducedSubscription } from './reduce.js';

interface Question {
  id: string;
  shortId: string;
  afterDrift: boolean;
}

interface Recalled {
  /** The invoices of the stored snapshot. */
  stored: Invoice[];
  /**
   * Every invoice that billhook has heard of, if the stored snapshot is missing or in doubt. Any of these invoices
   * could be an unpaid manual one, from before the subscription was collected automatically.
   */
  uncheckedIds: string[];
}

const loaders = new WeakMap<Db, DataLoader<Question, Recalled>>();

export function recallInvoices(db: Db, { id, shortId }: ReducedSubscription, afterDrift: boolean): Promise<Recalled> {
  const loader =
    loaders.get(db) ?? new DataLoader((asked) => recallAll(db, asked), { cache: false, maxBatchSize: PAGE });
  loaders.set(db, loader);
  return loader.load({ id, shortId, afterDrift });
}

async function recallAll(db: Db, asked: readonly Question[]): Promise<Recalled[]> {
  const rows = await findSubscriptions(
    db,
    'recurly',
    'id',
    asked.map(({ id }) => id),
  );
  const stored = new Map(rows.map(({ id, snapshot }) => [id, snapshot.invoices]));
  const unchecked = asked.filter(({ id, afterDrift }) => afterDrift || !stored.has(id)).map(({ shortId }) => shortId);
  const known =
    unchecked.length === 0
      ? []
      : await db
          .select({ id: invoices.id, shortIds: invoices.subscriptionShortIds })
          .from(invoices)
          .where(and(eq(invoices.provider, 'recurly'), arrayOverlaps(invoices.subscriptionShortIds, unchecked)));
  return asked.map(({ id, shortId }) => ({
    stored: stored.get(id) ?? [],
    uncheckedIds: unchecked.includes(shortId)
      ? known.filter(({ shortIds }) => shortIds.includes(shortId)).map((invoice) => invoice.id)
      : [],
  }));
}
