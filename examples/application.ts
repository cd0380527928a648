/**
 * An application's side of billhook: a page for payers, the page after checkout, and the receiver of events.
 *
 *   billhook endpoints add http://127.0.0.1:4000/billhook --events access.changed
 *   BILLHOOK_READ_TOKEN=… BILLHOOK_ENDPOINT_SECRET=whsec_… npx tsx examples/application.ts
 *   curl 'http://127.0.0.1:4000/reports?account=acme'
 */
import Router from '@koa/router';
import Koa, { type Context } from 'koa';
import getRawBody from 'raw-body';
import { Webhook } from 'standardwebhooks';

const { BILLHOOK_API_URL = 'http://127.0.0.1:3001', APP_PORT = '4000' } = process.env;
const { BILLHOOK_READ_TOKEN, BILLHOOK_ENDPOINT_SECRET } = process.env;
if (!BILLHOOK_READ_TOKEN || !BILLHOOK_ENDPOINT_SECRET)
  throw new Error('Set BILLHOOK_READ_TOKEN and BILLHOOK_ENDPOINT_SECRET.');

interface Access {
  provider: string;
  account: string;
  access: boolean;
  plans: string[];
  sequence: number;
}

/** Stands in for a table in your database. */
const accounts = new Map<string, Access>();

/** Events come late, twice and out of order, so only a higher sequence counts. */
function apply(document: Access): void {
  const last = accounts.get(document.account)?.sequence ?? 0;
  if (document.provider === 'recurly' && document.sequence > last) accounts.set(document.account, document);
}

/** While billhook cannot answer, the last event is used, so that an outage locks no payer out. */
async function ask(account: string, what: 'access' | 'refresh'): Promise<Access | undefined> {
  const response = await fetch(`${BILLHOOK_API_URL}/v1/accounts/recurly/${encodeURIComponent(account)}/${what}`, {
    method: what === 'refresh' ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${String(BILLHOOK_READ_TOKEN)}` },
    signal: AbortSignal.timeout(what === 'refresh' ? 20_000 : 3000),
  }).catch(() => undefined);
  if (response?.ok) return (await response.json()) as Access;
  console.error(`billhook did not answer (${response?.status ?? 'unreachable'}).`);
  return accounts.get(account);
}

/** Stands in for your session. A real application never takes the account from the URL. */
function accountOf(context: Context): string {
  return context.URL.searchParams.get('account') ?? context.throw(401, 'Add ?account=<code>.');
}

const router = new Router();

router.get('/reports', async (context) => {
  const answer = (await ask(accountOf(context), 'access')) ?? context.throw(503);
  context.status = answer.access ? 200 : 402;
  context.body = answer.access ? `Your reports, on ${answer.plans.join(' and ')}.` : 'Subscribe to see reports.';
});

// The customer can be back from checkout before Recurly's webhook has arrived.
router.get('/welcome', async (context) => {
  const answer = await ask(accountOf(context), 'refresh');
  context.body = answer?.access ? 'Thank you. You are in.' : 'We are still confirming your payment.';
});

const webhook = new Webhook(BILLHOOK_ENDPOINT_SECRET);

router.post('/billhook', async (context) => {
  // The signature covers the raw bytes, so no JSON parser may come first.
  const body = await getRawBody(context.req, { limit: '2mb' });
  let event;
  try {
    event = webhook.verify(body, context.headers as Record<string, string>) as { type: string; data: Access };
  } catch {
    return context.throw(401, 'The signature does not match.');
  }
  if (event.type === 'access.changed') apply(event.data);
  context.status = 204;
});

new Koa()
  .use(router.routes())
  .listen(Number(APP_PORT), '127.0.0.1', () => console.log(`Listening on http://127.0.0.1:${APP_PORT}`));
