/** One installation as real processes: PostgreSQL, Temporal on a file, an ingress, an API and two workers. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createApiClient, type ApiClient } from '../src/server/api/client.js';
import type { ProcessRole } from '../src/server/config/roles.js';
import { createSealer, type Sealer } from '../src/runtime/seal.js';
import { createRebatePaySender } from '../src/dev/fake-providers/rebatepay/sender.js';
import { createRecurlySender } from '../src/dev/fake-providers/recurly/sender.js';
import type { RecurlySimulator } from '../src/dev/fake-providers/recurly/simulator.js';
import { lastLines, type Command } from '../src/temporal/embedded/programs.js';
import { findTemporalCli } from '../src/temporal/embedded/temporal-cli.js';
import { startTemporalServer, type TemporalServer } from '../src/temporal/embedded/temporal-server.js';
import { buildBillhook } from './build.js';
import { startPostgres } from './postgres.js';
import { settingsFor, startBillhook, type Billhook } from './process.js';
import type { Outgoing } from './sender.js';

export interface Cluster {
  /** Throws while the API is down. */
  api: () => ApiClient;
  temporalAddress: string;
  /** The URL changes with a restore. */
  databaseUrl: () => string;
  /** Opens what billhook has sealed. */
  sealer: Sealer;
  /** Rejects while the ingress is down. */
  post: (notification: Outgoing) => Promise<{ status: number }>;
  /** kill -9. Resolves to the function that starts it again. The workers take turns. */
  kill: (target: ProcessRole | 'temporal' | 'postgres') => Promise<() => Promise<unknown>>;
  /** Returns the function that lets it go on. */
  freezePostgres: () => () => void;
  setReadOnly: (isReadOnly: boolean) => Promise<void>;
  /** Dumps the store while billhook runs. */
  backUp: () => Promise<void>;
  /** Stops billhook's processes and loads the dump. Resolves to both databases' URLs, and the way to start them again. */
  restore: () => Promise<{ replaced: string; restored: string; start: () => Promise<unknown> }>;
  /** Kills Temporal with -9, and restarts it on an empty file. `openLostData` serves the old one, where no worker looks. */
  eraseTemporal: () => Promise<{ restart: () => Promise<void>; openLostData: () => Promise<TemporalServer> }>;
}

export interface ClusterOptions {
  simulator: RecurlySimulator;
  /** For Temporal's files, the backup, and the log of each billhook process that has ended. */
  folder: string;
  /** Is handed whatever must be stopped or removed, as soon as it exists. */
  onStop: (stop: () => Promise<void> | void) => void;
  /** Is called when a billhook process ends by itself. */
  onCrash: (detail: string) => void;
  say: (line: string) => void;
}

const SHORT_WAITS = {
  BILLHOOK_RECONCILE_EVERY: '20s',
  BILLHOOK_TIMER_MARGIN: '2s',
  BILLHOOK_DELIVERY_BACKOFF: '200ms',
};

const PROCESSES: ProcessRole[] = ['api', 'ingress', 'worker', 'worker'];

/** Temporal's CPU sets the length of a run. These options save some, as do one thread and fewer garbage collections. */
const ONE_PARTITION = ['Read', 'Write'].map((way) => `--dynamic-config-value=matching.numTaskqueue${way}Partitions=1`);

/** Otherwise Temporal deletes a history only after its next checkpoint, which prolongs each erasure. */
const DELETE_AT_ONCE = '--dynamic-config-value=history.transferProcessorEnsureCloseBeforeDelete=false';

export async function startCluster({ simulator, folder, onStop, onCrash, say }: ClusterOptions): Promise<Cluster> {
  const program = await findTemporalCli({ configured: process.env.TEMPORAL_CLI, say });
  const cli: Command = ['env', 'GOGC=800', 'GOMAXPROCS=1', ...program, ...ONE_PARTITION, DELETE_AT_ONCE];

  let erasures = 0;
  const startTemporal = (port?: number, number = erasures): Promise<TemporalServer> =>
    startTemporalServer({ cli, port, uiPort: false, file: join(folder, `temporal-${number}.db`) }).then(stopLater);
  function stopLater<Server extends { stop: () => Promise<void> }>(server: Server): Server {
    onStop(server.stop);
    return server;
  }

  const backends = await all([startPostgres().then(stopLater), startTemporal(), buildBillhook()]);
  const [postgres, { address: temporalAddress }] = backends;
  let [, temporal] = backends;

  const settings = settingsFor(simulator);
  const secret = settings.RECURLY_WEBHOOK_SECRET;
  const env = {
    ...settings,
    ...SHORT_WAITS,
    DATABASE_URL: postgres.url,
    TEMPORAL_ADDRESS: temporalAddress,
    REBATEPAY_WEBHOOK_SECRET: `whsec_${secret}`,
  };

  const running = new Set<Billhook>();
  const withRole = (role: ProcessRole): Billhook | undefined =>
    [...running].find(({ ready }) => ready.roles.includes(role));

  function killBillhook(billhook: Billhook): Promise<void> {
    running.delete(billhook);
    return billhook.kill();
  }

  async function start(role: ProcessRole): Promise<Billhook> {
    const billhook = await startBillhook([role], env);
    running.add(billhook);
    onStop(() => killBillhook(billhook));
    const log = join(folder, `${role}-${billhook.pid}.log`);
    void billhook.ended.then((how) => {
      writeFileSync(log, `${billhook.output.join('\n')}\n`);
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
  await all(PROCESSES.map(start));
  const backup = join(folder, 'billhook.dump');

  return {
    api() {
      const url = withRole('api')?.ready.apiUrl;
      if (!url) throw new Error('The API is down.');
      return createApiClient(url, env.BILLHOOK_API_TOKEN);
    },
    temporalAddress,
    databaseUrl: () => env.DATABASE_URL,
    sealer: createSealer(Buffer.from(env.BILLHOOK_ENCRYPTION_KEY, 'hex')),
    async post(notification) {
      const base = withRole('ingress')?.ready.webhookUrl;
      if (!base) throw new Error('The ingress is down.');
      const url = `${base}/webhooks/${notification.provider}`;
      return notification.provider === 'recurly'
        ? createRecurlySender({ url, secret }).send(notification)
        : createRebatePaySender({ url, secret: env.REBATEPAY_WEBHOOK_SECRET }).send(notification);
    },
    async kill(target) {
      if (target === 'postgres') return postgres.kill().then(() => postgres.restart);
      if (target === 'temporal') return temporal.stop().then(() => restartTemporal);
      const victim = withRole(target);
      if (victim) await killBillhook(victim);
      return () => start(target);
    },
    freezePostgres() {
      postgres.freeze();
      return postgres.thaw;
    },
    setReadOnly: postgres.setReadOnly,
    backUp: () => postgres.dump(backup),
    async restore() {
      const stopping = [...running];
      running.clear();
      await Promise.all(stopping.map((billhook) => billhook.stop()));
      const restored = (env.DATABASE_URL = await postgres.load(backup));
      return { replaced: postgres.url, restored, start: () => all(PROCESSES.map(start)) };
    },
    async eraseTemporal() {
      await temporal.stop();
      const lost = erasures++;
      return { restart: restartTemporal, openLostData: () => startTemporal(undefined, lost) };
    },
  };
}

/** Unlike `Promise.all`, it fails only once nothing is still starting, so that all that did start can be stopped. */
async function all<Starts extends unknown[] | []>(
  starts: Starts,
): Promise<{ [Index in keyof Starts]: Awaited<Starts[Index]> }> {
  await Promise.allSettled(starts);
  return Promise.all(starts);
}
