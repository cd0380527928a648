import assert from 'node:assert/strict';
import { workflowIds } from '../../workflows/messages.js';
import type { Bench } from '../bench.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT, replyOf } from '../billhook.js';
import { oneAccount } from '../customers.js';
import { assertStoreMatchesSite, untilCommitted } from '../deployment.js';
import { startedSince, totalOf, untilMatching, untilRouted } from '../executions.js';
import { importOnly } from '../import.js';
import { postAll, secondsOf } from '../load.js';
import { figure, type Row } from '../report.js';

const MOST_KB = 100;
const ACCOUNT = 'reseller';

export async function largeAccount({ rig, scaled }: Bench): Promise<Row[]> {
  const count = Math.max(2, scaled(3200));
  const deployment = await deployBillhook(rig, 'reseller', PRODUCTION_RATE_LIMIT, oneAccount(ACCOUNT, count));
  const { client, simulator, env, due } = deployment;
  const { site } = simulator;
  const [changed = '', expired = ''] = due.slice(-2);
  await importOnly(deployment);
  const [api, ingress] = await Promise.all([
    deployment.startApi(),
    deployment.startIngress(),
    deployment.startWorker(),
  ]);

  const since = new Date();
  site.expire(expired);
  const notifications = site.takeNotifications();
  const expirySeconds = await secondsOf(async () => {
    await postAll(ingress.url, env.RECURLY_WEBHOOK_SECRET, notifications);
    await untilCommitted(deployment, notifications.length);
  });
  await assertStoreMatchesSite(deployment);
  await untilRouted(client, since, notifications.length);
  const itsWorkflow = `WorkflowId = "${workflowIds.subscription({ provider: 'recurly', id: expired })}"`;
  await untilMatching(client, `${itsWorkflow} AND ExecutionStatus = "Completed"`, 1);

  // This change's notification is never posted, so only the refresh can find it.
  site.change(changed, { plan: 'enterprise' });
  const refreshed = await api.ask(`/v1/accounts/recurly/${ACCOUNT}/refresh`, {});
  assert.deepEqual(replyOf(refreshed).plans, site.truth(ACCOUNT).plans);
  await assertStoreMatchesSite(deployment);
  await untilMatching(client, 'WorkflowType = "reconcileAccount" AND ExecutionStatus = "Completed"', 1);

  const kB = (await totalOf(client, `${startedSince(since)} OR ${itsWorkflow}`)).bytes / 1000;
  return [
    {
      measure: `One expiry, and \`refresh\`, on an account with ${figure(count)} subscriptions`,
      target: `both succeed; under ${MOST_KB} kB of history`,
      billhook: `${figure(expirySeconds)} s and ${figure(refreshed.seconds)} s; ${figure(kB)} kB in all`,
      comparison: '',
      met: kB < MOST_KB,
    },
  ];
}
