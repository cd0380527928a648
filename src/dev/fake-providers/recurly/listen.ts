import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type Koa from 'koa';

export interface Listening {
  url: string;
  close: () => Promise<void>;
}

/** Serves on the loopback address only. Port 0 takes a free one. */
export async function listen(app: Pick<Koa, 'listen'>, port: number): Promise<Listening> {
  const server = app.listen(port, '127.0.0.1');
  // Or a busy client would reuse a connection just as it closes.
  server.keepAliveTimeout = 65_000;
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
