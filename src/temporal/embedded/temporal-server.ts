import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from '@temporalio/client';
import { freePort } from './free-port.js';
import { spawnGuarded, type GuardedProcess } from './guarded-process.js';
import { lastLines, type Command } from './programs.js';

export interface TemporalServerOptions {
  cli: Command;
  /** The preferred ports. If a port is omitted or busy, a free one is used. `uiPort: false` starts no Web UI. */
  port?: number;
  uiPort?: number | false;
  /** The SQLite file. Without one, everything is in memory. */
  file?: string;
  /** For a simulation or a test. Skips syncing each commit, so a power cut may lose the last writes. */
  throwaway?: boolean;
  /** Adds to billhook's own dynamic configuration of the server, or overrides it. */
  dynamicConfig?: Record<string, unknown>;
}

export interface TemporalServer {
  address: string;
  uiUrl: string | undefined;
  pid: number;
  /** Resolves when the server is gone, for whatever reason. */
  exited: Promise<void>;
  stop: () => Promise<void>;
}

const HOST = '127.0.0.1';
const START_LIMIT_MS = 120_000;
const UNTHROTTLED = 100_000;

const DYNAMIC_CONFIG = {
  'frontend.enableServerVersionCheck': false,
  // A namespace or a search attribute is usable as soon as it is registered.
  'system.forceSearchAttributesCacheRefreshOnRead': true,
  'system.namespaceCacheRefreshInterval': '1s',
  'frontend.rps': UNTHROTTLED,
  'frontend.namespaceRPS': UNTHROTTLED,
  'frontend.namespaceRPS.visibility': UNTHROTTLED,
  'frontend.persistenceMaxQPS': UNTHROTTLED,
  'history.rps': UNTHROTTLED,
  'history.persistenceMaxQPS': UNTHROTTLED,
  'matching.rps': UNTHROTTLED,
  'matching.persistenceMaxQPS': UNTHROTTLED,
  'system.visibilityPersistenceMaxReadQPS': UNTHROTTLED,
  'system.visibilityPersistenceMaxWriteQPS': UNTHROTTLED,
};

/** For a simulation or a test. These settings save the server's processor time, and its delays. */
export const LIGHT_CONFIG = {
  // Temporal holds a run back until a second after the previous run began. Each simulated renewal would take that
  // second, and a user's workflow that had continued as new would look idle during it.
  'history.workflowIdReuseMinimalInterval': '0s',
  // Four partitions of each task queue would pass polls and tasks among themselves.
  'matching.numTaskqueueReadPartitions': 1,
  'matching.numTaskqueueWritePartitions': 1,
  // Search attributes are cached, as on a production server. Reading them for every call takes a tenth of the time.
  'system.forceSearchAttributesCacheRefreshOnRead': false,
  // Only a server that runs for long needs the scanners, and nobody reads these metrics.
  'worker.taskQueueScannerEnabled': false,
  'worker.historyScannerEnabled': false,
  'metrics.breakdownByTaskQueue': false,
  'metrics.breakdownByPartition': false,
  'metrics.breakdownByBuildID': false,
};

/** Starts Temporal's development server on the loopback address, and resolves once it answers. */
export async function startTemporalServer(options: TemporalServerOptions): Promise<TemporalServer> {
  const port = await freePort(options.port);
  const uiPort = options.uiPort === false ? undefined : await freePortOtherThan(port, options.uiPort);
  const file = options.file && resolve(options.file);
  const address = `${HOST}:${port}`;

  if (file) await prepareFile(file);
  const server = await spawnGuarded(
    [...options.cli, ...serverArguments(port, uiPort, file, options)],
    serverEnvironment(),
  );
  const exited = server.ended.then(() => undefined);
  // There is nothing to drain: every write that the server acknowledged is in the file already.
  const stop = (): Promise<void> => {
    server.kill();
    return exited;
  };

  try {
    await untilAnswering(server, port);
    if (file) await rm(markerFile(file), { force: true });
  } catch (error) {
    await stop();
    throw error;
  }
  return { address, uiUrl: uiPort ? `http://${HOST}:${uiPort}` : undefined, pid: server.pid, exited, stop };
}

async function freePortOtherThan(taken: number, preferred?: number): Promise<number> {
  const port = await freePort(preferred);
  return port === taken ? freePortOtherThan(taken) : port;
}

function markerFile(file: string): string {
  return `${file}-unfinished`;
}

/** The server makes its tables only in a file that does not exist, so an interrupted first start must leave none. */
async function prepareFile(file: string): Promise<void> {
  if (existsSync(file) && !existsSync(markerFile(file))) return;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(markerFile(file), '');
  await Promise.all(['', '-wal', '-shm'].map((suffix) => rm(file + suffix, { force: true })));
}

function serverArguments(
  port: number,
  uiPort: number | undefined,
  file: string | undefined,
  { throwaway, dynamicConfig }: TemporalServerOptions,
): string[] {
  const synchronous = `--sqlite-pragma=synchronous=${throwaway ? 'NORMAL' : 'FULL'}`;
  return [
    ...['server', 'start-dev', '--ip', HOST, '--port', String(port), '--log-level', 'error', '--env-file', devNull],
    ...(uiPort ? ['--ui-port', String(uiPort)] : ['--headless']),
    // FULL syncs each commit, so that a power cut loses no notification that was acknowledged.
    ...(file ? ['--db-filename', file, '--sqlite-pragma=journal_mode=WAL', synchronous] : []),
    ...Object.entries({ ...DYNAMIC_CONFIG, ...(throwaway && LIGHT_CONFIG), ...dynamicConfig }).map(
      ([key, value]) => `--dynamic-config-value=${key}=${JSON.stringify(value)}`,
    ),
  ];
}

/** The user's own Temporal and OpenTelemetry settings are meant for other servers. */
function serverEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(TEMPORAL|OTEL)_/i.test(name));
  return { ...Object.fromEntries(inherited), TEMPORAL_CONFIG_FILE: devNull, TEMPORAL_VERSION_CHECK_DISABLED: '1' };
}

async function untilAnswering(server: GuardedProcess, port: number): Promise<void> {
  const seen = { stdout: '', stderr: '', ending: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    server[stream]
      .setEncoding('utf8')
      .on('data', (text: string) => (seen[stream] = (seen[stream] + text).slice(-4000)));
  }
  void server.ended.then((ending) => (seen.ending = ending));

  const deadline = Date.now() + START_LIMIT_MS;
  while (!seen.ending && Date.now() < deadline) {
    // The server prints its address once it holds the port. Before that, an answer could come from another server.
    if (seen.stdout.includes(`:${port}`) && (await answers(port))) return;
    await sleep(50);
  }
  const fault = seen.ending
    ? `stopped while starting (${seen.ending})`
    : `did not answer in ${START_LIMIT_MS / 1000} s`;
  throw new Error(
    `The embedded Temporal server ${fault}. It said:\n${lastLines(seen.stderr || seen.stdout) || 'nothing'}`,
  );
}

async function answers(port: number): Promise<boolean> {
  const connection = Connection.lazy({ address: `${HOST}:${port}`, interceptors: [] });
  try {
    await connection.withDeadline(Date.now() + 5000, () =>
      connection.workflowService.describeNamespace({ namespace: 'default' }),
    );
    return true;
  } catch {
    return false;
  } finally {
    await connection.close();
  }
}
