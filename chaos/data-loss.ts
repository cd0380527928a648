/** Takes Temporal's data away, and finds out exactly which notifications went with it. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { until } from '../src/dev/fake-providers/until.js';
import { connectTemporal } from '../src/temporal/connect.js';
import type { Cluster } from './cluster.js';
import type { DataLoss } from './observations.js';
import type { Parts } from './start.js';

/** A server that has just started takes a while to list the workflows of its last moments. */
const LISTED_WITHIN_MS = 60_000;

/** Resolves once an empty Temporal is running. The function that it returns looks into the lost data, which takes a while. */
export async function eraseTemporal(parts: Parts): Promise<() => Promise<DataLoss>> {
  const { cluster, sender, leavers, receiver } = parts;
  const { restart, openLostData } = await cluster.eraseTemporal();
  const at = Date.now();
  const [{ inStore, subscriptions }] = await Promise.all([
    until('the store is listed', () => listStore(cluster)),
    restart(),
  ]);

  return async () => {
    // An erased account's notifications are missing from the store too. Only an undelivered late one needs an excuse.
    const delivered = JSON.stringify(receiver.events);
    const erased = leavers.erasures.flatMap(({ notifications, late }) =>
      notifications.filter((id) => !late.some((each) => each.id === id) || delivered.includes(id)),
    );
    const wanted = [...sender.acknowledged.values()]
      .filter(({ id, sentAt }) => sentAt < at && !erased.includes(id) && !inStore.some((stored) => stored.includes(id)))
      .map(({ id }) => id);
    if (wanted.length === 0) return { at, inStore, subscriptions, inTemporal: [] };

    const server = await openLostData();
    const { client, close } = await connectTemporal({ address: server.address }, 'billhook');
    try {
      return { at, inStore, subscriptions, inTemporal: await findRunning(client, wanted) };
    } finally {
      await close();
      await server.stop();
    }
  };
}

async function listStore(cluster: Cluster): Promise<Pick<DataLoss, 'inStore' | 'subscriptions'>> {
  async function idsAt(path: '/notifications' | '/subscriptions'): Promise<string[]> {
    const ids: string[] = [];
    for await (const { id } of cluster.api().each('GET', path, { query: { limit: 1000 } })) ids.push(id);
    return ids;
  }
  return { inStore: await idsAt('/notifications'), subscriptions: await idsAt('/subscriptions') };
}

async function findRunning(client: Client, notifications: string[]): Promise<string[]> {
  const query = 'WorkflowType = "routeNotification" AND ExecutionStatus = "Running"';
  for (const deadline = Date.now() + LISTED_WITHIN_MS; ;) {
    const running: string[] = [];
    for await (const { workflowId } of client.workflow.list({ query })) running.push(workflowId);
    const hasAll = notifications.every((id) => running.some((workflowId) => workflowId.includes(id)));
    if (hasAll || Date.now() > deadline) return running;
    await sleep(1000);
  }
}
