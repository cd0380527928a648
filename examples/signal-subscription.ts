/**
 * Tells a subscription to fetch its state again, directly through Temporal, and prints that state.
 *
 *   npx tsx examples/signal-subscription.ts <Recurly uuid> <renew | cancel | payment | refresh> [reason]
 */
import { userInfo } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import {
  signalNames,
  signals,
  statusQuery,
  TASK_QUEUE,
  workflowIds,
  type SubscriptionRef,
} from 'billhook-sdk/messages';

const [id = '', typedName, reason] = process.argv.slice(2);
const name = signalNames.find((each) => each === typedName);
if (!name || !/^[\da-f]{32}$/.test(id)) {
  console.error(`Usage: signal-subscription.ts <uuid: 32 lower-case hex digits> <${signalNames.join(' | ')}> [reason]`);
  process.exit(1);
}

const connection = await Connection.connect({ address: process.env.TEMPORAL_ADDRESS });
const client = new Client({ connection, namespace: process.env.TEMPORAL_NAMESPACE ?? 'billhook' });
const subscription: SubscriptionRef = { provider: 'recurly', id };

// Signal-with-start also reaches a subscription whose workflow has finished, or never began.
const handle = await client.workflow.signalWithStart('subscriptionLifecycle', {
  workflowId: workflowIds.subscription(subscription),
  taskQueue: TASK_QUEUE,
  args: [subscription],
  signal: signals[name],
  signalArgs: [{ actor: userInfo().username, reason }],
});

// A signal is pending until Recurly's answer is committed.
const status = await connection.withDeadline(Date.now() + 60_000, async () => {
  for (;;) {
    const answer = await handle.query(statusQuery);
    if (answer.pending === 0) return answer;
    await sleep(250);
  }
});
console.log(JSON.stringify(status, null, 2));
await connection.close();
