import type { Server } from 'node:http';
import type { Client } from '@temporalio/client';
import { createSealer } from '../runtime/seal.js';
import { createSessionStore } from '../store/console-sessions.js';
import { install } from '../store/installation.js';
import { createMetricsServer } from './api/metrics.js';
import { createApi } from './api/server.js';
import type { Simulation } from './api/simulation.js';
import { openStore, reachTemporal, type Backend } from './backends.js';
import type { SettingsWith } from './config/index.js';
import type { ProcessRole } from './config/roles.js';
import { createConsole } from './console/index.js';
import { signedInLink } from './console/sign-in.js';
import { createIngress } from './ingress/server.js';
import { listen } from '../runtime/listen.js';
import { createStops } from '../runtime/stops.js';
import { createMetrics, type Logger } from '../runtime/telemetry.js';
import { retryWhileBusy } from '../temporal/busy.js';
import { connectTemporal } from '../temporal/connect.js';
import { SET_UP_PATIENCE, setUpNamespace } from '../temporal/namespace.js';
import { followKeyRecord } from './follow-key-record.js';
import { watchSchedule } from './watch-schedule.js';

interface ServeOptions {
  settings: SettingsWith<'BILLHOOK_ENCRYPTION_KEY'>;
  roles: readonly ProcessRole[];
  log: Logger;
  /** Keeps the webhook port off the network, for a demo or a test. */
  webhookHost?: string;
  /** Gives the service a billing clock, and the routes that drive a simulated provider. */
  simulation?: Simulation;
  /** For a test or a simulation: the embedded store and Temporal need not survive a power cut. */
  throwaway?: boolean;
}

export interface Service {
  client: Client;
  /** Absent where only the ingress runs. */
  backend?: Backend;
  temporalAddress: string;
  uiUrl?: string;
  webhookUrl?: string;
  apiUrl?: string;
  consoleUrl?: string;
  /** Rejects when a part breaks down. */
  broken: Promise<never>;
  stop: () => Promise<void>;
}

/** Starts each part after the parts that it needs, and stops them in reverse order. */
export async function serve({
  settings,
  roles: wanted,
  log,
  webhookHost,
  simulation,
  throwaway = false,
}: ServeOptions): Promise<Service> {
  const stops = createStops(log);

  try {
    const sealer = createSealer(settings.BILLHOOK_ENCRYPTION_KEY, {
      plainCodes: settings.BILLHOOK_PLAIN_ACCOUNT_CODES,
    });

    const store = wanted.some((role) => role !== 'ingress') ? await openStore(settings, throwaway) : undefined;
    if (store) stops.add(store.close);
    if (store) await install(store.db, sealer);

    // A simulation in a test avoids Temporal's usual ports, because an unrelated worker may be polling there.
    const anyPort = simulation && settings.BILLHOOK_API_PORT === 0;
    const { target, uiUrl } = await reachTemporal({ settings, log, stops }, { anyPort, throwaway });
    const { client, close } = await connectTemporal(target, settings.TEMPORAL_NAMESPACE);
    stops.add(close);
    const isWorker = wanted.includes('worker');
    await retryWhileBusy(client, () => setUpNamespace(client), SET_UP_PATIENCE);
    const parts = { settings, client, sealer, metrics: createMetrics(), log, stops };
    if (store) await watchSchedule(parts, store.db, isWorker);
    const confirmKey = await followKeyRecord(parts, store?.apiDb);

    const backend = store && { db: store.db, client, sealer };
    const { broken, run: stop } = stops;
    const service: Service = { client, backend, temporalAddress: target.address, uiUrl, broken, stop };

    if (store && isWorker) {
      // Loaded only where it is needed: the SDK's worker brings a bundler and a native library.
      const { startWorker } = await import('./worker/index.js');
      await startWorker(parts, store.db, target, simulation?.clock);
    }
    async function open(
      server: Server,
      setting: `${string}PORT` & keyof typeof settings,
      host?: string,
    ): Promise<string> {
      const { url, close } = await listen(server, setting, settings[setting] ?? 0, host);
      stops.add(close);
      return url;
    }
    if (store && wanted.includes('api')) {
      const pages = createConsole.bind(null, { ...parts, simulation, sessionStore: createSessionStore(store.apiDb) });
      const api = createApi({ ...parts, db: store.apiDb, uiUrl, simulation, pages });
      service.apiUrl = await open(api, 'BILLHOOK_API_PORT', settings.BILLHOOK_API_HOST);
      service.consoleUrl = simulation ? signedInLink(service.apiUrl, settings) : `${service.apiUrl}/console`;
    } else if (settings.BILLHOOK_METRICS_PORT !== undefined) {
      await open(createMetricsServer(parts.metrics), 'BILLHOOK_METRICS_PORT', settings.BILLHOOK_API_HOST);
    }
    if (wanted.includes('ingress'))
      service.webhookUrl = await open(createIngress({ ...parts, confirmKey }), 'PORT', webhookHost);
    return service;
  } catch (error) {
    await stops.run();
    throw error;
  }
}
