import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { HOUR } from '../../../src/billing/time.js';
import { listen } from '../../../src/runtime/listen.js';

describe('a port that is being closed', () => {
  let server, port;
  beforeEach(async () => {
    server = createServer();
    port = await listen(server, 'a port', 0, '127.0.0.1', HOUR);
  });

  it('answers the request that is under way, and tells its client not to send another', async () => {
    const answer = fetch(port.url);
    const [, response] = await once(server, 'request');
    const closed = port.close();
    await assert.rejects(fetch(port.url));
    response.end('done');
    assert.deepEqual([(await answer).headers.get('connection'), await (await answer).text()], ['close', 'done']);
    await closed;
  });

  it('does not wait for a connection on which nothing was sent, such as a browser opens', async () => {
    const socket = connect(Number(new URL(port.url).port), '127.0.0.1').resume();
    await once(server, 'connection');
    await Promise.all([port.close(), once(socket, 'close')]);
    assert.equal(socket.bytesRead, 0);
  });
});
