import { randomBytes } from 'node:crypto';
import { and, desc, eq, isNotNull } from 'drizzle-orm';
import type { WorkflowTarget } from '../billing/delivery.js';
import type { Sealer } from '../seal.js';
import { randomId } from './events.js';
import type { Db } from './open.js';
import { onPage, only, toPage, type Page, type Paging } from './rows.js';
import { endpoints } from './schema.js';

export interface Endpoint {
  id: string;
  url: string | null;
  workflow: WorkflowTarget | null;
  events: string[];
  secretPrefix: string | null;
  disabled: boolean;
  createdAt: string;
}

function toEndpoint(sealer: Sealer, row: typeof endpoints.$inferSelect): Endpoint {
  const { id, sealedUrl, workflow, events, secretPrefix, disabled, createdAt } = row;
  return {
    id,
    url: sealedUrl && sealer.open(sealedUrl),
    workflow,
    events,
    secretPrefix,
    disabled,
    createdAt: createdAt.toISOString(),
  };
}

export async function addEndpoint(
  db: Db,
  sealer: Sealer,
  target: string | WorkflowTarget,
  events: string[],
): Promise<Endpoint & { secret: string | null }> {
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const columns =
    typeof target === 'string'
      ? { sealedUrl: sealer.seal(target), sealedSecret: sealer.seal(secret), secretPrefix: secret.slice(0, 10) }
      : { workflow: target };
  const row = only(
    await db
      .insert(endpoints)
      .values({ id: randomId('ep'), events, ...columns })
      .returning(),
  );
  return { ...toEndpoint(sealer, row), secret: row.workflow ? null : secret };
}

export async function findEndpoint(db: Db, sealer: Sealer, id: string): Promise<Endpoint | undefined> {
  const [row] = await db.select().from(endpoints).where(eq(endpoints.id, id));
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
export async function disableEndpoint(db: Db, { id, retries }: typeof endpoints.$inferSelect): Promise<void> {
  await db
    .update(endpoints)
    .set({ disabled: true })
    .where(and(eq(endpoints.id, id), eq(endpoints.retries, retries)));
}

/** Its deliveries go with it. Returns whether there was one. */
export async function deleteEndpoint(db: Db, id: string): Promise<boolean> {
  return (await db.delete(endpoints).where(eq(endpoints.id, id)).returning({ id: endpoints.id })).length > 0;
}
