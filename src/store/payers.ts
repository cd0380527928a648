/**
 * The code of an account that pays for another. A snapshot passes through Temporal, so it never holds that code. A
 * commit copies the code from the invoice's row, and every copy is removed together with that row.
 */
import { and, eq, inArray, isNull, ne, sql, type SQL } from 'drizzle-orm';
import { unpaidInvoices } from '../billing/invoices.js';
import type { AccountSnapshot, Provider, Subscription } from '../billing/model.js';
import type { Db, DbWithSealer } from './open.js';
import { isAmong } from './rows.js';
import { events, invoices, subscriptions } from './schema.js';
import { findSubscriptions } from './subscriptions.js';

/** The invoice bills a subscription that belongs to another account, or that the store no longer has. */
const BILLS_ANOTHER = sql`exists (
  select from unnest(${invoices.subscriptionShortIds}) billed (short_id)
  where not exists (
    select from ${subscriptions}
    where ${subscriptions.shortId} = billed.short_id and ${subscriptions.account} = ${invoices.account}
  )
)`;

/** Maps a subscription's id to its payer's code, if its oldest unpaid invoice went to another account. */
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

/** Whether any of these invoices bills a subscription that has not ended. */
export async function billsLiveSubscription(tx: Db, where: SQL | undefined): Promise<boolean> {
  const billed = tx
    .select({ shortId: sql`unnest(${invoices.subscriptionShortIds})` })
    .from(invoices)
    .where(where);
  const isLive = ne(subscriptions.status, 'expired');
  return (await tx.$count(subscriptions, and(isLive, isAmong(subscriptions.shortId, billed.getSQL())))) > 0;
}

/**
 * Deletes invoices, and removes each payer's code from the subscriptions and events of the accounts that it paid for.
 * Call this before deleting those subscriptions, which tie an invoice to the accounts.
 */
export async function deleteInvoices(store: DbWithSealer, provider: Provider, where: SQL | undefined): Promise<void> {
  const { db: tx } = store;
  const forOthers = await tx.select().from(invoices).where(and(where, BILLS_ANOTHER));
  await tx.delete(invoices).where(where);
  if (forOthers.length === 0) return;

  const shortIds = new Set(forOthers.flatMap(({ subscriptionShortIds }) => subscriptionShortIds));
  const billed = await findSubscriptions(tx, provider, 'shortId', [...shortIds]);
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
  for (const code of new Set(billed.map(({ account }) => account)))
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
