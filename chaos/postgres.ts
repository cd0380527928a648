/** A private PostgreSQL cluster, in a temporary folder and on a free loopback port. */
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { until } from '../src/dev/fake-providers/until.js';
import { freePort } from '../src/temporal/embedded/free-port.js';
import { spawnGuarded, type GuardedProcess } from '../src/temporal/embedded/guarded-process.js';
import { findOnPath, isExecutable, lastLines, runInstaller, type Command } from '../src/temporal/embedded/programs.js';

export interface Postgres {
  url: string;
  /** Where its files are, such as pg_hba.conf. */
  data: string;
  /** SIGSTOP of the postmaster and its children: connections stay open, and nothing answers. */
  freeze: () => void;
  thaw: () => void;
  /** Every session, open or new, refuses writes, as a replica does after a failover. Resolves once that is so. */
  setReadOnly: (isReadOnly: boolean) => Promise<void>;
  /** `pg_dump` of the database at `url`. */
  dump: (file: string) => Promise<void>;
  /** `pg_restore` into an empty database beside it. Returns that database's URL. */
  load: (file: string) => Promise<string>;
  /** kill -9 of the postmaster and its children. */
  kill: () => Promise<void>;
  /** Starts it again on the same files and port, after killing it if it runs. Resolves once it takes queries. */
  restart: () => Promise<void>;
  /** Ends it and removes its files. */
  stop: () => Promise<void>;
}

const DEBIAN = '/usr/lib/postgresql';
const isRoot = process.getuid?.() === 0;

export async function startPostgres(): Promise<Postgres> {
  const programs = findPrograms();
  const folder = mkdtempSync(join(tmpdir(), 'billhook-postgres-'));
  const data = join(folder, 'data');
  const password = randomBytes(16).toString('hex');
  const port = await freePort();
  const url = `postgres://billhook:${password}@127.0.0.1:${port}/postgres`;
  let server: GuardedProcess | undefined;

  function signalAll(name: NodeJS.Signals): void {
    if (!server) return;
    // Each child leads a process group of its own. Frozen, the postmaster makes no new one while they are listed.
    signal(server.pid, 'SIGSTOP');
    for (const each of [...childrenOf(server.pid), server.pid]) signal(each, name);
  }

  async function kill(): Promise<void> {
    signalAll('SIGKILL');
    await server?.ended;
  }

  async function restart(): Promise<void> {
    await kill();
    const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'dynamic_shared_memory_type=mmap'];
    const options = ['-D', data, '-p', String(port), ...settings.flatMap((setting) => ['-c', setting])];
    server = await spawnGuarded(asOwner([join(programs, 'postgres'), ...options]), { PATH: process.env.PATH });
    let log = '';
    server.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-4000)));
    server.stdout.resume();
    void server.ended.then(() => (server = undefined));
    const outcome = await until('PostgreSQL takes queries', async () =>
      server ? await query(url, 'select') : 'ended',
    );
    if (outcome === 'ended') throw new Error(`PostgreSQL stopped while starting. It said:\n${lastLines(log)}`);
  }

  async function stop(): Promise<void> {
    signalAll('SIGCONT');
    // Unlike a kill, an immediate shutdown gives the shared memory back.
    if (server) signal(server.pid, 'SIGQUIT');
    await server?.ended;
    rmSync(folder, { recursive: true, force: true });
  }

  async function setReadOnly(isReadOnly: boolean): Promise<void> {
    const value = isReadOnly ? 'on' : 'off';
    await query(url, `alter system set default_transaction_read_only = ${value}`);
    await query(url, 'select pg_reload_conf()');
    const hasValue = `select where current_setting('transaction_read_only') = '${value}'`;
    await until(`read-only is ${value}`, async () => (await query(url, hasValue)).length > 0);
  }

  function dump(file: string): Promise<void> {
    return runInstaller([join(programs, 'pg_dump'), '--format', 'custom', '--file', file, url], {});
  }

  async function load(file: string): Promise<string> {
    const restored = new URL('/restored', url).href;
    await query(url, 'create database restored');
    await runInstaller([join(programs, 'pg_restore'), '--no-owner', '--dbname', restored, file], {});
    return restored;
  }

  try {
    const passwordFile = join(folder, 'password');
    writeFileSync(passwordFile, password);
    if (isRoot) execFileSync('chown', ['-R', 'postgres:', folder]);
    const access = ['--username=billhook', '--auth=scram-sha-256', `--pwfile=${passwordFile}`];
    const layout = ['--pgdata', data, '--encoding=UTF8', '--no-locale', '--no-sync'];
    await runInstaller(asOwner([join(programs, 'initdb'), ...access, ...layout]), {});
    await restart();
  } catch (error) {
    await stop();
    throw error;
  }
  const [freeze, thaw] = [(): void => signalAll('SIGSTOP'), (): void => signalAll('SIGCONT')];
  return { url, data, freeze, thaw, setReadOnly, dump, load, kill, restart, stop };
}

/** The folder that holds `initdb` and `postgres`. Debian keeps them off the PATH. */
function findPrograms(): string {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const initdb =
    findOnPath('initdb') ?? versions.map((version) => join(DEBIAN, version, 'bin', 'initdb')).find(isExecutable);
  if (initdb) return dirname(realpathSync(initdb));
  throw new Error(
    "PostgreSQL's server programs were not found. Install the package postgresql (apt-get install postgresql), " +
      'or put initdb on the PATH.',
  );
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export function asOwner(command: Command): Command {
  return isRoot ? ['setpriv', '--reuid=postgres', '--regid=postgres', '--init-groups', ...command] : command;
}

function childrenOf(parent: number): number[] {
  const rows = execFileSync('ps', ['-A', '-o', 'ppid=', '-o', 'pid='], { encoding: 'utf8' }).split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .flatMap(([ppid, pid]) => (ppid === parent && pid ? pid : []));
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** Runs one statement on a connection of its own, so that no connection has to outlive a fault. */
export async function query<Row extends object>(url: string, statement: string): Promise<Row[]> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
  try {
    await client.on('error', () => undefined).connect();
    return (await client.query<Row>(statement)).rows;
  } finally {
    await client.end();
  }
}
