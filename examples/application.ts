/**
 * An application that gates a page, a seat limit and SSO, and keeps its payers in while billhook is down.
 *
 *   billhook features apply examples/features.yaml
 *   billhook endpoints add http://127.0.0.1:4000/billhook --events access.changed
 *   BILLHOOK_APP_TOKEN=… BILLHOOK_ENDPOINT_SECRET=whsec_… npx tsx examples/application.ts
 *   curl http://127.0.0.1:4000/acme/reports
 */
import Router from '@koa/router';
import { createClient, type Account } from 'billhook-sdk/client';
import Koa from 'koa';
import getRawBody from 'raw-body';

const { BILLHOOK_API_URL = 'http://127.0.0.1:3001', BILLHOOK_APP_TOKEN, BILLHOOK_ENDPOINT_SECRET } = process.env;
const billing = createClient({ url: BILLHOOK_API_URL, token: BILLHOOK_APP_TOKEN, secret: BILLHOOK_ENDPOINT_SECRET });
const members = new Map<string, number>();

const router = new Router<{ account: Account }>()
  // A real application takes the account from its session, never from the URL.
  .param('code', async (code, context, next) => {
    context.state.account = await (context.query.checkout ? billing.refresh(code) : billing.access(code));
    await next();
  })
  .get('/:code/reports', (context) => {
    context.body = context.state.account.access ? 'Your reports.' : context.throw(402, 'Subscribe to see reports.');
  })
  .post('/:code/members', (context) => {
    const { account, seats } = context.state.account;
    const wanted = (members.get(account) ?? 0) + 1;
    members.set(account, wanted <= seats ? wanted : context.throw(402, 'Buy another seat.'));
    context.status = 201;
  })
  .get('/:code/sso', (context) => {
    context.body = context.state.account.can('sso') ? 'Your SSO settings.' : context.throw(402, 'Add SSO.');
  })
  .post('/billhook', async (context) => {
    await billing.receive(await getRawBody(context.req, { limit: '5mb' }), context.headers);
    context.status = 204;
  });

new Koa().use(router.routes()).listen(Number(process.env.APP_PORT ?? 4000), '127.0.0.1', () => console.log('Ready'));
