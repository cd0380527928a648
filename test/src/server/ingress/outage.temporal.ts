import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Client, Connection, defaultGrpcRetryOptions, makeGrpcRetryInterceptor } from '@temporalio/client';
import { MAX_IN_FLIGHT } from '../../../../src/providers/verify/limits.js';
import { checkIngressReady } from '../../../../src/server/ingress/temporal.js';
import { freshNamespace } from '../../../support/temporal.js';
import { startIngress } from './ingress.js';
import { BASIC, basic, flat } from '../../providers/verify/samples.js';

/** Stands between the ingress and the real server, to stall or cut the line. */
async function startProxy(address: string) {
  const { hostname, port } = new URL(`http://${address}`);
  const sockets: Socket[] = [];
  const server = createServer((near) => {
    const far = connect(Number(port), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.push(from);
      from.on('data', (chunk) => to.write(chunk)).on('error', () => to.destroy());
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `127.0.0.1:${server.address().port}`,
    stall: () => sockets.forEach((socket) => socket.pause()),
    resume: () => sockets.forEach((socket) => socket.resume()),
    close() {
      server.close();
      sockets.forEach((socket) => socket.destroy());
    },
  };
}

/** The SDK's usual retries, with a way to end them: one that wakes after its connection has closed throws, uncaught. */
function endableRetries() {
  const usual = defaultGrpcRetryOptions();
  const backoffs: Promise<void>[] = [];
  let ended = false;
  const interceptor = makeGrpcRetryInterceptor({
    retryableDecider: (attempt, status) => !ended && usual.retryableDecider(attempt, status),
    delayFunction(attempt, status) {
      const ms = usual.delayFunction(attempt, status);
      backoffs.push(setTimeout(ms).then(() => setTimeout(1)));
      return ms;
    },
  });
  function end() {
    ended = true;
    return Promise.all(backoffs);
  }
  return { interceptor, end };
}

describe('the webhook port, when Temporal fails it', () => {
  let address, namespace, proxy, retries, connection, ingress;
  before(async () => ({ address, namespace } = await freshNamespace()));
  beforeEach(async () => {
    proxy = await startProxy(address);
    retries = endableRetries();
    connection = await Connection.connect({ address: proxy.address, interceptors: [retries.interceptor] });
    ingress = await startIngress(new Client({ connection, namespace }), BASIC);
  });
  afterEach(async () => {
    await ingress.close();
    await retries.end();
    await connection.close();
    proxy.close();
  });

  const post = (eventId) => ingress.post('recurly', flat(), { ...basic(), 'recurly-notification-id': eventId });
  const statuses = async (eventId) =>
    (await Promise.all([post(eventId), ingress.request('/readyz'), ingress.request('/healthz')])).map(
      ({ status }) => status,
    );

  it('answers 503 and is not ready while Temporal is stalled, and takes the retry afterwards', async () => {
    proxy.stall();
    assert.deepEqual(await statuses('stalled'), [503, 503, 200]);
    proxy.resume();
    assert.deepEqual(await statuses('stalled'), [200, 200, 200]);
  });

  it('answers 503 and is not ready while Temporal is down', async () => {
    proxy.close();
    assert.deepEqual(await statuses('down'), [503, 503, 200]);
    assert.deepEqual(
      ingress.lines.map(({ level, cause }) => [level, cause]),
      [['error', 'temporal_unavailable']],
    );
  });

  it('sheds what is beyond its bound, and has room again afterwards', async () => {
    proxy.stall();
    const answers = await Promise.all(Array.from({ length: MAX_IN_FLIGHT + 5 }, () => post('crowd')));
    const count = (code) => answers.filter(({ status, body }) => status === 503 && body.code === code).length;
    assert.deepEqual([count('temporal_unavailable'), count('overloaded')], [MAX_IN_FLIGHT, 5]);
    proxy.resume();
    assert.notEqual((await post('afterwards')).body.code, 'overloaded');
  });

  it('is not ready when its namespace is missing', async () => {
    const client = new Client({ connection, namespace: 'missing' });
    await assert.rejects(checkIngressReady({ client, state: { checked: true } }), /not found/i);
  });
});
