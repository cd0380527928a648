import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { SECOND } from '../billing/time.js';
import { Failure } from '../runtime/failure.js';
import { createSealer } from '../runtime/seal.js';
import { createSessionStore } from '../store/console-sessions.js';
import { install, readInstallation } from '../store/installation.js';
import type { Store } from '../store/open.js';
import { createApi } from './api/server.js';
import type { Simulation } from './api/simulation.js';
import { openStore, reachTemporal, type Backend } from './backends.js';
import type { SettingsWith } from './config/index.js';
import type { ProcessDeps } from './config/process.js';
import type { ProcessRole } from './config/roles.js';
import { createConsole } from './console/index.js';
import { signedInLink } from './console/sign-in.js';
import { createIngress } from './ingress/server.js';
import { checkIngressReady } from './ingress/temporal.js';
import { createStops, unlessStopping } from '../runtime/stops.js';
import { createMetrics, type Logger } from '../runtime/telemetry.js';
import { createTemporalClient, type TemporalTarget } from '../temporal/connect.js';
import { retentionDays, SET_UP_PATIENCE, setUpNamespace } from '../temporal/namespace.js';
import { isTemporalDown, pingTemporal, waitForTemporal } from '../temporal/wait.js';
import { followKeyRecord } from './follow-key-record.js';
import { createMetricsServer } from './metrics-port.js';
import { createPorts } from './ports.js';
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

interface Urls {
  webhookUrl?: string;
  apiUrl?: string;
  consoleUrl?: string;
  metricsUrl?: string;
}

export interface Service extends Urls {
  client: Client;
  /** Absent where only the ingress runs. */
  backend?: Backend;
  temporalAddress: string;
  uiUrl?: string;
  /** Rejects when a part breaks down. */
  broken: Promise<never>;
  stop: () => Promise<void>;
}

export interface Launch {
  /** Resolves once every role has started, which takes Temporal. The ports may be open long before. */
  ready: Promise<Service>;
  /** Fails readiness, and goes on serving until a load balancer has had time to notice. */
  drain: () => Promise<void>;
  /** May be called at any time, and must be called even if `ready` rejects. */
  stop: () => Promise<void>;
}

/** The ports stay shut for up to this long while a start is going well, so that a usual start answers nobody with 503. */
const OPEN_PORTS_WITHIN = 10 * SECOND;
/** A request may need this process's worker, so the worker goes on for up to this long after the ports have closed. */
const WORKER_OUTLASTS_PORTS_BY = 5 * SECOND;

const pause = (ms: number): Promise<void> => sleep(ms, undefined, { ref: false });

