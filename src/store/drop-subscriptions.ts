import { and, arrayOverlaps, eq, inArray } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import { changeAccounts, type StoreDeps } from './account-transaction.js';
import { deleteInvoices } from './payers.js';
import { invoices, subscriptions } from './schema.js';
import type { StoredSubscription } from './subscriptions.js';
import { stateSummary } from './timeline-entries.js';
import { append } from './timeline.js';

/** Deletes subscriptions that the provider no longer has, with their invoices. */
export async function dropSubscriptions(
  deps: StoreDeps,
  provider: Provider,
  gone: StoredSubscription[],
): Promise<void> {
  if (gone.length === 0) return;
  const [codes, ids] = [gone.map(({ account }) => account), gone.map(({ id }) => id)];
  const shortIds = gone.map(({ shortId, id }) => shortId ?? id);
  await changeAccounts(deps, provider, codes, async (tx) => {
    const billing = and(eq(invoices.provider, provider), arrayOverlaps(invoices.subscriptionShortIds, shortIds));
    await deleteInvoices({ ...deps, db: tx }, provider, billing);
    const dropped = await tx
      .delete(subscriptions)
      .where(and(eq(subscriptions.provider, provider), inArray(subscriptions.id, ids)))
      .returning();
    const entries = dropped.map(({ id, account, subscription }) => ({
      provider,
      account,
      subscription: id,
      type: 'subscription.dropped',
      summary: 'Dropped, since the provider no longer has it',
      cause: 'import',
      before: stateSummary(subscription),
    }));
    await append(tx, entries);
    // Announce even if the subscription gave no access, since an endpoint may be following its debt or its pause.
    const live = dropped.filter(({ status }) => status !== 'expired');
    return { changes: new Map(live.map(({ account }) => [account, { announce: 'if_denied' as const }])) };
  });
}
