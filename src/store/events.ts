import { createHash, randomUUID } from 'node:crypto';
import { and, desc, eq, ne, notExists, sql } from 'drizzle-orm';
import { z } from 'zod';
import { receives } from '../billing/delivery.js';
import type { Provider } from '../billing/model.js';
import { parseJson } from '../runtime/json.js';
import type { Sealer } from '../runtime/seal.js';
import type { Db } from './open.js';
import { onPage, toPage, unnested, type Page, type Paging } from './rows.js';
import { deliveries, endpoints, events } from './schema.js';
import { time } from './shapes.js';

interface Source {
  provider: Provider;
  /** Set for a forwarded notification. */
  notification?: string;
  background?: boolean;
}

export interface NewEvent {
  account: string | null;
  type: string;
  /** JSON text, so that a provider's body goes out as it came, large numbers and all. */
  data: string;
  /** If set, only this endpoint gets the event. */
  onlyTo?: string;
  /** Decides the event's id, for an event that can be published again after its row is gone. */
  key?: string;
  /** The event is about an erased account. It is kept only until it has been delivered. */
  temporary?: boolean;
}

export function randomId(kind: string): string {
  return `${kind}_${randomUUID().replaceAll('-', '')}`;
}

/**
 * Writes events, and a delivery for each endpoint that wants one, in the transaction of the change that they report.
 * The caller wakes the endpoints once that transaction is committed.
 */
export async function publish(
  tx: Db,
  sealer: Sealer,
  now: number,
  source: Source,
  published: NewEvent[],
): Promise<void> {
  if (published.length === 0) return;

  const timestamp = new Date(now).toISOString();
  const { provider, notification, background = false } = source;
  const listeners = await tx.select().from(endpoints);
  const rows = published.map(({ key, type, account, data, onlyTo, temporary = false }) => ({
    id: key ? `evt_${createHash('sha256').update(key).digest('hex').slice(0, 32)}` : randomId('evt'),
    type,
    temporary,
    account: temporary ? null : account,
    sealedBody: sealer.seal(`{"type":${JSON.stringify(type)},"timestamp":"${timestamp}","data":${data}}`),
    wantedBy: listeners.filter((each) => (onlyTo ?? each.id) === each.id && receives(each, { type, account })),
  }));
  const inserted = await tx
    .insert(events)
    .values({ ...unnested(events, rows), provider, notification })
    .onConflictDoNothing()
    .returning({ id: events.id });
  const added = new Set(inserted.map(({ id }) => id));

  for (const endpoint of listeners) {
    const wanted = rows
      .filter(({ id, wantedBy }) => added.has(id) && wantedBy.includes(endpoint))
      .map(({ id }) => ({ id: randomId('dlv'), event: id }));
    if (wanted.length === 0) continue;
    await tx.insert(deliveries).values({
      ...unnested(deliveries, wanted),
      endpoint: endpoint.id,
      background,
      // A disabled endpoint's events wait as dead letters, so that a retry brings it up to date.
      ...(endpoint.disabled ? { state: 'dead' } : { state: 'pending', nextAttemptAt: sql`now()` }),
    });
  }
}

/** Deletes the events of erased accounts, once every endpoint has received them. */
export async function dropTemporaryEvents(db: Db): Promise<void> {
  const undelivered = and(eq(deliveries.event, events.id), ne(deliveries.state, 'delivered'));
  await db.delete(events).where(and(sql`temporary`, notExists(db.select().from(deliveries).where(undelivered))));
}

export async function countTemporaryEvents(db: Db): Promise<number> {
  return await db.$count(events, sql`temporary`);
}

export const eventSchema = z.object({ id: z.string(), type: z.string(), timestamp: time, data: z.unknown() });
type ListedEvent = z.infer<typeof eventSchema>;
export type StoredEvent = typeof events.$inferSelect;
type EventFilter = Paging & { type?: string; account?: string };

/** `large` converts each integer that a number cannot hold, as in `parseJson`. */
export function openEvent(sealer: Sealer, { id, sealedBody }: StoredEvent, large?: typeof String): ListedEvent {
  return { id, ...(parseJson(sealer.open(sealedBody), large) as Omit<ListedEvent, 'id'>) };
}

export async function listEvents(db: Db, sealer: Sealer, filter: EventFilter): Promise<Page<ListedEvent>> {
  const where = onPage(events.position, filter, [events.account, filter.account], [events.type, filter.type]);
  const rows = await db.select().from(events).where(where).orderBy(desc(events.position));
  const { data, next } = toPage(rows, filter.limit, (row) => row);
  // An erased account's notification is kept only to be delivered. It is not listed, since it may hold personal data.
  const listed = data.filter(({ temporary, notification }) => !(temporary && notification));
  return { data: listed.map((row) => openEvent(sealer, row)), next };
}
