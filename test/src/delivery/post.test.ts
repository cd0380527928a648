import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { guarded, isLinkLocal, post, retryAfter } from '../../../src/delivery/post.js';
import { posterFor } from '../../../src/delivery/send.js';
import { listen } from '../../../src/runtime/listen.js';
import { createSealer } from '../../../src/runtime/seal.js';

describe('the address guard', () => {
  const hostOf = (url) => new URL(url).hostname;

  it('knows a link-local address however a URL spells it', () => {
    for (const host of [
      '169.254.0.9',
      '0xa9fe0009',
      '2851995657',
      '[fe80::1]',
      '[::ffff:169.254.0.9]',
      '[fd00:ec2::254]',
    ]) {
      assert.ok(isLinkLocal(hostOf(`http://${host}/`)), host);
    }
  });

  it('allows loopback, private and public addresses, and names', () => {
    assert.deepEqual(['127.0.0.1', '10.0.0.5', '[::1]', '203.0.113.7', 'app.example'].filter(isLinkLocal), []);
  });

  it('refuses a name if any of its addresses is link-local', () => {
    const outcomeOf = (found) => {
      let outcome;
      guarded((_host, _options, done) => done(null, found, 4))(
        'app.example',
        {},
        (error) => (outcome = error?.code ?? 'allowed'),
      );
      return outcome;
    };
    assert.equal(outcomeOf([{ address: '10.0.0.5' }, { address: '169.254.0.9' }]), 'link_local');
    assert.equal(outcomeOf('fe80::1%eth0'), 'link_local');
    assert.equal(outcomeOf([{ address: '10.0.0.5' }]), 'allowed');
  });
});

describe('a POST', () => {
  let server;
  afterEach(() => server.close());

  /** `handle` gets the response, and how many requests its connection has carried before. */
  async function serve(handle) {
    const sockets = [];
    const answer = ({ socket }, response) =>
      handle(response, sockets.filter((each) => each === socket).length, sockets.push(socket));
    server = await listen(createServer(answer), 'a port', 0, '127.0.0.1');
    return { sockets, send: () => post(new URL(server.url), {}, '{}') };
  }

  it('uses its connection again', async () => {
    const { sockets, send } = await serve((response) => response.end('a body'));
    for (let n = 0; n < 9; n++) assert.equal((await send()).status, 200);
    assert.equal(new Set(sockets).size, 1);
  });

  it('is sent once more if the server closes an idle connection just as it is used', async () => {
    const { sockets, send } = await serve((response, earlier) => (earlier > 0 ? response.destroy() : response.end()));
    for (let n = 0; n < 4; n++) assert.equal((await send()).status, 200);
    assert.ok(sockets.length > 4, 'no connection was used again');
  });

  it('takes the answer that follows a 100 Continue, which some servers send unasked', async () => {
    const { sockets, send } = await serve((response) => response.writeContinue(() => response.end()));
    assert.deepEqual([(await send()).status, sockets.length], [200, 1]);
  });

  it('keeps the status of an answer that is cut off, and takes no early hint for the answer', async () => {
    const { sockets, send } = await serve((response) => {
      response.writeEarlyHints({ link: '</a>; rel=preload' });
      response.writeHead(202).write('half', () => response.destroy());
    });
    assert.deepEqual([(await send()).status, sockets.length], [202, 1]);
  });

  it("goes to the URL's path and query, with its user name and password as basic authentication", async () => {
    let request;
    await serve((response) => (request = response.end().req));
    const url = `${server.url.replace('//', '//ann:p%40%C3%9F@')}/hooks?token=1`;
    const sealer = createSealer(Buffer.alloc(32));
    await posterFor(sealer, { sealedUrl: sealer.seal(url), sealedSecret: sealer.seal('whsec_a2V5'), oldSecrets: [] })(
      'evt_1',
      '{}',
    );
    const login = Buffer.from('ann:p@ß').toString('base64');
    assert.deepEqual([request.url, request.headers.authorization], ['/hooks?token=1', `Basic ${login}`]);
  });

  it('fails if the server closes a new connection', async () => {
    const { sockets, send } = await serve((response) => response.destroy());
    assert.deepEqual([await send(), sockets.length], [{ error: 'ECONNRESET' }, 1]);
  });
});

describe('Retry-After', () => {
  it('is read as seconds or as a date, and otherwise ignored', () => {
    const now = Date.parse('2027-01-01T00:00:00Z');
    const waits = ['120', 'Fri, 01 Jan 2027 00:01:00 GMT', 'soon', '-5', undefined].map((header) =>
      retryAfter(header, now),
    );
    assert.deepEqual(waits, [120_000, 60_000, 0, 0, 0]);
  });
});
