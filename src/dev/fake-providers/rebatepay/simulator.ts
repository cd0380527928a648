import Koa from 'koa';
import type { Listening } from '../../../runtime/listen.js';
import { serveSimulator } from '../serve.js';
import { createRoutes } from './routes.js';
import { newId, rebatePayNotification } from './sender.js';
import { createWebhooks, type Webhooks } from './webhooks.js';

export interface RebatePaySimulator extends Listening, Webhooks {
  apiKey: string;
  /** Builds a notification without sending it. */
  notification: typeof rebatePayNotification;
  /** Every answered request. `at` is in epoch milliseconds. */
  requests: { method: string; path: string; idempotencyKey: string | undefined; at: number; status: number }[];
}

export async function startRebatePaySimulator(): Promise<RebatePaySimulator> {
  const apiKey = newId('key');
  const webhooks = createWebhooks();
  const requests: RebatePaySimulator['requests'] = [];

  const app = new Koa()
    .use(async (ctx, next) => {
      const at = Date.now();
      try {
        if (ctx.get('Authorization') !== `Bearer ${apiKey}`)
          ctx.throw(401, "Send the simulator's API key as a Bearer token.");
        await next();
      } catch (error) {
        if (!(error instanceof Koa.HttpError)) throw error;
        ctx.status = error.status;
        ctx.body = { error: { message: error.message } };
      }
      const idempotencyKey = ctx.get('Idempotency-Key') || undefined;
      requests.push({ method: ctx.method, path: ctx.path, idempotencyKey, at, status: ctx.status });
    })
    .use(createRoutes(webhooks).routes())
    .use((ctx) => ctx.throw(404, `The simulator has no route for ${ctx.method} ${ctx.path}.`));

  return { ...(await serveSimulator(app)), ...webhooks, apiKey, notification: rebatePayNotification, requests };
}
