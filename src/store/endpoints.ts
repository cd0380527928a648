import { randomBytes } from 'node:crypto';
import { and, desc, eq, isNotNull, ne, sql } from 'drizzle-orm';
import { z } from 'zod';
import type { WorkflowTarget } from '../billing/delivery.js';
import { DAY } from '../billing/time.js';
import type { Sealer } from '../runtime/seal.js';
import { randomId } from './events.js';
import type { Db } from './open.js';
import { onPage, only, toPage, type Page, type Paging } from './rows.js';
import { deliveries, endpoints } from './schema.js';
import { maybeText, time } from './shapes.js';

export type StoredEndpoint = typeof endpoints.$inferSelect;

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
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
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
  return (await db.select().from(endpoints).where(eq(endpoints.id, id)))[0];
}

export async function findEndpoint(db: Db, sealer: Sealer, id: string): Promise<Endpoint | undefined> {
  const row = await findStoredEndpoint(db, id);
  return row && toEndpoint(sealer, row);
}

export async function listEndpoints(db: Db, sealer: Sealer, paging: Paging): Promise<Page<Endpoint>> {
  const rows = await db
    .select()
    .from(endpoints)
    .where(onPage(endpoints.position, paging))
    .orderBy(desc(endpoints.position));
  return toPage(rows, paging.limit, (row) => toEndpoint(sealer, row));
}

export async function workflowEndpoints(db: Db): Promise<(WorkflowTarget & { id: string })[]> {
  const rows = await db.select().from(endpoints).where(isNotNull(endpoints.workflow)).orderBy(endpoints.position);
  return rows.flatMap(({ id, workflow }) => (workflow ? { id, ...workflow } : []));
}

export async function endpointIds(db: Db): Promise<string[]> {
  return (await db.select({ id: endpoints.id }).from(endpoints)).map(({ id }) => id);
}

/** Does nothing if an operator has retried any of its deliveries since `endpoint` was read. */
export async function disableEndpoint(db: Db, { id, retries }: StoredEndpoint): Promise<void> {
  await db
    .update(endpoints)
    .set({ disabled: true })
    .where(and(eq(endpoints.id, id), eq(endpoints.retries, retries)));
}

/** Returns the number of undelivered deliveries. If there are any, the endpoint is deleted only with `discard`. */
export function deleteEndpoint(db: Db, id: string, discard: boolean): Promise<number> {
  return db.transaction(async (tx) => {
    // The lock waits for any commit that is adding deliveries to this endpoint.
    await tx.select({ id: endpoints.id }).from(endpoints).where(eq(endpoints.id, id)).for('update');
    const undelivered = await tx.$count(
      deliveries,
      and(eq(deliveries.endpoint, id), ne(deliveries.state, 'delivered')),
    );
    if (discard || undelivered === 0) await tx.delete(endpoints).where(eq(endpoints.id, id));
    return undelivered;
  });
}
