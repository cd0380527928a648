/** Keeps an erased account from being written again. Every transaction that writes an account's code uses this file. */
import { and, arrayOverlaps, eq, inArray, isNotNull, lt, or, sql } from 'drizzle-orm';
import { providers, type AccountSnapshot, type Provider, type SubscriptionRef } from '../billing/model.js';
import type { AccountKey } from './accounts.js';
import type { Db, DbWithSealer } from './open.js';
import { accounts, erasures } from './schema.js';

/** One lock for all accounts, because a row may name only a subscription whose account is not known yet. */
const LOCK = sql`hashtext('billhook erasures')`;

/** Runs a transaction that never overlaps an erasure. Either the erasure sees its rows, or it sees the erasure. */
export function betweenErasures<Result>(db: Db, work: (tx: Db) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock_shared(${LOCK})`);
    return work(tx);
  });
}

/** Runs an erasure's transaction, which waits for those of `betweenErasures` and keeps new ones waiting. */
export function asErasure<Result>(db: Db, work: (tx: Db) => Promise<Result>): Promise<Result> {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${LOCK})`);
    return work(tx);
  });
}

/** The account or subscription that a row is about. `at` is the time of the event at the provider. */
interface Subject {
  account?: string | null;
  subscription?: string | null;
  at?: Date;
}

/** The time of a row that an operator imports. */
export const BEFORE_ANY_ERASURE = new Date(0);

export interface Erased {
  hasSubscription: (id: string) => boolean;
  /** Whether the account was erased, and no new record has begun under its code. */
  hasAccount: (code: string) => boolean;
  /** The id of the erasure that covers a row, if any. Older rows stay erased even if the customer comes back. */
  erasureOf: (subject: Subject) => string | undefined;
}

/** The result knows only the given codes and subscription ids. With no `provider`, every provider's erasures count. */
export async function findErased(
  { db, sealer }: DbWithSealer,
  provider: Provider | undefined,
  { codes = [], subscriptions = [] }: { codes?: string[]; subscriptions?: string[] },
): Promise<Erased> {
  // The indexes begin with the provider, so even a search of all providers names each.
  const wanted = provider ? [provider] : providers;
  const isAskedAbout = or(
    inArray(erasures.digest, codes.map(sealer.digest)),
    subscriptions.length > 0 ? arrayOverlaps(erasures.subscriptions, subscriptions.map(sealer.digest)) : undefined,
  );
  const rows = await db
    .select()
    .from(erasures)
    .where(and(inArray(erasures.provider, wanted), isNotNull(erasures.erasedAt), isAskedAbout));
  if (rows.length === 0) return { hasSubscription: () => false, hasAccount: () => false, erasureOf: () => undefined };

  const bySubscription = new Map(rows.flatMap((row) => row.subscriptions.map((digest) => [digest, row.id])));
  const byCode = new Map(rows.map((row) => [row.digest, row]));
  const erasedCodes = codes.filter((code) => byCode.has(sealer.digest(code)));
  const newRecords = await db
    .select({ code: accounts.code })
    .from(accounts)
    .where(and(inArray(accounts.provider, wanted), inArray(accounts.code, erasedCodes)));

  function erasureOf({ account, subscription, at }: Subject): string | undefined {
    const ofAccount = account ? byCode.get(sealer.digest(account)) : undefined;
    const isOfNewRecord = newRecords.some(({ code }) => code === account) && !(at && at <= (ofAccount?.erasedAt ?? 0));
    if (ofAccount && !isOfNewRecord) return ofAccount.id;
    return subscription ? bySubscription.get(sealer.digest(subscription)) : undefined;
  }
  return {
    hasSubscription: (subscription) => erasureOf({ subscription }) !== undefined,
    hasAccount: (account) => erasureOf({ account }) !== undefined,
    erasureOf,
  };
}

/** Whether the account has been erased since it had this sequence. An erasure's time is also its sequence. */
export async function wasErasedSince(
  { db, sealer }: DbWithSealer,
  { provider, code }: AccountKey,
  sequence: number,
): Promise<boolean> {
  const [erasure] = await db
    .select({ erasedAt: erasures.erasedAt })
    .from(erasures)
    .where(and(eq(erasures.provider, provider), eq(erasures.digest, sealer.digest(code))));
  return (erasure?.erasedAt?.getTime() ?? 0) > sequence;
}

/**
 * Returns the ids of the app-store subscriptions that ended before their account was erased. The erasure may not list
 * them, because it lists only what the store had, and 0.2.0 stored nothing from app stores.
 */
export async function findErasedPurchases(store: DbWithSealer, found: AccountSnapshot[]): Promise<string[]> {
  const ended = found.filter(({ snapshot: { terms } }) => terms.inApp && terms.state === 'expired');
  const [first] = ended;
  if (!first) return [];
  const erased = await findErased(store, first.snapshot.provider, { codes: ended.map(({ account }) => account) });
  return ended
    .filter(({ account, snapshot }) => erased.erasureOf({ account, at: new Date(snapshot.terms.expiresAt ?? 0) }))
    .map(({ snapshot }) => snapshot.id);
}

/**
 * An app store reuses a subscription when its customer subscribes again. Call this when a read that began at `readAt`
 * shows the subscription live, so that the subscription can start a new record if it was erased before then.
 */
export async function readmitSubscription(
  { db, sealer }: DbWithSealer,
  { provider, id }: SubscriptionRef,
  readAt: number,
): Promise<void> {
  const digest = sealer.digest(id);
  await db
    .update(erasures)
    .set({ subscriptions: sql`array_remove(${erasures.subscriptions}, ${digest})` })
    .where(
      and(
        eq(erasures.provider, provider),
        arrayOverlaps(erasures.subscriptions, [digest]),
        lt(erasures.erasedAt, new Date(readAt)),
      ),
    );
}
