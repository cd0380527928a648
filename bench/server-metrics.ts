/** Counts a namespace's calls to Temporal, from the server's own Prometheus metrics. Some calls leave no event in a history. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from './load.js';

export const HEARTBEAT = 'RecordActivityTaskHeartbeat';

/** The server publishes its counters once a second. */
const PUBLISHED_WITHIN_MS = 1200;

/** The number of calls of each gRPC method. */
export type Calls = Map<string, number>;

export async function countCalls(port: number, namespace: string, since?: Calls): Promise<Calls> {
  await sleep(PUBLISHED_WITHIN_MS);
  const { body } = await call(`http://127.0.0.1:${port}/metrics`, {});
  const counters = (body.match(/^service_requests\{.*/gm) ?? []).filter(
    (line) => line.includes(`namespace="${namespace}"`) && line.includes('service_name="frontend"'),
  );
  assert.ok(counters.length > 0, `Temporal's metrics count no requests for the namespace ${namespace}.`);
  const calls: Calls = new Map();
  for (const line of counters) {
    const method = /operation="(\w+)"/.exec(line)?.[1] ?? '';
    calls.set(method, (calls.get(method) ?? -(since?.get(method) ?? 0)) + Number(line.split(' ').at(-1)));
  }
  return calls;
}
