/** The baseline's worker process, with the SDK's defaults. */
import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { NativeConnection, Worker } from '@temporalio/worker';
import pg from 'pg';
import { createClient } from '../../src/providers/recurly/api/client.js';
import { parseSettings } from '../../src/server/config/index.js';
import { TASK_QUEUE } from '../../workflows/messages.js';
import { READY } from '../script.js';
import { createActivities } from './activities.js';

const settings = parseSettings(process.env, ['TEMPORAL_ADDRESS', 'DATABASE_URL', 'RECURLY_API_KEY', 'RECURLY_API_URL']);
const { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE: namespace } = settings;

const client = new Client({ connection: await Connection.connect({ address }), namespace });
const pool = new pg.Pool({ connectionString: settings.DATABASE_URL, max: 16 });
// The SDK's host is fixed, so it reaches the simulator through billhook's adapter.
const api = createClient(
  { apiKey: settings.RECURLY_API_KEY, region: 'us', url: settings.RECURLY_API_URL },
  { signal: new AbortController().signal },
);

const worker = await Worker.create({
  connection: await NativeConnection.connect({ address }),
  namespace,
  taskQueue: TASK_QUEUE,
  workflowsPath: fileURLToPath(new URL('workflows.ts', import.meta.url)),
  activities: createActivities(client, pool, api),
  shutdownForceTime: '10 seconds',
});
console.log(READY);
await worker.run();
process.exit();
