import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A TCP proxy in front of one of the tests' own servers, which can be cut and restored. */
export async function startProxy(address) {
  const [host, port] = address.split(':');
  const sockets = new Set();
  let isCut = false;
  const server = createServer((near) => {
    if (isCut) return void near.destroy();
    const far = connect(Number(port), host);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on('error', () => undefined)
        .on('close', () => sockets.delete(from) && to.destroy())
        .pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  return {
    address: `127.0.0.1:${server.address().port}`,
    cut,
    restore: () => (isCut = false),
    close: () => (cut(), once(server.close(), 'close')),
  };
}

/** In place of a client, for a server under test that must not need Temporal. A request that does is answered 503. */
export const noTemporal = {
  options: { namespace: 'billhook' },
  connection: { withDeadline: () => Promise.reject(new Error('This test has no Temporal.')) },
};
