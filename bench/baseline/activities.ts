import type { Client } from '@temporalio/client';
import type pg from 'pg';
import type recurly from 'recurly';
import { toSecond } from '../../src/billing/time.js';
import { only } from '../../src/store/rows.js';
import { TASK_QUEUE, workflowIds } from '../../workflows/messages.js';
import { postSigned } from '../signing.js';

export interface Notification {
  id: string;
  type: string;
  object: { type: string; id: string; uuid?: string };
}

interface Snapshot {
  id: string;
  shortId: string;
  account: string;
  subscription: { status: string; access: boolean; plan: string; quantity: number; periodEndsAt: string };
}

export interface Activities {
  /** Records the notification, and returns the uuids of its subscriptions and the events to deliver. */
  route: (notification: Notification) => Promise<{ uuids: string[]; events: string[] }>;
  signalSubscription: (uuid: string, notification: string) => Promise<void>;
  fetchSnapshot: (uuid: string) => Promise<Snapshot>;
  /** Returns the events to deliver. */
  commit: (snapshot: Snapshot, notification?: string) => Promise<string[]>;
  deliver: (event: string) => Promise<void>;
}

export const SCHEMA = `
  create schema baseline;
  create table baseline.notifications (id text primary key, type text not null, state text not null default 'pending');
  create table baseline.subscriptions (
    id text primary key, short_id text not null unique, account text not null, subscription jsonb not null
  );
  create table baseline.timeline (subscription text not null, at timestamptz not null default now(), after jsonb not null);
  create table baseline.endpoints (id text primary key, url text not null, secret text not null);
  create table baseline.deliveries (
    event text primary key, endpoint text not null, cause text not null, body text not null,
    state text not null default 'pending'
  );
`;

/** There is at most one endpoint. An event is returned only to the notification that caused it, retries included. */
const PUBLISH = `
  insert into baseline.deliveries as stored select $1, id, $2, $3 from baseline.endpoints
  on conflict (event) do update set cause = excluded.cause where stored.cause = excluded.cause
  returning event
`;

const COMMIT = `
  with changed as (
    insert into baseline.subscriptions as stored values ($1, $2, $3, $4)
    on conflict (id) do update set subscription = excluded.subscription where stored.subscription <> excluded.subscription
    returning id, subscription
  ), recorded as (
    insert into baseline.timeline (subscription, after) select id, subscription from changed
  )
  update baseline.notifications set state = 'done' where id = $5
`;

export function createActivities(client: Client, pool: pg.Pool, api: recurly.Client): Activities {
  async function uuidOf(shortId: string): Promise<string> {
    const { rows } = await pool.query<{ id: string }>('select id from baseline.subscriptions where short_id = $1', [
      shortId,
    ]);
    return rows[0]?.id ?? String((await api.getSubscription(shortId)).uuid);
  }

  async function uuidsOf(object: Notification['object']): Promise<string[]> {
    if (object.type === 'subscription') return [String(object.uuid)];
    const { subscriptionIds } = await (object.type === 'payment'
      ? api.getTransaction(object.id)
      : api.getInvoice(object.id));
    return Promise.all((subscriptionIds ?? []).map(uuidOf));
  }

  async function publish(id: string, cause: string, type: string, data: object): Promise<string[]> {
    const body = JSON.stringify({ type, timestamp: new Date(), data });
    const { rows } = await pool.query<{ event: string }>(PUBLISH, [`evt_${id}`, cause, body]);
    return rows.map(({ event }) => event);
  }

  return {
    async route({ id, type, object }) {
      await pool.query('insert into baseline.notifications values ($1, $2) on conflict do nothing', [id, type]);
      return { uuids: await uuidsOf(object), events: await publish(id, id, `recurly.${type}`, object) };
    },

    async signalSubscription(uuid, notification) {
      await client.workflow.signalWithStart('subscriptionLifecycle', {
        workflowId: workflowIds.subscription({ provider: 'recurly', id: uuid }),
        taskQueue: TASK_QUEUE,
        args: [uuid],
        signal: 'notified',
        signalArgs: [notification],
      });
    },

    async fetchSnapshot(uuid) {
      const [found, pastDue] = await Promise.all([
        api.getSubscription(`uuid-${uuid}`),
        api.listSubscriptionInvoices(`uuid-${uuid}`, { params: { state: 'past_due' } }).first(),
      ]);
      const status =
        found.state === 'active' && (pastDue as recurly.Invoice | undefined) ? 'past_due' : String(found.state);
      const subscription = {
        status,
        access: ['active', 'past_due', 'canceled'].includes(status),
        plan: String(found.plan?.code),
        quantity: Number(found.quantity),
        periodEndsAt: toSecond(new Date(Number(found.currentPeriodEndsAt))),
      };
      return { id: uuid, shortId: String(found.id), account: String(found.account?.code), subscription };
    },

    async commit({ id, shortId, account, subscription }, notification) {
      await pool.query(COMMIT, [id, shortId, account, subscription, notification]);
      if (!notification) return [];
      const period = `${id}_${Date.parse(subscription.periodEndsAt)}`;
      return publish(period, notification, 'subscription.renewed', { account, subscription });
    },

    async deliver(event) {
      const { rows } = await pool.query<{ url: string; secret: string; body: string }>(
        'select url, secret, body from baseline.deliveries join baseline.endpoints on id = endpoint where event = $1',
        [event],
      );
      const { body, ...target } = only(rows);
      await postSigned(target, event, body);
      await pool.query(`update baseline.deliveries set state = 'delivered' where event = $1`, [event]);
    },
  };
}
