/**
 * The code of an account that pays for another. A snapshot passes through Temporal, so it never holds that code. A
 * commit copies the code from the invoice's row, and every copy is removed together with that row.
 */
import { and, eq, inArray, isNull, sql, type SQL } from 'drizzle-orm';
import { unpaidInvoices } from '../billing/invoices.js';
import type { AccountSnapshot, Provider, Subscription } from '../billing/model.js';
import type { Db, DbWithSealer } from './open.js';
import { events, invoices, subscriptions } from './schema.js';
import { findSubscriptions } from './subscriptions.js';

/** By subscription id, for each subscription whose oldest unpaid invoice went to another account. */
export async function findPayers(tx: Db, provider: Provider, found: AccountSnapshot[]): Promise<Map<string, string>> {
  const debts = found.flatMap(({ account, snapshot }) => {
    const [debt] = unpaidInvoices(snapshot.invoices);
    return debt ? { account, subscription: snapshot.id, invoice: debt.id } : [];
  });
  if (debts.length === 0) return new Map();
  const ids = debts.map(({ invoice }) => invoice);
  const rows = await tx
    .select({ id: invoices.id, account: invoices.account })
    .from(invoices)
    .where(and(eq(invoices.provider, provider), inArray(invoices.id, ids)));
  const invoiced = new Map(rows.map(({ id, account }) => [id, account]));
  return new Map(
    debts.flatMap(({ account, subscription, invoice }) => {
      const payer = invoiced.get(invoice) ?? account;
      return payer === account ? [] : [[subscription, payer] as const];
    }),
  );
}

/** Deletes invoices, and removes their account's code from the subscriptions and events of the accounts they billed. */
export async function deleteInvoices(store: DbWithSealer, provider: Provider, where: SQL | undefined): Promise<void> {
  const { db: tx } = store;
  const deleted = await tx.delete(invoices).where(where).returning();
  const shortIds = new Set(deleted.flatMap(({ subscriptionShortIds }) => subscriptionShortIds));
  const billed = await findSubscriptions(tx, provider, 'shortId', [...shortIds]);
  const owners = new Map(billed.map(({ shortId, account }) => [shortId, account]));
  const forOthers = deleted.filter(({ account, subscriptionShortIds }) =>
    subscriptionShortIds.some((shortId) => owners.get(shortId) !== account),
  );
  if (forOthers.length === 0) return;

  const payers = new Map(forOthers.map(({ number, account }) => [number, account]));
  function withoutPayers(json: string): string {
    return JSON.stringify(JSON.parse(json), (key, value: unknown) => {
      const unpaid = key === 'unpaid' ? (value as Subscription['unpaid']) : null;
      return unpaid?.payer && unpaid.payer === payers.get(unpaid.invoice) ? { ...unpaid, payer: null } : value;
    });
  }

  for (const { id, subscription } of billed) {
    const stored = JSON.stringify(subscription);
    if (withoutPayers(stored) === stored) continue;
    await tx
      .update(subscriptions)
      .set({ subscription: JSON.parse(withoutPayers(stored)) as Subscription })
      .where(and(eq(subscriptions.provider, provider), eq(subscriptions.id, id)));
  }
  for (const code of new Set(owners.values()))
    await rewriteEvents(store, provider, eq(events.account, code), withoutPayers);
  // An erased account's events have no account, and are kept until they are delivered.
  await rewriteEvents(store, provider, sql`temporary`, withoutPayers);
}

/** Leaves forwarded notifications alone, since they hold no access document. */
async function rewriteEvents(
  { db: tx, sealer }: DbWithSealer,
  provider: Provider,
  where: SQL,
  rewrite: (body: string) => string,
): Promise<void> {
  const rows = await tx
    .select({ id: events.id, sealedBody: events.sealedBody })
    .from(events)
    .where(and(where, eq(events.provider, provider), isNull(events.notification)));
  for (const { id, sealedBody } of rows) {
    const body = sealer.open(sealedBody);
    const rewritten = rewrite(body);
    if (rewritten === body) continue;
    await tx
      .update(events)
      .set({ sealedBody: sealer.seal(rewritten) })
      .where(eq(events.id, id));
  }
}
