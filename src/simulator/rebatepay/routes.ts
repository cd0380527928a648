import { json } from 'node:stream/consumers';
import Router from '@koa/router';
import { EVENT_TYPES } from '../../providers/rebatepay/event-types.js';
import type { Delivery, Webhooks } from './webhooks.js';

const SECRET_PREFIX_LENGTH = 10;

/** An error that the API answers as JSON. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The paths are ReBate Pay's. The replies' shapes are undocumented, so these are assumptions. */
export function createRoutes(webhooks: Webhooks): Router {
  const router = new Router({ prefix: '/api', sensitive: true });
  const retriesByKey = new Map<string, { deliveryId: string; outcome: Promise<Delivery> }>();

  router.post('/WebhookEndpoint', async (ctx) => {
    const body: unknown = await json(ctx.req).catch(() => undefined);
    if (typeof body !== 'object' || body === null) throw new Refusal(400, 'The body must be a JSON object.');
    const { url, events } = body as Record<string, unknown>;
    if (!isWebUrl(url)) throw new Refusal(400, 'url must be an http or https URL.');
    if (!isTypeList(events)) throw new Refusal(400, `events must list one or more of: ${EVENT_TYPES.join(', ')}.`);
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
    ctx.body = { data: webhooks.deliveries };
  });

  router.post('/WebhookDelivery/:id/Retry', async (ctx) => {
    const deliveryId = ctx.params.id ?? '';
    const key = ctx.get('Idempotency-Key');
    if (!key) throw new Refusal(400, 'A retry needs an Idempotency-Key header.');
    const earlier = retriesByKey.get(key);
    if (earlier && earlier.deliveryId !== deliveryId) {
      throw new Refusal(409, 'This Idempotency-Key was used for another delivery. Send a new one.');
    }
    const outcome = earlier?.outcome ?? webhooks.retry(deliveryId);
    if (!outcome) throw new Refusal(404, 'No delivery has this id. GET /api/WebhookDelivery lists them.');
    retriesByKey.set(key, { deliveryId, outcome });
    ctx.body = await outcome;
  });

  return router;
}

function isWebUrl(value: unknown): value is string {
  return typeof value === 'string' && URL.canParse(value) && /^https?:$/.test(new URL(value).protocol);
}

function isTypeList(value: unknown): value is string[] {
  return Array.isArray(value) && value.length > 0 && value.every((type: string) => EVENT_TYPES.includes(type));
}
