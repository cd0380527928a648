/** The accounts listing in a lean form. Each answer is worked out as an access read would work it out now. */
import { desc, sql } from 'drizzle-orm';
import { z } from 'zod';
import { accessDocument } from '../billing/access.js';
import { accessReasons, summarize, type AccessSummary } from '../billing/access-summary.js';
import { createCatalog, NO_FEATURES } from '../billing/features.js';
import type { Provider, Subscription } from '../billing/model.js';
import type { Db } from './open.js';
import { onPage, toPage, type Page, type Paging } from './rows.js';
import { accounts, subscriptions } from './schema.js';
import { accessDocumentSchema } from './shapes.js';

export const accessSummarySchema = accessDocumentSchema
  .pick({ account: true, access: true, plans: true, seats: true })
  .extend({
    reason: z.enum(accessReasons).describe('The main reason that the account has access, or has none'),
    hasGrant: z.boolean().describe('Whether a grant counts towards `plans` and `seats`'),
  });

const NO_CATALOG = createCatalog(NO_FEATURES);

/**
 * A page covers `limit` accounts of all providers, and leaves out those of the others. So no page takes long, even for
 * a provider that has few of the accounts.
 */
export async function listAccessSummaries(
  db: Db,
  provider: Provider,
  paging: Paging,
  now: number,
): Promise<Page<AccessSummary>> {
  const rows = await db
    .select({
      position: accounts.position,
      provider: accounts.provider,
      code: accounts.code,
      override: accounts.override,
      subscriptions: sql<Subscription[] | null>`(
        select json_agg(own.subscription order by own.position) from ${subscriptions} own
        where own.account = accounts.code and own.provider = accounts.provider and accounts.provider = ${provider})`,
    })
    .from(accounts)
    .where(onPage(accounts.position, paging))
    .orderBy(desc(accounts.position));
  const { data, next } = toPage(rows, paging.limit, (row) => row);
  const summaries = data
    .filter((row) => row.provider === provider)
    .map(({ code, override, subscriptions }) => {
      const state = { sequence: 0, override, subscriptions: subscriptions ?? [] };
      return summarize(accessDocument(provider, code, state, NO_CATALOG, now));
    });
  return { data: summaries, next };
}
