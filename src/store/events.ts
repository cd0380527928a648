import { randomBytes } from 'node:crypto';
import { and, desc, sql } from 'drizzle-orm';
import { matches } from '../billing/delivery.js';
import type { Provider } from '../billing/model.js';
import type { Sealer } from '../seal.js';
import type { Db } from './open.js';
import { filteredBy, olderThan, toPage, type Page, type Paging } from './rows.js';
import { deliveries, endpoints, events } from './schema.js';

export interface NewEvent {
  type: string;
  provider: Provider;
  account: string | null;
  notification?: string;
  /** JSON text, so that a provider's body goes out as it came, large numbers and all. */
  data: string;
}

export function randomId(kind: string): string {
  return `${kind}_${randomBytes(16).toString('hex')}`;
}

/** Writes events, and a delivery for each endpoint that wants one, in the transaction of the change that they report. */
export async function publish(tx: Db, sealer: Sealer, now: number, published: NewEvent[]): Promise<void> {
  if (published.length === 0) return;
  const timestamp = new Date(now).toISOString();
  const rows = published.map(({ data, ...event }) => ({
    ...event,
    id: randomId('evt'),
    sealedBody: sealer.seal(`{"type":${JSON.stringify(event.type)},"timestamp":"${timestamp}","data":${data}}`),
  }));
  await tx.insert(events).values(rows);

  const listeners = await tx
    .select({ id: endpoints.id, events: endpoints.events, disabled: endpoints.disabled })
    .from(endpoints);
  const wanted = rows.flatMap((event) =>
    listeners
      .filter((endpoint) => endpoint.events.some((pattern) => matches(pattern, event.type)))
      .map((endpoint) => ({
        id: randomId('dlv'),
        event: event.id,
        endpoint: endpoint.id,
        // A disabled endpoint's events wait as dead letters, so that a retry brings it up to date.
        ...(endpoint.disabled ? { state: 'dead' as const } : { state: 'pending' as const, nextAttemptAt: sql`now()` }),
      })),
  );
  if (wanted.length > 0) await tx.insert(deliveries).values(wanted);
}

export interface ListedEvent {
  id: string;
  type: string;
  timestamp: string;
  data: unknown;
}

export async function listEvents(
  db: Db,
  sealer: Sealer,
  { type, account, limit, cursor }: Paging & { type?: string; account?: string },
): Promise<Page<ListedEvent>> {
  const rows = await db
    .select()
    .from(events)
    .where(and(filteredBy(events.type, type), filteredBy(events.account, account), olderThan(events.position, cursor)))
    .orderBy(desc(events.position))
    .limit(limit + 1);
  return toPage(rows, limit, ({ id, sealedBody }) => ({
    id,
    ...(JSON.parse(sealer.open(sealedBody)) as Omit<ListedEvent, 'id'>),
  }));
}
