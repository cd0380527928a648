import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Client } from '@temporalio/client';
import { parseSettings } from '../../../../src/server/config/index.js';
import { createIngress } from '../../../../src/server/ingress/server.js';
import { createLogger, createMetrics } from '../../../../src/runtime/telemetry.js';
import { startedProcess } from '../../../support/process.js';
import { sealer } from '../../providers/verify/samples.js';

/** An ingress on a free port, with its log and metrics at hand. */
export async function startIngress(client: Client, environment: Record<string, string>, keys = {}) {
  const lines: Record<string, unknown>[] = [];
  const log = createLogger('info', { write: (line) => lines.push(JSON.parse(line)) });
  const metrics = createMetrics();
  const server = createIngress({
    settings: parseSettings(environment),
    client,
    sealer,
    metrics,
    log,
    ...startedProcess(),
    ...keys,
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;

  async function request(path: string, init?: RequestInit) {
    const response = await fetch(url + path, init);
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  return {
    server,
    port,
    url,
    lines,
    request,
    metrics: () => metrics.registry.metrics(),
    post: (provider: string, body, headers = {}) =>
      request(`/webhooks/${provider}`, { method: 'POST', body, headers, duplex: 'half' }),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** The notification that a workflow was started with. */
export async function inputOf(client: Client, workflowId: string) {
  const { events } = await client.workflow.getHandle(workflowId).fetchHistory();
  return JSON.parse(Buffer.from(events[0].workflowExecutionStartedEventAttributes.input.payloads[0].data).toString());
}
