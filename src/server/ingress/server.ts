/** The webhook port. It faces the internet, so it has these routes and nothing else. */
import { createServer, STATUS_CODES, type Server } from 'node:http';
import Router from '@koa/router';
import Koa, { type Context, type Next } from 'koa';
import { providers } from '../../billing/model.js';
import { SECOND } from '../../billing/time.js';
import { addProbes } from '../../runtime/probes.js';
import { createReceiver, type IngressDependencies } from './receive.js';
import { WebhookRefusal, toRefusal } from '../../providers/verify/refusal.js';
import { checkIngressReady } from './temporal.js';

const TIMEOUTS = {
  headersTimeout: 3 * SECOND,
  // Ends a request that is still sending after it was refused.
  requestTimeout: 6 * SECOND,
  connectionsCheckingInterval: SECOND / 2,
  // Longer than a load balancer's usual 60 s. Otherwise the balancer could reuse a connection just as it closes.
  keepAliveTimeout: 65 * SECOND,
};

/** The server is not yet listening. */
export function createIngress(dependencies: IngressDependencies): Server {
  const receive = createReceiver(dependencies);

  const router = new Router();
  for (const provider of providers) router.post(`/webhooks/${provider}`, (context) => receive(provider, context));
  addProbes(router, dependencies, () => checkIngressReady(dependencies));

  const app = new Koa();
  app.use(answerRefusals);
  app.use(router.routes());
  app.use((context) => refuseOtherRoutes(context, router));
  // Only the errors of sockets get this far, such as a sender hanging up. Koa would print each one's stack.
  app.on('error', (error: unknown) => dependencies.log.debug({ error }, 'Connection to the webhook port failed'));

  const handle = app.callback();
  return createServer(TIMEOUTS, (request, response) => void handle(request, response));
}

/** Answers each refusal with an RFC 9457 problem document. */
async function answerRefusals(context: Context, next: Next): Promise<void> {
  try {
    await next();
  } catch (error) {
    const { status, cause, message } = toRefusal(error);
    context.status = status;
    context.body = { type: 'about:blank', title: STATUS_CODES[status], status, detail: message, code: cause };
    context.type = 'application/problem+json';
    if (status === 503) context.set('Retry-After', '10');
    // Some HTTP clients send their credentials only once challenged.
    if (cause === 'credentials') context.set('WWW-Authenticate', 'Basic realm="billhook", charset="UTF-8"');
    if (cause === 'incomplete_body') context.set('Connection', 'close');
    // Read and discard the rest of the body. If the connection closed while the sender was still writing, the sender
    // would never see this answer.
    context.req.resume();
  }
}

function refuseOtherRoutes(context: Context, router: Router): never {
  const allowed = router.match(context.path, context.method).path.flatMap((route) => route.methods);
  if (allowed.length === 0) {
    throw new WebhookRefusal(
      'no_route',
      `Nothing is here. Post to ${providers.map((name) => `/webhooks/${name}`).join(' or ')}.`,
    );
  }
  context.set('Allow', allowed.join(', '));
  throw new WebhookRefusal('wrong_method', `This route does not take that method. Use ${allowed.join(' or ')}.`);
}
