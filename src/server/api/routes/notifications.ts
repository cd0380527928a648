import { hash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { withCurrentLabel } from '../../../runtime/seal.js';
import { startRouting } from '../../../temporal/start.js';
import {
  dismissNotification,
  findNotification,
  listNotifications,
  type StoredNotification,
} from '../../../store/notifications.js';
import { notificationStates } from '../../../store/schema.js';
import { maybeText, time } from '../../../store/shapes.js';
import { notFound } from '../problem.js';
import { bulkPaging, idempotencyKey, idParams, paging, provider, text } from '../requests.js';
import { pageOf, route, started, type RouteDeps } from '../route.js';

export const notificationSchema = z.object({
  id: z.string(),
  provider,
  type: z.string(),
  receivedAt: time,
  state: z.enum(notificationStates),
  failure: maybeText,
  account: maybeText,
  subscriptions: z.array(z.string()),
});

export function notificationRoutes({ db, client, sealer, throughTemporal }: RouteDeps) {
  async function replay({ id, notification: stored }: StoredNotification, key?: string): Promise<{ id: string }> {
    const notification = withCurrentLabel(sealer, stored);
    await throughTemporal(async () => {
      // The notification's own workflow id can be used again only if its routing workflow failed.
      if (key || (await startRouting(client, notification)) === 'duplicate')
        await startRouting(client, notification, `replay-${key ? hash('sha256', key) : randomUUID()}`);
    });
    return { id };
  }

  return [
    route({
      name: 'listNotifications',
      method: 'get',
      path: '/notifications',
      summary: 'Notifications, newest first',
      query: z.strictObject({
        state: z.enum(notificationStates).optional(),
        provider: provider.optional(),
        account: text().optional(),
        ...paging,
      }),
      reply: pageOf(notificationSchema),
      async handle({ query }) {
        const { data, next } = await listNotifications(db, query);
        return { data: data.map(toListed), next };
      },
    }),
    route({
      name: 'getNotification',
      method: 'get',
      path: '/notifications/{id}',
      summary: 'One notification, by its workflow id',
      params: idParams,
      reply: notificationSchema,
      handle: async ({ params }) => toListed((await findNotification(db, params.id)) ?? notFound('notification')),
    }),
    route({
      name: 'replayNotification',
      method: 'post',
      path: '/notifications/{id}/replay',
      summary: 'Route a notification again. It is never forwarded twice',
      params: idParams,
      headers: idempotencyKey,
      status: 202,
      reply: started,
      handle: async ({ params, headers }) =>
        replay((await findNotification(db, params.id)) ?? notFound('notification'), headers['idempotency-key']),
    }),
    route({
      name: 'dismissNotification',
      method: 'post',
      path: '/notifications/{id}/dismiss',
      summary: 'Count a failed notification as done. It keeps its reason, and can still be replayed',
      params: idParams,
      reply: notificationSchema,
      async handle({ params }) {
        await dismissNotification(db, params.id);
        return toListed((await findNotification(db, params.id)) ?? notFound('notification'));
      },
    }),
    route({
      name: 'replayFailedNotifications',
      method: 'post',
      path: '/notifications/replay',
      summary: 'Replay one page of the failed notifications. Repeat with `next` as the cursor',
      query: z.strictObject({ provider: provider.optional(), ...bulkPaging }),
      status: 202,
      reply: pageOf(started),
      async handle({ query }) {
        const { data, next } = await listNotifications(db, { ...query, state: 'failed' });
        return { data: await Promise.all(data.map((each) => replay(each))), next };
      },
    }),
  ];
}

function toListed(stored: StoredNotification): z.infer<typeof notificationSchema> {
  const { id, provider, type, receivedAt, state, failure, account, subscriptions } = stored;
  return { id, provider, type, receivedAt: receivedAt.toISOString(), state, failure, account, subscriptions };
}
