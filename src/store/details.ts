import { and, desc, eq, gt, inArray } from 'drizzle-orm';
import { z } from 'zod';
import { detailsOf, type SubscriptionDetails } from '../billing/details.js';
import { unpaidInvoices } from '../billing/invoices.js';
import { earliest } from '../billing/time.js';
import type { AccountKey } from './accounts.js';
import type { Db } from './open.js';
import { invoices, timeline } from './schema.js';
import { maybeText, subscriptionSchema, time } from './shapes.js';
import { subscriptionsOf, type StoredSubscription } from './subscriptions.js';

export const detailsSchema = z.object({
  id: z.string(),
  fetchedAt: time.describe("The subscription's `checkedAt`, in real time and to the millisecond"),
  startsAt: time.nullable(),
  endsAt: time.nullable(),
  pausesAt: time.nullable(),
  resumesAt: time.nullable(),
  testPurchase: z.boolean().describe("Bought in an app store's sandbox, so it gives no access on this site"),
  unpaidInvoices: z
    .array(subscriptionSchema.shape.unpaid.unwrap().extend({ collecting: z.boolean() }))
    .describe('Every unpaid invoice, oldest first'),
  paidAfterEnd: z
    .object({ at: time, invoice: maybeText })
    .nullable()
    .describe('A payment that came after the subscription had ended, and has not been returned'),
});

const PAID = ['payment.succeeded', 'billing_record.paid'];
const RETURNED = ['payment.refunded', 'payment.voided', 'payment.chargeback'];
const LATEST_PAYMENTS = 100;

export async function readDetails(db: Db, key: AccountKey): Promise<SubscriptionDetails[]> {
  const stored = await subscriptionsOf(db, key);
  const [payers, late] = [await findOtherPayers(db, key, stored), await findLatePayments(db, key, stored)];
  return stored.map(({ id, snapshot }) => detailsOf(snapshot, payers, late.get(id)));
}

/** Maps the id of each unpaid invoice that went to another account to that account's code. */
async function findOtherPayers(
  db: Db,
  { provider, code }: AccountKey,
  stored: StoredSubscription[],
): Promise<Map<string, string>> {
  const ids = stored.flatMap(({ snapshot }) => unpaidInvoices(snapshot.invoices).map(({ id }) => id));
  if (ids.length === 0) return new Map();
  const rows = await db
    .select()
    .from(invoices)
    .where(and(eq(invoices.provider, provider), inArray(invoices.id, ids)));
  return new Map(rows.filter(({ account }) => account !== code).map(({ id, account }) => [id, account]));
}

/** An ended subscription's invoices are no longer read, so its payments are taken from the timeline. */
async function findLatePayments(
  db: Db,
  { provider, code }: AccountKey,
  stored: StoredSubscription[],
): Promise<Map<string, SubscriptionDetails['paidAfterEnd']>> {
  const firstEnd = earliest(...stored.map(({ subscription }) => subscription.endedAt));
  if (!firstEnd) return new Map();
  const ofAccount = and(eq(timeline.provider, provider), eq(timeline.account, code));
  const entries = await db
    .select()
    .from(timeline)
    .where(and(ofAccount, gt(timeline.at, new Date(firstEnd)), inArray(timeline.type, [...PAID, ...RETURNED])))
    .orderBy(desc(timeline.at), desc(timeline.position))
    .limit(LATEST_PAYMENTS);
  // The payment of an invoice that bills several subscriptions names none of them.
  const numbers = entries.flatMap(({ subscription, invoice }) => (subscription ? [] : (invoice ?? [])));
  const shared = await db
    .select()
    .from(invoices)
    .where(and(eq(invoices.provider, provider), inArray(invoices.number, numbers)));
  const billedBy = new Map<string | null, (string | null)[]>(
    shared.map(({ number, subscriptionShortIds }) => [number, subscriptionShortIds]),
  );

  return new Map(
    stored.map(({ id, shortId, subscription: { endedAt } }) => {
      const last = entries.find((each) => each.subscription === id || billedBy.get(each.invoice)?.includes(shortId));
      const isLate = last && endedAt && PAID.includes(last.type) && last.at > new Date(endedAt);
      return [id, isLate ? { at: last.at.toISOString(), invoice: last.invoice } : null];
    }),
  );
}
