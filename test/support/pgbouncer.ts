/** Debian's PgBouncer on a free loopback port, in transaction mode and otherwise with its default configuration. */
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { asOwner } from '../../chaos/postgres.js';
import { until } from '../../src/dev/fake-providers/until.js';
import { freePort } from '../../src/temporal/embedded/free-port.js';
import { spawnGuarded } from '../../src/temporal/embedded/guarded-process.js';
import { findOnPath, isExecutable } from '../../src/temporal/embedded/programs.js';
import { sql } from './postgres.js';

/** Pools the database at `directUrl`, and returns the `url` that reaches it through PgBouncer. */
export async function startPgBouncer(directUrl) {
  const program = findOnPath('pgbouncer') ?? '/usr/sbin/pgbouncer';
  if (!isExecutable(program)) throw new Error('PgBouncer was not found. Run: apt-get install pgbouncer');
  const { hostname, port, username, password, pathname } = new URL(directUrl);
  const listenPort = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'billhook-pgbouncer-'));
  chmodSync(folder, 0o755);
  const [users, configuration] = [join(folder, 'users'), join(folder, 'pgbouncer.ini')];
  writeFileSync(users, `"${decodeURIComponent(username)}" "${decodeURIComponent(password)}"\n`);
  writeFileSync(
    configuration,
    [
      '[databases]',
      `${pathname.slice(1)} = host=${hostname} port=${port || 5432}`,
      '[pgbouncer]',
      'pool_mode = transaction',
      'listen_addr = 127.0.0.1',
      `listen_port = ${listenPort}`,
      'unix_socket_dir =',
      `auth_file = ${users}\n`,
    ].join('\n'),
  );

  const server = await spawnGuarded(asOwner([program, configuration]), { PATH: process.env.PATH });
  server.stdout.resume();
  server.stderr.resume();
  const url = Object.assign(new URL(directUrl), { hostname: '127.0.0.1', port: listenPort }).href;
  try {
    await until('PgBouncer takes queries', () => sql(url, 'select'), 30_000);
  } finally {
    // The files have been read by now, and one of them holds the password.
    rmSync(folder, { recursive: true });
  }
  return { url, stop: () => (server.kill(), server.ended) };
}
