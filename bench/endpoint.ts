/** An endpoint whose URL is one of the receiver's inboxes. */
import assert from 'node:assert/strict';
import { replyOf, type Api } from './billhook.js';
import { countRows, type Deployment } from './deployment.js';
import { untilCount } from './load.js';
import type { Inbox, Receiver } from './receiver.js';

export interface Endpoint {
  id: string;
  inbox: Inbox;
  /** The ids of the events that the store holds for the endpoint. */
  eventIds: () => Promise<string[]>;
  /**
   * Waits until the store has recorded every delivery as made. Then checks that exactly those events arrived, and that
   * they are as many, or about as many accounts, as the scenario expects.
   */
  assertDelivered: (expected: { events?: number; accounts?: number }) => Promise<void>;
}

export function toEndpoint({ pool, schema }: Deployment, id: string, inbox: Inbox): Endpoint {
  const deliveries = `${schema}.deliveries where endpoint = $1`;
  async function eventIds(): Promise<string[]> {
    const { rows } = await pool.query<{ event: string }>(`select event from ${deliveries}`, [id]);
    return rows.map(({ event }) => event);
  }

  return {
    id,
    inbox,
    eventIds,
    async assertDelivered(expected) {
      await inbox.untilReceived(expected.events ?? expected.accounts ?? 0);
      const ids = await eventIds();
      await untilCount('deliveries recorded', ids.length, () =>
        countRows(pool, `${deliveries} and state = 'delivered'`, id),
      );
      await inbox.assertHolds(ids);
      const { events, accounts } = await inbox.report();
      assert.deepEqual({ events, accounts }, { events, accounts, ...expected });
    },
  };
}

/** `events` is a name or a pattern. */
export async function addEndpoint(
  service: Deployment & { api: Api; receiver: Receiver },
  events: string,
): Promise<Endpoint> {
  const inbox = service.receiver.newInbox();
  const added = await service.api.ask('/v1/endpoints', { url: inbox.url, events: [events] });
  const { id, secret } = replyOf<{ id: string; secret: string }>(added);
  await inbox.expect(secret);
  return toEndpoint(service, id, inbox);
}
