import { setImmediate as nextTurn } from 'node:timers/promises';
import { asc, count, inArray, lt, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { paidIn } from '../billing/access.js';
import {
  createCatalog,
  type AccountGroup,
  type AppliedFeatures,
  type Catalog,
  type CustomValue,
  type FeaturesFile,
} from '../billing/features.js';
import { holdingsOf, type Grant } from '../billing/holdings.js';
import type { Provider, Status } from '../billing/model.js';
import type { Db } from './open.js';
import { only, storeClock } from './rows.js';
import { accounts, features, HAS_CUSTOM_FEATURES, HAS_OVERRIDE, subscriptions } from './schema.js';
import { time } from './shapes.js';

export async function readFeaturesFile(db: Db): Promise<AppliedFeatures> {
  return only(await db.select({ file: features.file, version: features.version }).from(features));
}

/** The version comes from the clock, so that a restored store never reuses a version for a different file. */
export async function saveFeaturesFile(db: Db, file: FeaturesFile): Promise<void> {
  await db
    .update(features)
    .set({ file, version: sql`greatest(${features.version} + 1, ${storeClock}::bigint)` })
    .where(sql`${features.file}::text <> ${JSON.stringify(file)}`);
}

/** Puts back a file that a restore has lost, unless a newer one has been applied since. */
export async function restoreFeaturesFile(db: Db, kept: AppliedFeatures): Promise<void> {
  await db.update(features).set(kept).where(lt(features.version, kept.version));
}

/** The catalog that was last read. A version always means the same file, so this cache needs no expiry. */
let latest: Catalog | undefined;

/** For a caller that has read the version already. The file is read again only if the version has changed. */
export async function catalogOf(db: Db, version: number): Promise<Catalog> {
  if (latest?.version === version) return latest;
  const stored = await readFeaturesFile(db);
  return (latest = createCatalog(stored.file, stored.version));
}

export async function currentCatalog(db: Db): Promise<Catalog> {
  return catalogOf(db, only(await db.select({ version: features.version }).from(features)).version);
}

/** Accounts whose last commit used an earlier file. Any commit takes an account off this list. */
export function accountsBehindFeatures(db: Db, limit: number): Promise<{ provider: Provider; code: string }[]> {
  return db
    .select({ provider: accounts.provider, code: accounts.code })
    .from(accounts)
    .where(lt(accounts.featuresVersion, sql`(select version from ${features})`))
    .orderBy(asc(accounts.featuresVersion), asc(accounts.position))
    .limit(limit);
}

const hasNotLapsed = (json: SQL): SQL => sql`coalesce((${json} ->> 'until')::timestamptz > now(), true)`;
const IS_IN_FORCE = sql`${HAS_OVERRIDE} and ${hasNotLapsed(sql`override`)}`;

/** The entitlement has the subscriptions that a grant gives back, so only a block and a grant of a plan are needed. */
const BLOCK_OR_PLAN = sql<Grant | null>`case when ${IS_IN_FORCE} and override -> 'gives' is null
  then override::jsonb - '{until,actor,reason}'::text[] end`;

const CUSTOM_VALUES = sql<CustomValue[] | null>`case when ${HAS_CUSTOM_FEATURES} and entitlement <> '' then (
  select jsonb_agg(feature - '{until,actor,reason}'::text[]) from jsonb_array_elements(custom_features::jsonb) feature
  where ${hasNotLapsed(sql`feature`)}
) end`;

const GROUPS_A_TURN = 50;

/**
 * Counts accounts, grouped by their holdings. The transaction lifts the API's time limit on reads. The groups come a
 * few in each turn of the event loop, so that the caller's work on them does not hold up access reads.
 */
export async function* countHoldings(db: Db): AsyncGenerator<AccountGroup> {
  const groups = await db.transaction((tx) =>
    tx
      .select({ entitlement: accounts.entitlement, override: BLOCK_OR_PLAN, custom: CUSTOM_VALUES, accounts: count() })
      .from(accounts)
      .groupBy(sql`1, 2, 3`),
  );
  for (const [index, group] of groups.entries()) {
    if (index % GROUPS_A_TURN === 0) await nextTurn();
    const holdings = holdingsOf(paidIn(group.entitlement), group.override);
    yield { accounts: group.accounts, holdings, custom: group.custom ?? [] };
  }
}

/** `past_due` counts even after the grace period, since such a subscription has access again as soon as it is paid. */
const HOLDING: Status[] = ['trialing', 'active', 'past_due', 'canceled'];

/** The plans that accounts hold and the file lacks. The query skips through the index, reading a few rows per plan. */
export async function unlistedPlans(db: Db, catalog: Catalog): Promise<string[]> {
  const first = (where: SQL): SQL =>
    sql`select plan, provider, status from ${subscriptions} where ${where} order by plan, provider, status limit 1`;
  const held = await db
    .selectDistinct({ plan: sql<string>`plan` })
    .from(
      sql`(with recursive kinds as (
        (${first(sql`plan is not null`)})
        union all
        select next.* from kinds, lateral (${first(sql`(plan, provider, status) > (kinds.plan, kinds.provider, kinds.status)`)}) next
      ) select * from kinds) kinds`,
    )
    .where(inArray(sql`status`, HOLDING));
  const granted = await db
    .selectDistinct({ plan: sql<string>`jsonb_path_query(override::jsonb, 'strict $.**.plan ? (@ != null)') #>> '{}'` })
    .from(accounts)
    .where(IS_IN_FORCE);

  const plans = new Set([...held, ...granted].map(({ plan }) => plan));
  return [...plans].filter((plan) => !catalog.lists(plan)).sort();
}

export const featuresStatusSchema = z.object({
  appliedAt: time.nullable(),
  announcing: z.boolean().describe('Whether some accounts have yet to get their access.changed for it'),
  unlistedPlans: z.array(z.string()).describe('Plans that accounts hold and the features file leaves out'),
});

export async function readFeaturesStatus(db: Db): Promise<z.infer<typeof featuresStatusSchema>> {
  const catalog = await currentCatalog(db);
  return {
    appliedAt: catalog.version > 0 ? new Date(catalog.version).toISOString() : null,
    announcing: (await accountsBehindFeatures(db, 1)).length > 0,
    unlistedPlans: catalog.isEmpty ? [] : await unlistedPlans(db, catalog),
  };
}
