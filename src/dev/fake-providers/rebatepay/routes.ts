import { json } from 'node:stream/consumers';
import Router from '@koa/router';
import { z } from 'zod';
import { stringifyJson } from '../../../runtime/json.js';
import { EVENT_TYPES } from '../../../providers/rebatepay/event-types.js';
import type { Delivery, Webhooks } from './webhooks.js';

const SECRET_PREFIX_LENGTH = 10;

const newEndpoint = z.object({
  url: z.url({ protocol: /^https?$/ }),
  events: z.array(z.enum(EVENT_TYPES)).min(1),
});

/** The paths are ReBate Pay's. The replies' shapes are undocumented, so these are assumptions. */
export function createRoutes(webhooks: Webhooks): Router {
  const router = new Router({ prefix: '/api', sensitive: true });
  const retriesByKey = new Map<string, { deliveryId: string; outcome: Promise<Delivery> }>();

  router.post('/WebhookEndpoint', async (ctx) => {
    const { data, error } = newEndpoint.safeParse(await json(ctx.req).catch(() => undefined));
    const { url, events } = data ?? ctx.throw(400, z.prettifyError(error));
    ctx.status = 201;
    ctx.body = webhooks.addEndpoint(url, events);
  });

  router.get('/WebhookEndpoint', (ctx) => {
    const data = webhooks.endpoints.map(({ signingSecret, ...endpoint }) => ({
      ...endpoint,
      secretPrefix: signingSecret.slice(0, SECRET_PREFIX_LENGTH),
    }));
    ctx.body = { data };
  });

  router.get('/WebhookEvent', (ctx) => {
    ctx.body = { data: [...webhooks.events.values()].map(({ id, type }) => ({ id, type })) };
  });

  router.get('/WebhookDelivery', (ctx) => {
    ctx.type = 'json';
    ctx.body = stringifyJson({ data: webhooks.deliveries });
  });

  router.post('/WebhookDelivery/:id/Retry', async (ctx) => {
    const deliveryId = ctx.params.id ?? '';
    const key = ctx.get('Idempotency-Key');
    if (!key) ctx.throw(400, 'A retry needs an Idempotency-Key header.');
    const earlier = retriesByKey.get(key);
    if (earlier && earlier.deliveryId !== deliveryId) {
      ctx.throw(409, 'This Idempotency-Key was used for another delivery. Send a new one.');
    }
    const outcome =
      earlier?.outcome ??
      webhooks.retry(deliveryId) ??
      ctx.throw(404, 'No delivery has this id. GET /api/WebhookDelivery lists them.');
    retriesByKey.set(key, { deliveryId, outcome });
    ctx.type = 'json';
    ctx.body = stringifyJson(await outcome);
  });

  return router;
}
