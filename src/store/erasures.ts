/** The record of erasures: those that are asked for, and the digests that keep an erased account from coming back. */
import { and, arrayOverlaps, eq, inArray, isNotNull, or, sql } from 'drizzle-orm';
import type { Provider } from '../billing/model.js';
import type { Sealer } from '../seal.js';
import type { AccountKey } from './accounts.js';
import { randomId } from './events.js';
import type { Db } from './open.js';
import { only } from './rows.js';
import { accounts, erasures } from './schema.js';

export type Erasure = typeof erasures.$inferSelect;

interface Store {
  db: Db;
  sealer: Sealer;
}

const IS_UNFINISHED = inArray(erasures.state, ['requested', 'waiting', 'clearing']);

export async function requestErasure(
  { db, sealer }: Store,
  { provider, code }: AccountKey,
  cause: Erasure['cause'],
): Promise<Erasure> {
  const request = { cause, state: 'requested', sealedCode: sealer.seal(code) } as const;
  // The provider's request is the only one that waits, so another must not take its place.
  const keptCause = sql`case when ${erasures.cause} = 'provider' and ${erasures.state} in ('requested', 'waiting') then 'provider' else ${cause} end`;
  return only(
    await db
      .insert(erasures)
      .values({ id: randomId('ers'), provider, digest: sealer.digest(code), ...request })
      .onConflictDoUpdate({ target: [erasures.provider, erasures.digest], set: { ...request, cause: keptCause } })
      .returning(),
  );
}

export async function findErasure(db: Db, id: string): Promise<Erasure | undefined> {
  return (await db.select().from(erasures).where(eq(erasures.id, id)))[0];
}

export function unfinishedErasures(db: Db): Promise<Erasure[]> {
  return db.select().from(erasures).where(IS_UNFINISHED).orderBy(erasures.position);
}

/** Unless it has been asked for again meanwhile. */
export async function finishErasure(db: Db, id: string): Promise<void> {
  await db
    .update(erasures)
    .set({ state: 'done', sealedCode: null, workflows: [] })
    .where(and(eq(erasures.id, id), eq(erasures.state, 'clearing')));
}

export interface Erased {
  hasSubscription: (id: string) => boolean;
  /** When the account was last erased, if ever. */
  erasedAt: (code: string) => Date | undefined;
  /** Whether it was, and no new record has begun under its code. */
  hasAccount: (code: string) => boolean;
}

/** Answers for the codes and subscription ids that it is given. */
export async function findErased(
  { db, sealer }: Store,
  provider: Provider,
  { codes = [], subscriptions = [] }: { codes?: string[]; subscriptions?: string[] },
): Promise<Erased> {
  const isOne = or(
    inArray(erasures.digest, codes.map(sealer.digest)),
    subscriptions.length > 0 ? arrayOverlaps(erasures.subscriptions, subscriptions.map(sealer.digest)) : undefined,
  );
  const rows = await db
    .select()
    .from(erasures)
    .where(and(eq(erasures.provider, provider), isNotNull(erasures.erasedAt), isOne));
  const ids = new Set(rows.flatMap((row) => row.subscriptions));
  const times = new Map(rows.map(({ digest, erasedAt }) => [digest, erasedAt ?? undefined]));
  const erasedAt = (code: string): Date | undefined => times.get(sealer.digest(code));

  const erased = rows.length > 0 ? codes.filter(erasedAt) : [];
  const isKnown = and(eq(accounts.provider, provider), inArray(accounts.code, erased));
  const known = erased.length > 0 ? await db.select({ code: accounts.code }).from(accounts).where(isKnown) : [];
  return {
    hasSubscription: (id) => ids.size > 0 && ids.has(sealer.digest(id)),
    erasedAt,
    hasAccount: (code) => erased.includes(code) && !known.some((account) => account.code === code),
  };
}

export interface ErasureStatus {
  unfinished: number;
  waiting: { provider: Provider; account: string }[];
}

export async function readErasureStatus(db: Db, sealer: Sealer): Promise<ErasureStatus> {
  const waiting = await db.select().from(erasures).where(eq(erasures.state, 'waiting')).limit(20);
  return {
    unfinished: await db.$count(erasures, IS_UNFINISHED),
    waiting: waiting.map(({ provider, sealedCode }) => ({ provider, account: sealer.open(sealedCode ?? '') })),
  };
}
