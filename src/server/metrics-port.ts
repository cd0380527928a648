/** BILLHOOK_METRICS_PORT: the metrics and the probes of a worker, or of an ingress that runs alone. */
import { createServer, type Server } from 'node:http';
import Router from '@koa/router';
import Koa from 'koa';
import { addProbes } from '../runtime/probes.js';
import { renderRegistries } from '../runtime/telemetry.js';
import type { ProcessDeps } from './config/process.js';

/** The server is not yet listening. */
export function createMetricsServer(deps: ProcessDeps, checkReady: () => Promise<unknown>): Server {
  const router = new Router();
  addProbes(router, deps, checkReady);
  router.get('/metrics', async (context) => {
    context.body = await renderRegistries(deps.metrics);
    context.set('content-type', deps.metrics.registry.contentType);
  });

  const app = new Koa();
  app.use(router.routes());
  app.on('error', (error: unknown) => deps.log.debug({ error }, 'A request to the metrics port failed'));
  const handle = app.callback();
  return createServer((request, response) => void handle(request, response));
}
