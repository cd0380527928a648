import {
  and,
  asc,
  eq,
  getTableColumns,
  gt,
  inArray,
  isNotNull,
  lte,
  max,
  sql,
  type GetColumnData,
  type SQL,
} from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { accessDocument } from '../billing/access.js';
import type { AccessDocument, Provider } from '../billing/model.js';
import { billingTime, type Clock } from '../billing/time.js';
import { catalogOf } from './features.js';
import type { Db, DbWithSealer } from './open.js';
import { ago, excluded, only, storeClock, unnested } from './rows.js';
import { accounts, erasures, features, HAS_DENIAL_WITHHELD, installation, subscriptions } from './schema.js';

export interface AccountKey {
  provider: Provider;
  code: string;
}

/** `now` is billing time, and `lockedAt` real time. */
export type LockedAccount = typeof accounts.$inferSelect & { now: number; lockedAt: number };

/** Creates any missing accounts, and locks the rows until the transaction ends. The time is read under the lock. */
export async function lockAccounts(
  tx: Db,
  provider: Provider,
  codes: string[],
  clock: Clock | undefined,
): Promise<LockedAccount[]> {
  if (codes.length === 0) return [];
  // Rows are locked in sorted order, so that two transactions cannot deadlock.
  const rows = [...new Set(codes)].sort().map((code) => ({ provider, code }));
  const locked = await tx
    .insert(accounts)
    .values(unnested(accounts, rows))
    .onConflictDoUpdate({ target: [accounts.provider, accounts.code], set: { sequence: sql`${accounts.sequence}` } })
    .returning({ ...getTableColumns(accounts), lockedAt: storeClock });
  return locked.map((account) => ({ ...account, now: billingTime(account.lockedAt, clock) }));
}

export async function deleteAccounts(tx: Db, provider: Provider, gone: { code: string }[]): Promise<void> {
  const codes = gone.map(({ code }) => code);
  if (codes.length > 0)
    await tx.delete(accounts).where(and(eq(accounts.provider, provider), inArray(accounts.code, codes)));
}

export async function saveAccounts(tx: Db, rows: (typeof accounts.$inferInsert)[]): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const given = Object.entries(getTableColumns(accounts)).filter(([name]) => name in first);
  await tx
    .insert(accounts)
    .values(unnested(accounts, rows))
    .onConflictDoUpdate({ target: [accounts.provider, accounts.code], set: excluded(Object.fromEntries(given)) });
}

/**
 * An account's sequence never falls, since applications compare it. So an account that is unknown because it was
 * erased, or because a restore lost it, has a sequence above any that it had before.
 */
const SEQUENCE_IF_UNKNOWN = sql`greatest(
  0,
  (select ${erasures.sequence} from ${erasures}
    where ${erasures.provider} = ${sql.placeholder('provider')} and ${erasures.digest} = ${sql.placeholder('digest')}),
  (select floor(extract(epoch from ${installation.restoredAt}) * 1000)::bigint from ${installation})
)`;

/** The read has a row for each subscription, and a grant can list thousands of them, so it must not be in every row. */
function inFirstRow<Column extends PgColumn>(column: Column): SQL<GetColumnData<Column> | null> {
  return sql`case when row_number() over (order by ${subscriptions.position}) = 1 then ${column} end`;
}

/** The read behind every access answer: one statement, built once. */
export function prepareAccountRead(
  { db, sealer }: DbWithSealer,
  clock?: Clock,
): (key: AccountKey) => Promise<AccessDocument> {
  const query = db
    .select({
      version: features.version,
      known: accounts.code,
      override: inFirstRow(accounts.override),
      customFeatures: inFirstRow(accounts.customFeatures),
      sequence: sql`coalesce(${accounts.sequence}, ${SEQUENCE_IF_UNKNOWN})`.mapWith(Number),
      subscription: subscriptions.subscription,
    })
    .from(features)
    .leftJoin(
      accounts,
      and(eq(accounts.provider, sql.placeholder('provider')), eq(accounts.code, sql.placeholder('code'))),
    )
    .leftJoin(
      subscriptions,
      and(eq(subscriptions.provider, accounts.provider), eq(subscriptions.account, accounts.code)),
    )
    .where(eq(features.only, true))
    .orderBy(asc(subscriptions.position))
    .prepare('read_account');
  return async ({ provider, code }) => {
    const rows = await query.execute({ provider, code, digest: sealer.digest(code) });
    const { version, known, override, customFeatures, sequence } = only(rows);
    const state = {
      override,
      customFeatures: customFeatures ?? [],
      sequence,
      subscriptions: rows.flatMap((row) => row.subscription ?? []),
    };
    const now = billingTime(Date.now(), clock);
    return { ...accessDocument(provider, code, state, await catalogOf(db, version), now), known: known !== null };
  };
}

export function accountsAfter(db: Db, position: number): Promise<(AccountKey & { position: number })[]> {
  return db
    .select({ provider: accounts.provider, code: accounts.code, position: accounts.position })
    .from(accounts)
    .where(gt(accounts.position, position))
    .orderBy(asc(accounts.position))
    .limit(200);
}

/** The accounts with an override or a custom feature that has ended, or that ends within `ms` from now. */
export function accountsWithEndWithin(db: Db, ms: number): Promise<AccountKey[]> {
  return db
    .select({ provider: accounts.provider, code: accounts.code })
    .from(accounts)
    .where(and(isNotNull(accounts.nextEndAt), lte(accounts.nextEndAt, ago(-ms))));
}

export function accountsWithDenialWithheld(db: Db, provider: Provider): Promise<AccountKey[]> {
  return db
    .select({ provider: accounts.provider, code: accounts.code })
    .from(accounts)
    .where(and(eq(accounts.provider, provider), HAS_DENIAL_WITHHELD))
    .orderBy(asc(accounts.position))
    .limit(200);
}

export async function lastAccountPosition(db: Db): Promise<number> {
  return only(await db.select({ position: max(accounts.position) }).from(accounts)).position ?? 0;
}
