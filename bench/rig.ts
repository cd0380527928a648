/** The test rig: the one Temporal server and the one PostgreSQL that everything measured shares. */
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, machine, release, totalmem, type } from 'node:os';
import type { Client } from '@temporalio/client';
import pg from 'pg';
import { only } from '../src/store/rows.js';
import { startPostgres, type Postgres } from '../chaos/postgres.js';
import { freePort } from '../src/temporal/embedded/free-port.js';
import { findTemporalCli } from '../src/temporal/embedded/temporal-cli.js';
import { startTemporalServer, type TemporalServer } from '../src/temporal/embedded/temporal-server.js';
import { connectTemporal } from '../src/temporal/connect.js';
import { setUpNamespace } from '../src/temporal/namespace.js';
import { countCalls, type Calls } from './server-metrics.js';
import type { Supervisor } from './supervisor.js';
import { parentOf } from './usage.js';

/** A namespace and a database of the same name. */
export interface Tenant {
  client: Client;
  pool: pg.Pool;
  env: Record<'TEMPORAL_ADDRESS' | 'TEMPORAL_NAMESPACE' | 'DATABASE_URL', string>;
  /** The calls that Temporal has had for the namespace, in all or since an earlier count. */
  countCalls: (since?: Calls) => Promise<Calls>;
}

export interface Rig {
  supervisor: Supervisor;
  temporal: TemporalServer;
  postgres: Postgres;
  postgresPid: number;
  /** Where billhook's workers write their CPU profiles, if those are wanted. */
  profileFolder?: string;
  /** The commit, the hardware and the versions, a line each. */
  description: string[];
  addTenant: (name: string) => Promise<Tenant>;
}

export function say(line: string): void {
  console.error(`[${process.uptime().toFixed(0).padStart(4)} s] ${line}`);
}

export async function startRig(supervisor: Supervisor, profileFolder?: string): Promise<Rig> {
  const describe = ['describe', '--always', '--exclude=*', '--dirty=, with uncommitted changes'];
  const commit = execFileSync('git', describe, { encoding: 'utf8' }).trim();
  say(`Commit ${commit}. Starting PostgreSQL and Temporal`);
  const postgres = await supervisor.manage(startPostgres, ({ stop }) => stop());
  const cli = await findTemporalCli({ configured: process.env.TEMPORAL_CLI, say });
  const metricsPort = await freePort();
  const temporal = await supervisor.manage(
    () => startTemporalServer({ cli: [...cli, `--metrics-port=${metricsPort}`], uiPort: false }),
    ({ stop }) => stop(),
  );

  const openPool = (connectionString: string): Promise<pg.Pool> =>
    supervisor.manage(
      () => Promise.resolve(new pg.Pool({ connectionString }).on('error', () => undefined)),
      (pool) => pool.end(),
    );
  async function connect(namespace: string): Promise<Client> {
    const { client } = await supervisor.manage(
      () => connectTemporal({ address: temporal.address }, namespace),
      ({ close }) => close(),
    );
    return client;
  }

  const admin = await openPool(postgres.url);
  const { serverVersion } = await (await connect('default')).workflowService.getSystemInfo({});
  const { rows } = await admin.query<{ pid: number; version: string }>(
    `select pg_backend_pid() as pid, split_part(current_setting('server_version'), ' ', 1) as version`,
  );
  const backend = only(rows);
  const isEmulated = cli.length > 1;

  return {
    supervisor,
    temporal,
    postgres,
    postgresPid: parentOf(backend.pid),
    profileFolder,
    description: [
      `Commit ${commit}.`,
      ...(profileFolder ? ['**The workers ran under the CPU profiler**, which slows them.'] : []),
      `Hardware: ${availableParallelism()} cores (${machine()}, ${cpus()[0]?.model ?? 'unknown'}), ` +
        `${(totalmem() / 2 ** 30).toFixed(0)} GB, ${type()} ${release()}. Every process shares them, the load included.`,
      `Node ${process.versions.node}, PostgreSQL ${backend.version}, Temporal dev server ${serverVersion} (SQLite in memory).`,
      isEmulated
        ? 'The Temporal server was **emulated** (x86-64 under QEMU).'
        : 'The Temporal server was not emulated.',
    ],
    async addTenant(name) {
      await admin.query(`create database ${pg.escapeIdentifier(name)}`);
      const url = Object.assign(new URL(postgres.url), { pathname: `/${name}` }).href;
      const client = await connect(name);
      await setUpNamespace(client);
      const env = { TEMPORAL_ADDRESS: temporal.address, TEMPORAL_NAMESPACE: name, DATABASE_URL: url };
      return {
        client,
        pool: await openPool(url),
        env,
        countCalls: (since) => countCalls(metricsPort, name, since),
      };
    },
  };
}
