/** The ports of a process, and the order in which they are given up. */
import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../billing/time.js';
import { listen, type Port } from '../runtime/listen.js';
import type { ProcessState } from '../runtime/probes.js';
import type { Settings } from './config/index.js';

/** The API waits up to 15 s for Temporal. */
const FINISH_REQUESTS_WITHIN = 20 * SECOND;

type PortSetting = 'PORT' | 'BILLHOOK_API_PORT' | 'BILLHOOK_METRICS_PORT';

export interface Ports {
  /** Returns the port's URL. */
  open: (server: Server, setting: PortSetting, host?: string) => Promise<string>;
  /** Goes on serving for as long as a load balancer needs to notice that the process is not ready. */
  drain: () => Promise<void>;
  /** Closes the webhook port and the API's, and resolves once their requests have been answered. */
  closeRequestPorts: () => Promise<unknown>;
  /** The metrics port is closed last, so that a worker stays alive to its probes while it finishes its work. */
  closeMetricsPort: () => Promise<void>;
}

export function createPorts(settings: Settings, state: ProcessState): Ports {
  const requestPorts: Port[] = [];
  let metricsPort: Port | undefined;

  return {
    async open(server, setting, host) {
      const port = await listen(server, setting, settings[setting] ?? 0, host, FINISH_REQUESTS_WITHIN);
      if (setting === 'BILLHOOK_METRICS_PORT') metricsPort = port;
      else requestPorts.push(port);
      return port.url;
    },
    async drain() {
      for (const port of requestPorts) port.endKeepAlive();
      if (requestPorts.length > 0 && state.probed) await sleep(settings.BILLHOOK_SHUTDOWN_DELAY);
    },
    closeRequestPorts: () => Promise.all(requestPorts.map((port) => port.close())),
    closeMetricsPort: async () => metricsPort?.close(),
  };
}
