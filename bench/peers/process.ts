/**
 * The two senders that billhook's deliveries are compared with. Both read billhook's own events from its database, open
 * them, sign them and post them over connections that are kept alive.
 */
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import Router from '@koa/router';
import Koa from 'koa';
import pMap from 'p-map';
import pg from 'pg';
import PgBoss from 'pg-boss';
import { createSealer } from '../../src/runtime/seal.js';
import { parseSettings } from '../../src/server/config/index.js';
import { serveOnLoopback } from '../script.js';
import { postSigned, type Target } from '../signing.js';

export interface Tuning {
  workers: number;
  batchSize: number;
  /** For each worker. */
  openRequests: number;
}

/** The events to send are those that billhook holds for `endpoint`. */
export interface Order extends Target {
  endpoint: string;
}

interface StoredEvent {
  id: string;
  sealed_body: string;
}

const QUEUE = 'deliveries';
const PLAIN_OPEN_REQUESTS = 32;
/** The shortest that pg-boss allows. */
const POLLING_SECONDS = 0.5;

const settings = parseSettings(process.env, ['DATABASE_URL', 'BILLHOOK_ENCRYPTION_KEY']);
const sealer = createSealer(settings.BILLHOOK_ENCRYPTION_KEY);
const pool = new pg.Pool({ connectionString: settings.DATABASE_URL, idleTimeoutMillis: 0 });
// pg-boss shares the open connections. Its maintenance and its cron are off, so neither can land in a measurement.
const boss = new PgBoss({
  db: { executeSql: (text, values) => pool.query(text, values) },
  supervise: false,
  schedule: false,
});
await boss.start();
await boss.createQueue(QUEUE, { name: QUEUE, retryLimit: 12, retryDelay: 5, retryBackoff: true });

function send(target: Target, { id, sealed_body: sealed }: StoredEvent): Promise<void> {
  return postSigned(target, id, sealer.open(sealed));
}

/** The least that any sender must do: one query, and no record of what was sent. */
async function plainLoop(order: Order): Promise<void> {
  const { rows } = await pool.query<StoredEvent>(
    'select id, sealed_body from billhook.events where id in (select event from billhook.deliveries where endpoint = $1)',
    [order.endpoint],
  );
  await pMap(rows, (event) => send(order, event), { concurrency: PLAIN_OPEN_REQUESTS });
}

/** Leaves a job for each event in a table that is otherwise empty. */
async function fillQueue({ endpoint }: Order): Promise<void> {
  await boss.clearStorage();
  const { rows } = await pool.query<{ event: string }>('select event from billhook.deliveries where endpoint = $1', [
    endpoint,
  ]);
  await boss.insert(rows.map((data) => ({ name: QUEUE, data })));
  await pool.query('vacuum analyze pgboss.job');
}

/** A batch takes three statements: pg-boss fetches the jobs, the handler reads their events, and pg-boss completes them. */
async function startWorkers({ workers, batchSize, openRequests, ...target }: Order & Tuning): Promise<void> {
  async function startWorker(): Promise<void> {
    const options = { batchSize, pollingIntervalSeconds: POLLING_SECONDS, priority: false };
    const worker: string = await boss.work<{ event: string }>(QUEUE, options, async (jobs) => {
      const { rows } = await pool.query<StoredEvent>('select id, sealed_body from billhook.events where id = any($1)', [
        jobs.map(({ data }) => data.event),
      ]);
      await pMap(rows, (event) => send(target, event), { concurrency: openRequests });
      // Otherwise the worker would wait out the rest of its polling interval before it fetched the next batch.
      boss.notifyWorker(worker);
    });
  }
  await Promise.all(Array.from({ length: workers }, startWorker));
}

function stopWorkers(): Promise<void> {
  return boss.offWork(QUEUE);
}

const router = new Router();
for (const command of [plainLoop, fillQueue, startWorkers, stopWorkers]) {
  router.post(`/${command.name}`, async (context) => {
    await command((await json(context.req)) as Order & Tuning);
    context.status = 204;
  });
}
const handle = new Koa().use(router.routes()).callback();
await serveOnLoopback(createServer((request, response) => void handle(request, response)));
