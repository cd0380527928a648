import { and, asc, eq, getTableColumns, gt, isNotNull, lte, sql } from 'drizzle-orm';
import { accessDocument } from '../billing/access.js';
import type { AccessDocument, Provider } from '../billing/model.js';
import { billingTime, type Clock } from '../billing/time.js';
import { Failure } from '../failure.js';
import { catalogOf } from './features.js';
import type { Db } from './open.js';
import { excluded, only, storeClock } from './rows.js';
import { accounts, features, subscriptions } from './schema.js';

export interface AccountKey {
  provider: Provider;
  code: string;
}

/** `now` is billing time, and `lockedAt` real time. */
export type LockedAccount = typeof accounts.$inferSelect & { now: number; lockedAt: number };

/** Creates the accounts if need be, and holds their rows until the transaction ends. The time is read once each is held. */
export async function lockAccounts(
  tx: Db,
  provider: Provider,
  codes: string[],
  clock: Clock | undefined,
): Promise<LockedAccount[]> {
  if (codes.length === 0) return [];
  // In one order, so that two transactions never wait for each other.
  const rows = [...new Set(codes)].sort().map((code) => ({ provider, code }));
  const locked = await tx
    .insert(accounts)
    .values(rows)
    .onConflictDoUpdate({ target: [accounts.provider, accounts.code], set: { sequence: sql`${accounts.sequence}` } })
    .returning({ ...getTableColumns(accounts), lockedAt: storeClock });
  return locked.map((account) => ({ ...account, now: billingTime(account.lockedAt, clock) }));
}

/** For work on accounts that were listed a moment ago: to lock one that has been erased since would bring it back. */
export function assertNoneErased(locked: LockedAccount[]): void {
  if (locked.some(({ sequence }) => sequence === 0)) throw new Failure('erased', 'An account was erased meanwhile.');
}

export async function saveAccounts(tx: Db, rows: (typeof accounts.$inferInsert)[]): Promise<void> {
  const {
    provider,
    code,
    override,
    overrideUntil,
    sequence,
    entitlement,
    announced,
    seats,
    features,
    featuresVersion,
  } = accounts;
  const set = excluded({ override, overrideUntil, sequence, entitlement, announced, seats, features, featuresVersion });
  await tx
    .insert(accounts)
    .values(rows)
    .onConflictDoUpdate({ target: [provider, code], set });
}

/** The read behind every access answer: one statement, built once. */
export function prepareAccountRead(db: Db, clock?: Clock): (key: AccountKey) => Promise<AccessDocument> {
  const { override, sequence } = accounts;
  const query = db
    .select({ version: features.version, override, sequence, subscription: subscriptions.subscription })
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
    const rows = await query.execute({ provider, code });
    const { version, override, sequence } = only(rows);
    const state =
      sequence === null
        ? undefined
        : { override, sequence, subscriptions: rows.flatMap((row) => row.subscription ?? []) };
    return accessDocument(provider, code, state, await catalogOf(db, version), billingTime(Date.now(), clock));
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

export function accountsWithLapsedOverride(db: Db): Promise<AccountKey[]> {
  return db
    .select({ provider: accounts.provider, code: accounts.code })
    .from(accounts)
    .where(and(isNotNull(accounts.overrideUntil), lte(accounts.overrideUntil, sql`now()`)));
}
