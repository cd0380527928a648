import { createHash, randomBytes } from 'node:crypto';
import { and, desc, eq, ne, notExists, sql } from 'drizzle-orm';
import { z } from 'zod';
import { receives } from '../billing/delivery.js';
import type { Provider } from '../billing/model.js';
import { parseJson } from '../runtime/json.js';
import type { Sealer } from '../runtime/seal.js';
import type { Db } from './open.js';
import { inChunks, onPage, toPage, type Page, type Paging } from './rows.js';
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
  return `${kind}_${randomBytes(16).toString('hex')}`;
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
  const rows = published.map(({ type, account, data, onlyTo, key, temporary }) => ({
    onlyTo,
    provider: source.provider,
    notification: source.notification,
    account,
    type,
    temporary,
    id: key ? `evt_${createHash('sha256').update(key).digest('hex').slice(0, 32)}` : randomId('evt'),
    sealedBody: sealer.seal(`{"type":${JSON.stringify(type)},"timestamp":"${timestamp}","data":${data}}`),
  }));
  const added = new Set<string>();
  await inChunks(rows, async (chunk) => {
    const values = chunk.map((row) => ({ ...row, account: row.temporary ? null : row.account }));
    for (const { id } of await tx.insert(events).values(values).onConflictDoNothing().returning({ id: events.id }))
      added.add(id);
  });

  const listeners = await tx
    .select({ id: endpoints.id, events: endpoints.events, workflow: endpoints.workflow, disabled: endpoints.disabled })
    .from(endpoints)
    .where(eq(endpoints.deleted, false));
  const wanted = rows
    .filter(({ id }) => added.has(id))
    .flatMap((event) =>
      listeners
        .filter((endpoint) => (event.onlyTo ?? endpoint.id) === endpoint.id && receives(endpoint, event))
        .map((endpoint) => ({
          id: randomId('dlv'),
          event: event.id,
          endpoint: endpoint.id,
          background: source.background ?? false,
          // A disabled endpoint's events wait as dead letters, so that a retry brings it up to date.
          ...(endpoint.disabled
            ? { state: 'dead' as const }
            : { state: 'pending' as const, nextAttemptAt: sql`now()` }),
        })),
    );
  await inChunks(wanted, (chunk) => tx.insert(deliveries).values(chunk));
}

/** Deletes the events of erased accounts, once every endpoint has received them. */
export async function dropTemporaryEvents(db: Db): Promise<void> {
  const undelivered = db
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.event, events.id), ne(deliveries.state, 'delivered')));
  await db.delete(events).where(and(sql`temporary`, notExists(undelivered)));
}

export async function countTemporaryEvents(db: Db): Promise<number> {
  return await db.$count(events, sql`temporary`);
}

export const eventSchema = z.object({ id: z.string(), type: z.string(), timestamp: time, data: z.unknown() });
type ListedEvent = z.infer<typeof eventSchema>;

export async function listEvents(
  db: Db,
  sealer: Sealer,
  { type, account, limit, cursor }: Paging & { type?: string; account?: string },
): Promise<Page<ListedEvent>> {
  const rows = await db
    .select()
    .from(events)
    .where(onPage(events.position, { limit, cursor }, [events.account, account], [events.type, type]))
    .orderBy(desc(events.position));
  const { data, next } = toPage(rows, limit, (row) => row);
  // An erased account's notification is kept only to be delivered. It is not listed, since it may hold personal data.
  const listed = data.filter(({ temporary, notification }) => !(temporary && notification));
  return {
    data: listed.map(({ id, sealedBody }) => ({
      id,
      ...(parseJson(sealer.open(sealedBody)) as Omit<ListedEvent, 'id'>),
    })),
    next,
  };
}
