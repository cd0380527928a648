/** Counts the calls that leave no event in a history, from the Temporal server's own Prometheus metrics. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from './load.js';

export const HEARTBEAT = 'RecordActivityTaskHeartbeat';

/** The server publishes its counters once a second. */
const PUBLISHED_WITHIN_MS = 1200;

export async function countCalls(port: number, namespace: string, methods: string[]): Promise<number> {
  await sleep(PUBLISHED_WITHIN_MS);
  const { body } = await call(`http://127.0.0.1:${port}/metrics`, {});
  const counters = (body.match(/^service_requests\{.*/gm) ?? []).filter(
    (line) => line.includes(`namespace="${namespace}"`) && line.includes('service_name="frontend"'),
  );
  assert.ok(counters.length > 0, `Temporal's metrics count no requests for the namespace ${namespace}.`);
  return counters
    .filter((line) => methods.some((method) => line.includes(`operation="${method}"`)))
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
