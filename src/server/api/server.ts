import { createServer, type Server } from 'node:http';
import Router from '@koa/router';
import Koa, { type Middleware } from 'koa';
import { stringifyJson } from '../../runtime/json.js';
import { addProbes } from '../../runtime/probes.js';
import type { Logger } from '../../runtime/telemetry.js';
import { readInstallation } from '../../store/installation.js';
import { readInput } from './input.js';
import { renderMetrics } from './metrics.js';
import { openApiDocument } from './openapi.js';
import { Problem, toProblem } from './problem.js';
import type { ApiDependencies, Route } from './route.js';
import { allRoutes } from './routes/index.js';
import { authorize, createRoleFinder } from './tokens.js';

interface ApiOptions extends ApiDependencies {
  /** The console's pages, which are served on the same port and call these routes. */
  pages?: (routes: Route[]) => Middleware;
}

/** The server is not yet listening. */
export function createApi(deps: ApiOptions): Server {
  const routes = allRoutes(deps);
  const roleOf = createRoleFinder(deps.settings);
  const router = new Router();

  for (const route of routes) {
    router[route.method](`/v1${route.path.replace(/\{(\w+)\}/g, ':$1')}`, async (context) => {
      context.state.route = route.name;
      const [, token = ''] = /^bearer +(\S+)$/i.exec(context.get('authorization')) ?? [];
      const role = authorize(roleOf(token), route.least);
      context.type = 'json';
      context.body = stringifyJson(await route.handle(await readInput(route, context), role));
      context.status = route.status ?? 200;
    });
  }
  // The document needs no token and takes tens of milliseconds to make, so it is made only once.
  let openApi: object | undefined;
  router.get('/openapi.json', (context) => {
    context.body = openApi ??= openApiDocument(routes);
  });
  addProbes(router, deps, () => readInstallation(deps.db));
  router.get('/metrics', async (context) => {
    context.body = await renderMetrics(deps);
    context.set('content-type', deps.metrics.registry.contentType);
  });

  const app = new Koa();
  if (deps.pages) app.use(deps.pages(routes));
  app.use(answerProblems(deps.log)).use(router.routes()).use(router.allowedMethods());
  app.on('error', (error: unknown) => deps.log.debug({ error }, 'Connection to the API port failed'));
  const handle = app.callback();
  return createServer({ keepAliveTimeout: 65_000 }, (request, response) => void handle(request, response));
}

function answerProblems(log: Logger): Middleware<{ route?: string }> {
  return async (context, next) => {
    try {
      await next();
      if (context.status === 404)
        throw new Problem(404, 'no_route', 'Nothing is here. /openapi.json lists the routes.');
      if (context.status === 405)
        throw new Problem(405, 'wrong_method', `This route takes ${context.response.get('allow')}.`);
    } catch (error) {
      // Log the route's name, because the path may hold an email address.
      if (!(error instanceof Problem)) log.error({ route: context.state.route, error }, 'API request failed');
      const problem = toProblem(error);
      context.status = problem.status;
      context.body = problem.toJSON();
      context.type = 'application/problem+json';
      if (problem.status === 401) context.set('WWW-Authenticate', 'Bearer');
      if (problem.status === 503) context.set('Retry-After', '5');
    }
  };
}
