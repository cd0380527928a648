/**
 * A worker of your own, which delivers each one-off purchase once.
 *
 *   billhook endpoints add --workflow fulfil --per event --task-queue shop --events rebatepay.payment.succeeded
 *   npx tsx examples/fulfil/worker.ts
 */
import { fileURLToPath } from 'node:url';
import { NativeConnection, Worker } from '@temporalio/worker';
import { createActivities } from './activities.js';

const { TEMPORAL_ADDRESS: address, APP_NAMESPACE: namespace = 'default' } = process.env;

const connection = await NativeConnection.connect({ address });
const worker = await Worker.create({
  connection,
  namespace,
  taskQueue: 'shop',
  workflowsPath: fileURLToPath(new URL('workflows.ts', import.meta.url)),
  activities: createActivities(console.log),
});
await worker.run().finally(() => connection.close());
