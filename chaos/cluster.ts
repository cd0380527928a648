/** One installation as real processes: PostgreSQL, Temporal on a file, an ingress, an API and two workers. */
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApiClient, type ApiClient } from '../src/api/client.js';
import type { Role } from '../src/config/roles.js';
import { randomSecrets } from '../src/config/secrets.js';
import { createRecurlySender, type RecurlySender } from '../src/simulator/recurly/sender.js';
import type { RecurlySimulator } from '../src/simulator/recurly/simulator.js';
import { lastLines } from '../src/embedded/programs.js';
import { findTemporalCli } from '../src/embedded/temporal-cli.js';
import { startTemporalServer } from '../src/embedded/temporal-server.js';
import { buildBillhook } from './build.js';
import { startPostgres } from './postgres.js';
import { startBillhook, type Billhook } from './process.js';

export const targets = ['ingress', 'worker', 'temporal', 'postgres'] as const;
export type Target = (typeof targets)[number];

export interface Cluster {
  api: ApiClient;
  temporalAddress: string;
  /** Rejects while the ingress is down. */
  send: RecurlySender['send'];
  /** kill -9. Resolves to the function that starts it again. The workers take turns. */
  kill: (target: Target) => Promise<() => Promise<unknown>>;
  /** The latest warnings and errors of the billhook processes that are running. */
  warnings: () => string[];
}

export interface ClusterOptions {
  simulator: RecurlySimulator;
  /** Is handed whatever must be stopped or removed, as soon as it exists. */
  onStop: (stop: () => Promise<void> | void) => void;
  /** Is called when a billhook process ends by itself. */
  onCrash: (detail: string) => void;
  say: (line: string) => void;
}

const SHORT_WAITS = {
  BILLHOOK_RECONCILE_EVERY: '15s',
  BILLHOOK_TIMER_MARGIN: '4s',
  BILLHOOK_DELIVERY_BACKOFF: '200ms',
};

export async function startCluster({ simulator, onStop, onCrash, say }: ClusterOptions): Promise<Cluster> {
  const folder = mkdtempSync(join(tmpdir(), 'billhook-chaos-'));
  onStop(() => rmSync(folder, { recursive: true, force: true }));
  const cli = await findTemporalCli({ configured: process.env.TEMPORAL_CLI, say });

  const startTemporal = (port?: number): ReturnType<typeof startTemporalServer> =>
    startTemporalServer({ cli, port, uiPort: false, file: join(folder, 'temporal.db') }).then(stopLater);
  function stopLater<Server extends { stop: () => Promise<void> }>(server: Server): Server {
    onStop(server.stop);
    return server;
  }

  const backends = await all([startPostgres().then(stopLater), startTemporal(), buildBillhook()]);
  const [postgres, { address: temporalAddress }] = backends;
  let [, temporal] = backends;

  const secrets = randomSecrets();
  const secret = randomBytes(16).toString('hex');
  const env = {
    ...secrets,
    ...SHORT_WAITS,
    PORT: '0',
    BILLHOOK_API_PORT: '0',
    DATABASE_URL: postgres.url,
    TEMPORAL_ADDRESS: temporalAddress,
    RECURLY_API_URL: simulator.url,
    RECURLY_API_KEY: simulator.apiKey,
    RECURLY_WEBHOOK_SECRET: secret,
  };

  const running = new Set<Billhook>();
  const withRole = (role: Role): Billhook | undefined => [...running].find(({ ready }) => ready.roles.includes(role));

  function killBillhook(billhook: Billhook): Promise<void> {
    running.delete(billhook);
    return billhook.kill();
  }

  async function start(role: Role): Promise<Billhook> {
    const billhook = await startBillhook([role], env);
    running.add(billhook);
    onStop(() => killBillhook(billhook));
    void billhook.ended.then((how) => {
      if (running.delete(billhook))
        onCrash(`The ${role} ended by itself (${how}). It said:\n${lastLines(billhook.output.join('\n'))}`);
    });
    return billhook;
  }

  async function restartTemporal(): Promise<void> {
    temporal = await startTemporal(Number(temporalAddress.split(':')[1]));
    if (temporal.address !== temporalAddress)
      throw new Error(`Another program took ${temporalAddress} while Temporal was down. Run again.`);
  }

  // All at once, as replicas do: they race to migrate the store and to set up the namespace.
  const [api] = await all([start('api'), start('ingress'), start('worker'), start('worker')]);

  return {
    api: createApiClient(String(api.ready.apiUrl), secrets.BILLHOOK_API_TOKEN),
    temporalAddress,
    async send(notification) {
      const url = withRole('ingress')?.ready.webhookUrl;
      if (!url) throw new Error('The ingress is down.');
      return createRecurlySender({ url: `${url}/webhooks/recurly`, secret }).send(notification);
    },
    async kill(target) {
      if (target === 'postgres') return postgres.kill().then(() => postgres.restart);
      if (target === 'temporal') return temporal.stop().then(() => restartTemporal);
      const victim = withRole(target);
      if (victim) await killBillhook(victim);
      return () => start(target);
    },
    warnings: () =>
      [...running].flatMap(({ output }) => output.filter((line) => !line.includes('"level":"info"')).slice(-5)),
  };
}

/** Unlike `Promise.all`, it fails only once nothing is still starting, so that all that did start can be stopped. */
async function all<Starts extends unknown[] | []>(
  starts: Starts,
): Promise<{ [Index in keyof Starts]: Awaited<Starts[Index]> }> {
  await Promise.allSettled(starts);
  return Promise.all(starts);
}