/** Resolves once every role has started. */
export async function serve(options: ServeOptions): Promise<Service> {
  const { ready, stop } = launch(options);
  try {
    return await ready;
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Starts each part after the parts that it needs. The ports do not wait for a Temporal that is down. */
export function launch({ settings, roles, log, webhookHost, simulation, throwaway = false }: ServeOptions): Launch {
  const stops = createStops(log);
  const state = { checked: false, probed: false };
  const ports = createPorts(settings, state);
  const isWorker = roles.includes('worker');
  let hasStarted = false;
  let confirmKey = (): Promise<void> => Promise.resolve();
  let joining: Promise<void> | undefined;
  let answering: Promise<unknown> | undefined;
  let stopped: Promise<void> | undefined;

  /** Everything that needs Temporal. */
  async function join(parts: ProcessDeps, store: Store | undefined, target: TemporalTarget): Promise<void> {
    // An attempt at the set-up may take minutes, so a short call comes first, and an outage is logged at once.
    await waitForTemporal(parts, () => retentionDays(parts.client));
    await waitForTemporal(parts, () => setUpNamespace(parts.client), SET_UP_PATIENCE);
    if (store) await watchSchedule(parts, store.db, isWorker);
    confirmKey = await followKeyRecord(parts, store?.apiDb);
    state.checked = true;

    if (store && isWorker) {
      // Loaded only where it is needed: the SDK's worker brings a bundler and a native library.
      const { startWorker } = await import('./worker/index.js');
      stops.stopping.throwIfAborted();
      await startWorker(parts, store.db, target, simulation?.clock);
    }
    hasStarted = true;
  }

  async function checkWorkerReady(client: Client, store: Store): Promise<void> {
    if (!hasStarted) throw new Failure('starting', 'The worker has not started.');
    await Promise.all([pingTemporal(client), readInstallation(store.apiDb)]);
  }

  async function openPorts(parts: ProcessDeps, store: Store | undefined, uiUrl: string | undefined): Promise<Urls> {
    const urls: Urls = {};
    if (store && roles.includes('api')) {
      const pages = createConsole.bind(null, { ...parts, simulation, sessionStore: createSessionStore(store.apiDb) });
      const api = createApi({ ...parts, db: store.apiDb, uiUrl, simulation, pages });
      urls.apiUrl = await ports.open(api, 'BILLHOOK_API_PORT', settings.BILLHOOK_API_HOST);
      urls.consoleUrl = simulation ? signedInLink(urls.apiUrl, settings) : `${urls.apiUrl}/console`;
    }
    if (settings.BILLHOOK_METRICS_PORT !== undefined && (isWorker || !roles.includes('api'))) {
      const server = createMetricsServer(parts, () =>
        store ? checkWorkerReady(parts.client, store) : checkIngressReady(parts),
      );
      urls.metricsUrl = await ports.open(server, 'BILLHOOK_METRICS_PORT', settings.BILLHOOK_API_HOST);
    }
    if (roles.includes('ingress')) {
      const ingress = createIngress({ ...parts, confirmKey: () => confirmKey() });
      urls.webhookUrl = await ports.open(ingress, 'PORT', webhookHost);
    }
    return urls;
  }

  async function start(): Promise<Service> {
    const sealer = createSealer(settings.BILLHOOK_ENCRYPTION_KEY, {
      plainCodes: settings.BILLHOOK_PLAIN_ACCOUNT_CODES,
    });
    const needsStore = roles.some((role) => role !== 'ingress');
    const open = (): Promise<Store> => openStore(settings, throwaway, (message) => log.warn(message));
    const store = needsStore ? await unlessStopping(stops, open) : undefined;
    if (store) stops.add(store.close);
    if (store) await install(store.db, sealer);

    // A simulation in a test avoids Temporal's usual ports, because an unrelated worker may be polling there.
    const anyPort = simulation && settings.BILLHOOK_API_PORT === 0;
    const { target, uiUrl } = await unlessStopping(stops, () =>
      reachTemporal({ settings, log, stops }, { anyPort, throwaway }),
    );
    const { client, close } = createTemporalClient(target, settings.TEMPORAL_NAMESPACE);
    stops.add(close);
    // The client and the store stay open until the last request has been answered.
    stops.add(() => answering);

    const parts = { settings, client, sealer, metrics: createMetrics(), log, stops, state };
    const { broken } = stops;
    joining = join(parts, store, target);
    const patience = isTemporalDown(client).then((isDown) => (isDown ? undefined : pause(OPEN_PORTS_WITHIN)));
    await Promise.race([joining, patience, broken]);
    const urls = await openPorts(parts, store, uiUrl);
    if (!hasStarted) log.info({ roles, ...urls }, 'billhook is listening, and has not finished starting');
    await Promise.race([joining, broken]);

    const backend = store && { db: store.db, client, sealer };
    return { client, backend, temporalAddress: target.address, uiUrl, ...urls, broken, stop };
  }

  async function stopInOrder(): Promise<void> {
    stops.announce();
    await Promise.allSettled([ready, joining]);
    answering = ports.closeRequestPorts();
    await Promise.race([answering, pause(WORKER_OUTLASTS_PORTS_BY)]);
    await stops.run();
    await ports.closeMetricsPort();
  }

  function stop(): Promise<void> {
    return (stopped ??= stopInOrder());
  }

  function drain(): Promise<void> {
    stops.announce();
    return ports.drain();
  }

  const ready = start();
  return { ready, drain, stop };
}
