import { once } from 'node:events';
import { connect, createServer } from 'node:http2';

const PERMISSION_DENIED = 7;

/** Passes gRPC calls on to the tests' Temporal, except those that `refuse` names, as Temporal's authorizer would. */
export async function startRefusingProxy(address) {
  const upstream = connect(`http://${address}`).on('error', () => undefined);
  const sessions = new Set();
  let refusal = { methods: [], code: PERMISSION_DENIED };
  const refused = [];

  const server = createServer()
    .on('session', (session) => sessions.add(session))
    .on('stream', (near, headers) => {
      near.on('error', () => undefined);
      const method = headers[':path'].split('/').at(-1);
      if (refusal.methods.includes(method)) {
        refused.push(method);
        const answer = { 'grpc-status': refusal.code, 'grpc-message': 'Request unauthorized.' };
        near.resume().respond({ 'content-type': 'application/grpc', ...answer }, { endStream: true });
        return;
      }
      const far = upstream.request(headers).on('error', () => near.destroy());
      let trailers = {};
      far.on('trailers', (received) => (trailers = received));
      far.on('response', (answer) => {
        if (near.destroyed) return;
        const isWhole = 'grpc-status' in answer;
        near.respond(answer, isWhole ? { endStream: true } : { waitForTrailers: true });
        if (!isWhole) far.pipe(near.on('wantTrailers', () => near.sendTrailers(trailers)));
      });
      near.on('close', () => far.destroy()).pipe(far);
    });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    address: `127.0.0.1:${server.address().port}`,
    /** The method of each call that was refused. */
    refused,
    refuse(methods, code = PERMISSION_DENIED) {
      refusal = { methods, code };
      refused.length = 0;
    },
    close() {
      for (const session of [upstream, ...sessions]) session.destroy();
      return once(server.close(), 'close');
    },
  };
}
