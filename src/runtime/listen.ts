import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Failure, toFailure } from './failure.js';
import { SECOND } from '../billing/time.js';

/** Beyond the backlog (511 by default), a connection is dropped, and its sender loses a second before trying again. */
const BACKLOG = 4096;

export interface Listening {
  /** The URL at which a program on this machine reaches the server. */
  url: string;
  /** Takes no more connections, and resolves once the requests under way have been answered. */
  close: () => Promise<void>;
}

export interface Port extends Listening {
  /** From now on, each answer tells its client not to use the connection again. */
  endKeepAlive: () => void;
}

/** `setting` names the port's setting, for the error message. With no `host`, the server listens on every interface. */
export async function listen(
  server: Server,
  setting: string,
  port: number,
  host?: string,
  finishWithinMs = 5 * SECOND,
): Promise<Port> {
  const unanswered = new Set<ServerResponse>();
  let keepsAlive = true;
  server.prependListener('request', (_, response) => {
    if (!keepsAlive) response.setHeader('Connection', 'close');
    unanswered.add(response.once('close', () => unanswered.delete(response)));
  });

  function endKeepAlive(): void {
    keepsAlive = false;
    for (const response of unanswered) if (!response.headersSent) response.setHeader('Connection', 'close');
  }

  try {
    await once(server.listen({ port, host, backlog: BACKLOG }), 'listening');
  } catch (error) {
    const { message } = toFailure(error);
    throw new Failure(
      'listen',
      `Cannot listen on port ${port}: ${message.endsWith('EADDRINUSE') ? 'it is in use' : message}. Set ${setting} to another.`,
    );
  }
  return {
    url: localUrl(host, (server.address() as AddressInfo).port),
    endKeepAlive,
    async close() {
      endKeepAlive();
      // Node does not count a connection as idle before its first request, and browsers open such connections.
      const idle = setInterval(
        () => (unanswered.size > 0 ? server.closeIdleConnections() : server.closeAllConnections()),
        50,
      );
      const late = setTimeout(() => server.closeAllConnections(), finishWithinMs);
      await once(server.close(), 'close');
      clearInterval(idle);
      clearTimeout(late);
    },
  };
}

export function localUrl(host: string | undefined, port: number): string {
  const reachable = !host || host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
