import { randomBytes } from 'node:crypto';
import { and, desc, eq, inArray, sql } from 'drizzle-orm';
import { z } from 'zod';
import { DAY } from '../billing/time.js';
import type { Sealer } from '../runtime/seal.js';
import { asErasure } from './erased.js';
import { randomId } from './events.js';
import type { Db } from './open.js';
import { firstOf, isAmong, onPage, only, toPage, type Page, type Paging } from './rows.js';
import { deliveries, deliveryStates, endpoints } from './schema.js';
import { maybeText, time, workflowTargetSchema, type WorkflowTarget } from './shapes.js';

export type StoredEndpoint = typeof endpoints.$inferSelect;

export const SECRET_PREFIX = 'whsec_';
const REMOVED_AT_ONCE = 5000;

export const endpointSchema = z.object({
  id: z.string(),
  url: maybeText.describe('Null for a workflow, as is `secretPrefix`'),
  workflow: workflowTargetSchema.nullable(),
  events: z.array(z.string()),
  secretPrefix: maybeText,
  oldSecretUntil: time.nullable().describe('Until when a secret that was rotated out still signs too'),
  disabled: z.boolean(),
  paused: z.boolean(),
  createdAt: time,
});
type Endpoint = z.infer<typeof endpointSchema>;
type WithSecret = Endpoint & { secret: string };

/** The schema drops the columns that it does not name, such as the sealed secrets. */
export function toEndpoint(sealer: Sealer, row: StoredEndpoint): Endpoint {
  const url = row.sealedUrl && sealer.open(row.sealedUrl);
  const oldSecretUntil = stillSigning(row).at(-1)?.until ?? null;
  return endpointSchema.parse({ ...row, url, oldSecretUntil, createdAt: row.createdAt.toISOString() });
}

export async function addEndpoint(
  db: Db,
  sealer: Sealer,
  target: string | WorkflowTarget,
  events: string[],
): Promise<Endpoint & { secret: string | null }> {
  const { secret, ...sealed } = newSecret(sealer);
  const columns = typeof target === 'string' ? { sealedUrl: sealer.seal(target), ...sealed } : { workflow: target };
  const values = { id: randomId('ep'), events, ...columns };
  const row = only(await db.insert(endpoints).values(values).returning());
  return { ...toEndpoint(sealer, row), secret: row.workflow ? null : secret };
}

function newSecret(sealer: Sealer): Record<'secret' | 'sealedSecret' | 'secretPrefix', string> {
  const secret = `${SECRET_PREFIX}${randomBytes(32).toString('base64')}`;
  return { secret, sealedSecret: sealer.seal(secret), secretPrefix: secret.slice(0, 10) };
}

export function stillSigning({ oldSecrets }: StoredEndpoint): StoredEndpoint['oldSecrets'] {
  return oldSecrets.filter(({ until }) => Date.parse(until) > Date.now());
}

/** Each old secret signs for a full day, so a rotation whose reply was lost can safely be repeated. */
export function rotateSecret(db: Db, sealer: Sealer, id: string, dropOld: boolean): Promise<WithSecret> {
  return db.transaction(async (tx) => {
    const row = only(await tx.select().from(endpoints).where(eq(endpoints.id, id)).for('no key update'));
    const { secret, ...sealed } = newSecret(sealer);
    const old = { sealed: row.sealedSecret ?? '', until: new Date(Date.now() + DAY).toISOString() };
    const changes = { ...sealed, oldSecrets: dropOld ? [] : [...stillSigning(row), old] };
    await tx.update(endpoints).set(changes).where(eq(endpoints.id, id));
    return { ...toEndpoint(sealer, { ...row, ...changes }), secret };
  });
}

type Change = Partial<{ url: string; events: string[]; paused: boolean }>;

/** A new URL also enables the endpoint again, if it was disabled. */
export async function changeEndpoint(db: Db, sealer: Sealer, id: string, { url, ...rest }: Change): Promise<Endpoint> {
  const moved = url && { sealedUrl: sealer.seal(url), disabled: false, retries: sql`${endpoints.retries} + 1` };
  const changes = { ...rest, ...moved };
  return toEndpoint(sealer, only(await db.update(endpoints).set(changes).where(eq(endpoints.id, id)).returning()));
}

export async function findStoredEndpoint(db: Db, id: string): Promise<StoredEndpoint | undefined> {
  return (await db.select().from(endpoints).where(eq(endpoints.id, id)))[0];
}

export async function listEndpoints(db: Db, sealer: Sealer, paging: Paging): Promise<Page<Endpoint>> {
  const { position } = endpoints;
  const rows = await db.select().from(endpoints).where(onPage(position, paging)).orderBy(desc(position));
  return toPage(rows, paging.limit, (row) => toEndpoint(sealer, row));
}

export function allEndpoints(db: Db): Promise<StoredEndpoint[]> {
  return db.select().from(endpoints).orderBy(endpoints.position);
}

export async function workflowEndpoints(db: Db): Promise<(Required<WorkflowTarget> & { id: string })[]> {
  const all = await allEndpoints(db);
  return all.flatMap(({ id, workflow }) => (workflow ? { id, ...workflowTargetSchema.parse(workflow) } : []));
}

/**
 * Deletes an endpoint, and returns 0. Without `discard`, an endpoint that has undelivered events is kept, and their
 * number is returned. The deliveries go first, in batches that block no commit, so an interrupted call can be repeated.
 */
export async function deleteEndpoint(db: Db, id: string, discard: boolean): Promise<number> {
  const { position, endpoint, state } = deliveries;
  const itself = eq(endpoints.id, id);
  const undelivered = and(eq(endpoint, id), inArray(state, ['pending', 'dead']));
  const countKept = async (tx: Db): Promise<number> => (discard ? 0 : await tx.$count(deliveries, undelivered));
  const batch = firstOf(position, 'asc', REMOVED_AT_ONCE, [
    [endpoint, id],
    [state, discard ? deliveryStates : 'delivered'],
  ]);
  async function removeBatch(tx: Db): Promise<boolean> {
    // The endpoint is locked first, as in `recordAttempts`. A commit does not wait for this kind of lock.
    await tx.select().from(endpoints).where(itself).for('no key update');
    const removed = await tx.delete(deliveries).where(isAmong(position, batch)).returning({ position });
    return removed.length === REMOVED_AT_ONCE;
  }

  // The transaction lifts the API's time limit on reads.
  const kept = await db.transaction(countKept);
  if (kept > 0) return kept;
  while (await db.transaction(removeBatch));
  // The lock of an erasure waits for the commits that are under way, which may be adding deliveries.
  return asErasure(db, async (tx) => {
    const added = await countKept(tx);
    if (added === 0) await tx.delete(endpoints).where(itself);
    return added;
  });
}
