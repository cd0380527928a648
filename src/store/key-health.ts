/** The API's process may lack Recurly's API key, so workers record whether they have it and whether it works. */
import { randomUUID } from 'node:crypto';
import { eq, inArray, isNull, lt, ne, or, sql } from 'drizzle-orm';
import { MINUTE } from '../billing/time.js';
import type { Db } from './open.js';
import { ago } from './rows.js';
import { installation, refusedKeys } from './schema.js';

const lapsed = lt(refusedKeys.renewedAt, ago(MINUTE));

/** The key counts as refused if Recurly refuses it on any worker, even if it works on the others. */
export const keyHealth = sql<(typeof installation.$inferSelect)['keyHealth']>`case
  when ${installation.keyHealth} <> 'missing' and exists (select from ${refusedKeys} where not ${lapsed}) then 'refused'
  else ${installation.keyHealth} end`;

export async function recordKeyPresent(db: Db): Promise<void> {
  await db
    .update(installation)
    .set({ keyHealth: 'untried' })
    .where(inArray(installation.keyHealth, ['missing', 'refused']));
}

/** Does nothing to a store that follows a Recurly site, unless the operator has said to stop following it. */
export async function recordKeyMissing(db: Db, stopFollowing: boolean): Promise<void> {
  await db
    .update(installation)
    .set({ keyHealth: 'missing' })
    .where(stopFollowing ? undefined : isNull(installation.site));
}

/** Tracks whether Recurly last accepted or refused this worker's key. */
export interface WorkerKey {
  record: (state: 'ok' | 'refused') => Promise<void>;
  works: () => boolean;
  /** Keeps a refusal from lapsing. */
  renew: () => Promise<void>;
  /** Removes the worker's refusal when the worker stops. */
  forget: () => Promise<void>;
}

export function trackKey(db: Db): WorkerKey {
  const worker = randomUUID();
  let last: 'ok' | 'refused' | undefined;
  let hasRow = false;

  async function renew(): Promise<void> {
    if (last !== 'refused') return;
    await db
      .insert(refusedKeys)
      .values({ worker })
      .onConflictDoUpdate({ target: refusedKeys.worker, set: { renewedAt: sql`clock_timestamp()` } });
    hasRow = true;
  }

  async function forget(): Promise<void> {
    if (!hasRow) return;
    await db.delete(refusedKeys).where(or(eq(refusedKeys.worker, worker), lapsed));
    hasRow = false;
  }

  return {
    async record(state) {
      last = state;
      if (state === 'refused') return renew();
      await forget();
      await db.update(installation).set({ keyHealth: 'ok' }).where(ne(installation.keyHealth, 'ok'));
    },
    works: () => last === 'ok',
    renew,
    forget,
  };
}
