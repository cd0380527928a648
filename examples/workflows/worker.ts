/**
 * A worker of your own, with three workflows that react to billing.
 *
 *   npm run pack:sdk && npm install --no-save ./billhook-sdk-*.tgz     (in a clone of billhook)
 *   billhook endpoints add --workflow dunning --task-queue app --events subscription.past_due
 *   billhook endpoints add --workflow trialReminder --task-queue app --events subscription.started,subscription.reactivated
 *   billhook endpoints add --workflow tenant --task-queue app --events access.changed,subscription.expired
 *   BILLHOOK_APP_TOKEN=… npx tsx examples/workflows/worker.ts
 */
import { fileURLToPath } from 'node:url';
import { NativeConnection, Worker } from '@temporalio/worker';
import { createClient } from 'billhook-sdk/client';
import { createActivities } from './activities.js';

const { TEMPORAL_ADDRESS: address, APP_NAMESPACE: namespace = 'default' } = process.env;
const { BILLHOOK_API_URL: url = 'http://127.0.0.1:3001', BILLHOOK_APP_TOKEN: token } = process.env;

const connection = await NativeConnection.connect({ address });
const worker = await Worker.create({
  connection,
  namespace,
  taskQueue: 'app',
  workflowsPath: fileURLToPath(new URL('workflows.ts', import.meta.url)),
  activities: createActivities(console.log, (provider, account) =>
    createClient({ url, token, provider }).access(account),
  ),
});
await worker.run().finally(() => connection.close());
