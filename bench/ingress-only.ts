/** An ingress with no worker behind it, so that nothing but acknowledging is measured. */
import assert from 'node:assert/strict';
import type { Client } from '@temporalio/client';
import type { WebhookResponse } from '../src/dev/fake-providers/post.js';
import type { RecurlyNotification } from '../src/dev/fake-providers/recurly/simulator.js';
import { until } from '../src/dev/fake-providers/until.js';
import { deployBillhook, PRODUCTION_RATE_LIMIT } from './billhook.js';
import { paying } from './customers.js';
import { post, STALLED_MS } from './load.js';
import type { Rig } from './rig.js';

export interface IngressOnly {
  client: Client;
  ingressPid: number;
  /** Makes that many notifications of renewals, none of which has been sent before. */
  fresh: (count: number) => RecurlyNotification[];
  post: (notification: RecurlyNotification) => Promise<WebhookResponse>;
  /** Stops the ingress, and checks that Temporal holds a workflow for each 200. */
  finish: () => Promise<void>;
}

export async function startIngressOnly(rig: Rig, name: string): Promise<IngressOnly> {
  const { client, simulator, env, due, startIngress } = await deployBillhook(
    rig,
    name,
    PRODUCTION_RATE_LIMIT,
    paying(1),
  );
  const ingress = await startIngress();
  const acknowledged: string[] = [];

  return {
    client,
    ingressPid: ingress.pid,
    fresh(count) {
      const notifications = [];
      while (notifications.length < count) {
        for (const uuid of due) simulator.site.renew(uuid);
        notifications.push(...simulator.site.takeNotifications());
      }
      return notifications.slice(0, count);
    },
    async post(notification) {
      const answer = await post(ingress.url, env.RECURLY_WEBHOOK_SECRET, notification);
      if (answer.status === 200) acknowledged.push((JSON.parse(answer.body) as { workflowId: string }).workflowId);
      return answer;
    },
    async finish() {
      await ingress.stop();
      assert.equal(new Set(acknowledged).size, acknowledged.length, 'Two notifications were given one workflow');
      const unlisted = new Set(acknowledged);
      async function areAllListed(): Promise<boolean> {
        for await (const { workflowId } of client.workflow.list()) unlisted.delete(workflowId);
        return unlisted.size === 0;
      }
      await until('Temporal lists a workflow for each 200', areAllListed, STALLED_MS);
    },
  };
}
