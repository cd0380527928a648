/** Requests to erase an account, and their progress. */
import { and, eq, inArray, isNull, lt, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { ErasureRecord } from '../billing/model.js';
import type { Sealer } from '../runtime/seal.js';
import type { AccountKey } from './accounts.js';
import { asErasure } from './erased.js';
import { randomId } from './events.js';
import type { Db, DbWithSealer } from './open.js';
import { only } from './rows.js';
import { erasures } from './schema.js';
import { providerSchema } from './shapes.js';

export type Erasure = typeof erasures.$inferSelect;

const IS_UNFINISHED = inArray(erasures.state, ['requested', 'waiting', 'clearing']);

export async function requestErasure(
  { db, sealer }: DbWithSealer,
  { provider, code }: AccountKey,
  cause: Erasure['cause'],
): Promise<Erasure> {
  const request = { cause, state: 'requested', sealedCode: sealer.seal(code) } as const;
  // Only a provider's request waits for a live subscription to end, so another request must not replace it.
  const keptCause = sql`case when ${erasures.cause} = 'provider' and ${erasures.state} in ('requested', 'waiting') then 'provider' else ${cause} end`;
  return only(
    await db
      .insert(erasures)
      .values({ id: randomId('ers'), provider, digest: sealer.digest(code), ...request })
      .onConflictDoUpdate({ target: [erasures.provider, erasures.digest], set: { ...request, cause: keptCause } })
      .returning(),
  );
}

/**
 * Puts back the digests of an erasure that a restore has lost. The erasure then waits as `requested`, with no code,
 * for `continueRestoredErasure`.
 */
export async function restoreErasure(db: Db, { id, erasedAt, ...record }: ErasureRecord): Promise<void> {
  const set = { ...record, erasedAt: new Date(erasedAt), cause: 'late', state: 'requested', sealedCode: null } as const;
  // A transaction that has not seen the digests must end before the search for the account's rows begins.
  await asErasure(db, (tx) =>
    tx
      .insert(erasures)
      .values({ id, ...set })
      .onConflictDoUpdate({
        target: [erasures.provider, erasures.digest],
        set: { ...set, subscriptions: sql`${erasures.subscriptions} || excluded.subscriptions` },
        setWhere: lt(erasures.sequence, record.sequence),
      }),
  );
}

/** `code` is undefined if the backup has no trace of the account. */
export async function continueRestoredErasure(
  { db, sealer }: DbWithSealer,
  id: string,
  code: string | undefined,
): Promise<void> {
  await db
    .update(erasures)
    .set(code === undefined ? { state: 'clearing' } : { sealedCode: sealer.seal(code) })
    .where(and(eq(erasures.id, id), eq(erasures.state, 'requested'), isNull(erasures.sealedCode)));
}

export async function findErasure(db: Db, id: string): Promise<Erasure | undefined> {
  return (await db.select().from(erasures).where(eq(erasures.id, id)))[0];
}

export function unfinishedErasures(db: Db): Promise<Erasure[]> {
  return db.select().from(erasures).where(IS_UNFINISHED).orderBy(erasures.position);
}

/** Adds a workflow to the list that an erasure must delete from Temporal. */
export async function addWorkflowToErasure(tx: Db, id: string, workflowId: string): Promise<void> {
  await tx
    .update(erasures)
    .set({
      workflows: sql`array_append(${erasures.workflows}, ${workflowId})`,
      state: sql`case when ${IS_UNFINISHED} then ${erasures.state} else 'clearing' end`,
    })
    .where(eq(erasures.id, id));
}

/** Does nothing if the erasure has been asked for again since it was read, or has been given more workflows. */
export async function finishErasure(db: Db, { id, workflows }: Erasure): Promise<void> {
  await db
    .update(erasures)
    .set({ state: 'done', sealedCode: null, workflows: [] })
    .where(
      and(
        eq(erasures.id, id),
        eq(erasures.state, 'clearing'),
        eq(sql`cardinality(${erasures.workflows})`, workflows.length),
      ),
    );
}

export const erasureStatusSchema = z.object({
  unfinished: z.int(),
  waiting: z
    .array(z.object({ provider: providerSchema, account: z.string() }))
    .describe('Up to 20 accounts that the provider has redacted, and that have a live subscription or an override'),
});

export async function readErasureStatus(db: Db, sealer: Sealer): Promise<z.infer<typeof erasureStatusSchema>> {
  const waiting = await db.select().from(erasures).where(eq(erasures.state, 'waiting')).limit(20);
  return {
    unfinished: await db.$count(erasures, IS_UNFINISHED),
    waiting: waiting.map(({ provider, sealedCode }) => ({ provider, account: sealer.open(sealedCode ?? '') })),
  };
}
