import { randomBytes } from 'node:crypto';
import { and, desc, eq, inArray, isNotNull, lt, notExists, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { WorkflowTarget } from '../billing/delivery.js';
import { DAY } from '../billing/time.js';
import type { Sealer } from '../runtime/seal.js';
import { asErasure } from './erased.js';
import { randomId } from './events.js';
import type { Db } from './open.js';
import { firstOf, isAmong, only, toPage, type Page, type Paging } from './rows.js';
import { deliveries, deliveryStates, endpoints } from './schema.js';
import { maybeText, time } from './shapes.js';

export type StoredEndpoint = typeof endpoints.$inferSelect;

export const SECRET_PREFIX = 'whsec_';
const REMOVED_AT_ONCE = 5000;
const EXISTS = eq(endpoints.deleted, false);

export const workflowTargetSchema = z.object({ type: z.string(), taskQueue: z.string(), namespace: z.string() });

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

function toEndpoint(sealer: Sealer, row: StoredEndpoint): Endpoint {
  const { id, sealedUrl, workflow, events, secretPrefix, disabled, paused, createdAt } = row;
  return {
    id,
    url: sealedUrl && sealer.open(sealedUrl),
    workflow,
    events,
    secretPrefix,
    oldSecretUntil: stillSigning(row).at(-1)?.until ?? null,
    disabled,
    paused,
    createdAt: createdAt.toISOString(),
  };
}

export async function addEndpoint(
  db: Db,
  sealer: Sealer,
  target: string | WorkflowTarget,
  events: string[],
): Promise<Endpoint & { secret: string | null }> {
  const { secret, ...sealed } = newSecret(sealer);
  const columns = typeof target === 'string' ? { sealedUrl: sealer.seal(target), ...sealed } : { workflow: target };
  const row = only(
    await db
      .insert(endpoints)
      .values({ id: randomId('ep'), events, ...columns })
      .returning(),
  );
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
export function rotateSecret(
  db: Db,
  sealer: Sealer,
  id: string,
  dropOld: boolean,
): Promise<Endpoint & { secret: string }> {
  return db.transaction(async (tx) => {
    const row = only(await tx.select().from(endpoints).where(eq(endpoints.id, id)).for('no key update'));
    const { secret, ...sealed } = newSecret(sealer);
    const old = { sealed: row.sealedSecret ?? '', until: new Date(Date.now() + DAY).toISOString() };
    const changes = { ...sealed, oldSecrets: dropOld ? [] : [...stillSigning(row), old] };
    await tx.update(endpoints).set(changes).where(eq(endpoints.id, id));
    return { ...toEndpoint(sealer, { ...row, ...changes }), secret };
  });
}

/** A new URL also enables the endpoint again, if it was disabled. */
export async function changeEndpoint(
  db: Db,
  sealer: Sealer,
  id: string,
  { url, events, paused }: { url?: string; events?: string[]; paused?: boolean },
): Promise<Endpoint> {
  const moved = url && { sealedUrl: sealer.seal(url), disabled: false, retries: sql`${endpoints.retries} + 1` };
  const rows = await db
    .update(endpoints)
    .set({ events, paused, ...moved })
    .where(eq(endpoints.id, id))
    .returning();
  return toEndpoint(sealer, only(rows));
}

export async function findStoredEndpoint(db: Db, id: string): Promise<StoredEndpoint | undefined> {
  return (
    await db
      .select()
      .from(endpoints)
      .where(and(eq(endpoints.id, id), EXISTS))
  )[0];
}

export async function findEndpoint(db: Db, sealer: Sealer, id: string): Promise<Endpoint | undefined> {
  const row = await findStoredEndpoint(db, id);
  return row && toEndpoint(sealer, row);
}

export async function listEndpoints(db: Db, sealer: Sealer, paging: Paging): Promise<Page<Endpoint>> {
  const rows = await db
    .select()
    .from(endpoints)
    .where(and(EXISTS, paging.cursor === undefined ? undefined : lt(endpoints.position, paging.cursor)))
    .orderBy(desc(endpoints.position));
  return toPage(rows, paging.limit, (row) => toEndpoint(sealer, row));
}

export async function workflowEndpoints(db: Db): Promise<(WorkflowTarget & { id: string })[]> {
  const rows = await db
    .select()
    .from(endpoints)
    .where(and(isNotNull(endpoints.workflow), EXISTS))
    .orderBy(endpoints.position);
  return rows.flatMap(({ id, workflow }) => (workflow ? { id, ...workflow } : []));
}

export async function endpointIds(db: Db): Promise<string[]> {
  return (await db.select({ id: endpoints.id }).from(endpoints).where(EXISTS)).map(({ id }) => id);
}

/** Does nothing if an operator has retried any of its deliveries since `endpoint` was read. */
export async function disableEndpoint(db: Db, { id, retries }: StoredEndpoint): Promise<void> {
  await db
    .update(endpoints)
    .set({ disabled: true })
    .where(and(eq(endpoints.id, id), eq(endpoints.retries, retries)));
}

/**
 * Marks an endpoint as deleted, and returns 0. Without `discard`, an endpoint that has undelivered events is kept, and
 * their number is returned.
 */
export async function deleteEndpoint(db: Db, id: string, discard: boolean): Promise<number> {
  const undelivered = and(eq(deliveries.endpoint, id), inArray(deliveries.state, ['pending', 'dead']));
  // The lock of an erasure waits for the commits that are under way, so none can add a delivery afterwards.
  const deleted = await asErasure(db, (tx) =>
    tx
      .update(endpoints)
      .set({ deleted: true, paused: false, disabled: false })
      .where(
        and(eq(endpoints.id, id), discard ? undefined : notExists(tx.select().from(deliveries).where(undelivered))),
      )
      .returning({ id: endpoints.id }),
  );
  if (deleted.length > 0 || discard) return 0;
  // The transaction lifts the API's time limit on reads.
  return Math.max(1, await db.transaction(async (tx) => await tx.$count(deliveries, undelivered)));
}

/** Removes a batch of a deleted endpoint's deliveries, and with the last batch its row. Returns whether more is left. */
export function removeDeletedEndpoint(db: Db, id: string): Promise<boolean> {
  const itself = and(eq(endpoints.id, id), eq(endpoints.deleted, true));
  const batch = firstOf(deliveries.position, 'asc', REMOVED_AT_ONCE, [
    [deliveries.endpoint, id],
    [deliveries.state, deliveryStates],
  ]);
  return db.transaction(async (tx) => {
    if ((await tx.select().from(endpoints).where(itself).for('update')).length === 0) return false;
    const removed = await tx
      .delete(deliveries)
      .where(isAmong(deliveries.position, batch))
      .returning({ id: deliveries.id });
    if (removed.length < REMOVED_AT_ONCE) await tx.delete(endpoints).where(itself);
    return removed.length === REMOVED_AT_ONCE;
  });
}
