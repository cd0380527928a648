/** The documented views. Columns may be added at the end, and none is ever changed or removed. */
import { desc, sql, type SQL } from 'drizzle-orm';
import type { z } from 'zod';
import type { AccessDocument } from '../billing/model.js';
import type { Db } from './open.js';
import { onPage, toPage, type Page, type Paging } from './rows.js';
import { accounts, billhook, subscriptions } from './schema.js';
import { accessDocumentSchema } from './shapes.js';

/** Each account as of its last commit, which matches its last event. */
const ACCOUNT = {
  provider: accounts.provider,
  account: sql<string>`code`.as('account'),
  access: sql<boolean>`entitlement <> ''`.as('access'),
  plans: sql<string[]>`array(select json_array_elements_text(nullif(entitlement, '')::json -> 0))`.as('plans'),
  seats: accounts.seats,
  features: sql<AccessDocument['features']>`features::jsonb`.as('features'),
  sequence: accounts.sequence,
  customFeatures: sql<AccessDocument['customFeatures']>`custom_features::jsonb`.as('custom_features'),
};

export const accountAccess = billhook.view('account_access').as((query) => query.select(ACCOUNT).from(accounts));

const field = (path: string, type: string): SQL => sql.raw(`(subscription #>> '{${path}}')::${type}`);

export const accountSubscriptions = billhook.view('account_subscriptions').as((query) =>
  query
    .select({
      provider: subscriptions.provider,
      account: subscriptions.account,
      id: subscriptions.id,
      status: subscriptions.status,
      access: field('access', 'boolean').as('access'),
      plan: subscriptions.plan,
      quantity: field('quantity', 'numeric').as('quantity'),
      addOns: field('addOns', 'jsonb').as('add_ons'),
      trialEndsAt: field('trialEndsAt', 'timestamptz').as('trial_ends_at'),
      periodEndsAt: field('periodEndsAt', 'timestamptz').as('period_ends_at'),
      accessEndsAt: field('accessEndsAt', 'timestamptz').as('access_ends_at'),
      canceledAt: field('canceledAt', 'timestamptz').as('canceled_at'),
      endedAt: field('endedAt', 'timestamptz').as('ended_at'),
      endCause: field('endCause', 'text').as('end_cause'),
      unpaidInvoice: field('unpaid,invoice', 'text').as('unpaid_invoice'),
      unpaidAmount: field('unpaid,amount', 'numeric').as('unpaid_amount'),
      unpaidCurrency: field('unpaid,currency', 'text').as('unpaid_currency'),
      checkedAt: field('checkedAt', 'timestamptz').as('checked_at'),
      unpaidPayer: field('unpaid,payer', 'text').as('unpaid_payer'),
      appStore: field('appStore', 'text').as('app_store'),
    })
    .from(subscriptions),
);

export const listedAccountSchema = accessDocumentSchema.pick({
  provider: true,
  account: true,
  access: true,
  plans: true,
  seats: true,
  features: true,
  sequence: true,
  customFeatures: true,
});

export async function listAccounts(db: Db, paging: Paging): Promise<Page<z.infer<typeof listedAccountSchema>>> {
  const rows = await db
    .select({ position: accounts.position, account: ACCOUNT })
    .from(accounts)
    .where(onPage(accounts.position, paging))
    .orderBy(desc(accounts.position));
  return toPage(rows, paging.limit, ({ account }) => account);
}
