/** The comparison for access reads: Koa, and one prepared, indexed SELECT on billhook's own table. */
import { createServer } from 'node:http';
import Router from '@koa/router';
import Koa from 'koa';
import pg from 'pg';
import { serveOnLoopback } from './script.js';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 16 });

const router = new Router().get('/v1/accounts/:provider/:code/access', async (context) => {
  const { provider, code } = context.params;
  const { rows } = await pool.query<{ subscription: { access: boolean } }>({
    name: 'read',
    text: 'select subscription from billhook.subscriptions where account = $1 and provider = $2',
    values: [code, provider],
  });
  const subscriptions = rows.map(({ subscription }) => subscription);
  context.body = { account: code, access: subscriptions.some(({ access }) => access), subscriptions };
});

const handle = new Koa().use(router.routes()).callback();
await serveOnLoopback(createServer((request, response) => void handle(request, response)));
