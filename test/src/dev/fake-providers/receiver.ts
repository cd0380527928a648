import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** A webhook endpoint that keeps what it gets, and answers with its `status`. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    receiver.received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(receiver.status).end('noted');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    status: 200,
    received: [],
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return receiver;
}
