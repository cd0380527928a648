import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Failure, toFailure } from './failure.js';
import { SECOND } from '../billing/time.js';

/** Beyond the backlog (511 by default), a connection is dropped, and its sender loses a second before trying again. */
const BACKLOG = 4096;

export interface Listening {
  /** The URL at which a program on this machine reaches the server. */
  url: string;
  close: () => Promise<void>;
}

/** `setting` names the port's setting, for the error message. With no `host`, the server listens on every interface. */
export async function listen(server: Server, setting: string, port: number, host?: string): Promise<Listening> {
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
    async close() {
      // Requests under way get their answer, and each connection is closed as it falls idle.
      const idle = setInterval(() => server.closeIdleConnections(), 50);
      const late = setTimeout(() => server.closeAllConnections(), 5 * SECOND);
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
