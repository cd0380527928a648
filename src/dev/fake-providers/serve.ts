import { createServer } from 'node:http';
import type Koa from 'koa';
import { listen, type Listening } from '../../runtime/listen.js';

/** Serves on the loopback address only. Closing does not wait for a request that a test is holding. */
export async function serveSimulator(app: Pick<Koa, 'callback'>): Promise<Listening> {
  const handle = app.callback();
  // With a shorter time-out, a busy client could reuse a connection just as it closes.
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => void handle(request, response));
  const { url, close } = await listen(server, 'a port', 0, '127.0.0.1');
  return {
    url,
    close() {
      server.closeAllConnections();
      return close();
    },
  };
}
