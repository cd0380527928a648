/**
 * Connections to PostgreSQL, direct or through a pooler. A pooler in transaction mode runs each transaction on any of
 * its server connections, which other clients use too. So through a pooler, nothing is left in the session: the time
 * limits are set in each transaction, and no statement is prepared under a name.
 */
import pg from 'pg';
import { SECOND } from '../billing/time.js';

export type Query = (config: pg.QueryConfig, values: unknown[]) => Promise<unknown>;

export interface Connections {
  /** Runs one statement, outside any transaction of the caller's. */
  query: Query;
  /** Lends a connection to `work`, which must run one transaction on it. */
  forTransaction: <Result>(work: (query: Query) => Promise<Result>) => Promise<Result>;
  close: () => Promise<void>;
}

/** A host that vanishes closes no socket, and would keep its locks for hours. */
export const IDLE_LIMIT = `idle_in_transaction_session_timeout = '20s'`;
const STATEMENT_LIMIT = `statement_timeout = '30s'`;
const BEGIN_WITH_LIMITS = `begin; set local ${IDLE_LIMIT}; set local ${STATEMENT_LIMIT}`;

/**
 * A server tells each new client its process id, for cancelling queries. A pooler must make that id up, because it does
 * not know yet which server processes the client will use.
 */
async function isDirect(client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ pid: number }>('select pg_backend_pid() pid');
  return 'processID' in client && client.processID === rows[0]?.pid;
}

export function openConnections(url: string): Connections {
  const direct = new WeakSet<pg.ClientBase>();
  const pool = new pg.Pool({
    connectionString: url,
    max: 16,
    // A connection keeps the server and the read-only setting that it began with. Connections are replaced often, so
    // that the pool notices both a failover and its repair.
    maxLifetimeSeconds: 30,
    connectionTimeoutMillis: 5 * SECOND,
    query_timeout: 30 * SECOND,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, whatever its typings say
    async onConnect(client) {
      // A lost connection fails the query that was using it. Without a listener, the same error would end the process.
      client.on('error', () => undefined);
      if (!(await isDirect(client))) return;
      await client.query(`set ${IDLE_LIMIT}; set ${STATEMENT_LIMIT}`);
      direct.add(client);
    },
  });
  pool.on('error', () => undefined);

  /** A connection on which anything failed is closed, which also rolls its transaction back. */
  async function lend<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const client = await pool.connect();
    let failed = true;
    try {
      const result = await work(client);
      failed = false;
      return result;
    } finally {
      client.release(failed);
    }
  }

  function send(client: pg.PoolClient, config: pg.QueryConfig, values: unknown[]): Promise<unknown> {
    if (direct.has(client)) return client.query(config, values);
    if (config.text === 'begin') return client.query(BEGIN_WITH_LIMITS);
    return client.query({ ...config, name: undefined }, values);
  }

  return {
    query: (config, values) =>
      lend(async (client) => {
        if (direct.has(client)) return send(client, config, values);
        await client.query(BEGIN_WITH_LIMITS);
        const result = await send(client, config, values);
        await client.query('commit');
        return result;
      }),
    forTransaction: (work) => lend((client) => work((config, values) => send(client, config, values))),
    close: () => pool.end(),
  };
}
