/** An ingress with no worker behind it, so that nothing but acknowledging is measured. */
import assert from 'node:assert/strict';
import type { Client } from '@temporalio/client';
import type { Answer } from '../src/simulator/recurly/sender.js';
import type { RecurlyNotification } from '../src/simulator/recurly/simulator.js';
import { deployBillhook, PRODUCTION_ALLOWANCE } from './billhook.js';
import { paying } from './customers.js';
import { inLanes, post } from './load.js';
import type { Rig } from './rig.js';

export interface Unattended {
  client: Client;
  /** That many notifications of renewals, never sent before. */
  fresh: (count: number) => RecurlyNotification[];
  post: (notification: RecurlyNotification) => Promise<Answer>;
  /** Stops the ingress, and checks that Temporal holds a workflow for each 200. */
  finish: () => Promise<void>;
}

export async function startUnattended(rig: Rig, name: string): Promise<Unattended> {
  const { client, simulator, env, due, startIngress } = await deployBillhook(
    rig,
    name,
    PRODUCTION_ALLOWANCE,
    paying(1),
  );
  const ingress = await startIngress();
  const acknowledged: string[] = [];

  return {
    client,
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
      await inLanes(acknowledged, 8, (workflowId) => client.workflow.getHandle(workflowId).describe());
    },
  };
}
