import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { Webhook } from 'standardwebhooks';
import { createClient } from '../../../../src/sdk/client/index.js';
import { stringifyJson } from '../../../../src/runtime/json.js';
import { listen } from '../../../../src/runtime/listen.js';
import { until } from '../../../../src/dev/fake-providers/until.js';
import { updateInstallation } from '../../../../src/store/installation.js';
import { useApi } from '../../../support/api.js';
import { subscribe } from '../../../support/store.js';

const secret = `whsec_${btoa('the secret of the tests')}`;
const PAYER = 'ann+1/x@example.com';

function signed(data, { type = 'access.changed', key = secret } = {}) {
  const [body, now] = [stringifyJson({ type, data }), new Date()];
  const headers = {
    'Webhook-Id': 'evt_1',
    'webhook-timestamp': String(Math.floor(now / 1000)),
    'webhook-signature': new Webhook(key).sign('evt_1', now, body),
  };
  return [Buffer.from(body), headers];
}

describe('billhook/client', () => {
  const system = useApi();
  /** The real API is behind it. `fault` answers in its place, or holds its answer back. */
  let proxy, fault, requests, document;
  const clientWith = (options = {}) =>
    createClient({ url: `${proxy.url}/`, token: system.env.BILLHOOK_APP_TOKEN, secret, maxAgeMs: 0, ...options });
  const goDown = () => (fault = (response) => response.writeHead(503).end());
  const later = (changes, by = 1) => ({ ...document, ...changes, sequence: document.sequence + by });

  before(async () => {
    const server = createServer(async ({ url, method, headers: { authorization } }, response) => {
      requests.push(`${method} ${url.split('/').at(-1)}`);
      const answer = await fetch(system.service.apiUrl + url, { method, headers: { authorization } });
      const body = await answer.text();
      await fault?.(response);
      if (!response.headersSent) response.writeHead(answer.status).end(body);
    });
    proxy = await listen(server, 'a port', 0, '127.0.0.1');
    await subscribe(system.store, PAYER, { quantity: 3 });
    await system.api.call('PUT', '/features', { body: { plans: { pro: { projects: 5, sso: true, exports: 0 } } } });
    document = await system.api.call('GET', `/accounts/recurly/${encodeURIComponent(PAYER)}/access`);
  });
  beforeEach(() => ([fault, requests] = [undefined, []]));
  after(() => proxy.close());

  it('throws errors that a second copy of the package recognises', async () => {
    const { BillhookError } = await import('../../../../src/sdk/client/errors.js?second-copy');
    const error = await clientWith()
      .access('')
      .catch((thrown) => thrown);
    assert.notEqual(error.constructor, BillhookError);
    assert.ok(error instanceof BillhookError);
    assert.ok(!(new Error('Another') instanceof BillhookError));
  });

  it('gives the document, with its features', async () => {
    const { can, limit, ...rest } = await clientWith().access(PAYER);
    assert.deepEqual(rest, { ...document, stale: false });
    const names = ['projects', 'sso', 'exports', 'absent', 'constructor'];
    assert.deepEqual(
      [names.map(limit), names.map(can)],
      [
        [5, Infinity, 0, 0, 0],
        [true, true, false, false, false],
      ],
    );
  });

  it('shares one request among concurrent reads, and then answers from its cache', async () => {
    const billing = clientWith({ maxAgeMs: 60_000 });
    const [first] = await Promise.all([billing.access(PAYER), billing.access(PAYER)]);
    first.plans.push('tampered');
    assert.deepEqual([(await billing.access(PAYER)).plans, requests], [['pro'], ['GET access']]);
  });

  it('forgets the least recently used beyond its bound', async () => {
    const billing = clientWith({ maxAgeMs: 60_000, maxAccounts: 2 });
    for (const account of ['a', 'b', 'a', 'c', 'a']) await billing.access(account);
    assert.equal(requests.length, 3);
    await billing.access('b');
    assert.equal(requests.length, 4);
  });

  it('asks for a refresh whatever its cache holds', async () => {
    const billing = clientWith({ maxAgeMs: 60_000, provider: 'rebatepay' });
    await billing.access('cus_1');
    assert.deepEqual(
      [(await billing.refresh('cus_1')).provider, requests],
      ['rebatepay', ['GET access', 'POST refresh']],
    );
  });

  for (const [how, failure] of Object.entries({
    'answers 503': (response) => response.writeHead(503).end(),
    'drops the connection': (response) => response.writeHead(200).destroy(),
    'is slow': (response) => new Promise((resolve) => response.on('close', resolve)),
    'is hidden by the 404 of a proxy': (response) => response.writeHead(404).end('Not found'),
    'is hidden by a page that says 200': (response) => response.writeHead(200).end('{}'),
  })) {
    it(`gives the last answer while billhook ${how}, and with none throws rather than say no`, async () => {
      const store = new Map();
      await clientWith({ store }).access(PAYER);
      fault = failure;
      const billing = clientWith({ store, timeoutMs: 100 });
      const { access, stale } = await billing.access(PAYER);
      assert.deepEqual([access, stale], [true, true]);
      await assert.rejects(billing.access('stranger'), { code: 'unavailable', status: 503 });
    });
  }

  it('needs no store for that, minds none that fails or hangs, and is fresh again afterwards', async () => {
    const broken = () => Promise.reject(new Error('The database is down'));
    for (const store of [undefined, { get: broken, set: broken }, { get: () => new Promise(() => undefined) }]) {
      const billing = clientWith({ store, timeoutMs: 500 });
      await billing.access(PAYER);
      goDown();
      assert.equal((await billing.refresh(PAYER)).stale, true);
      fault = undefined;
      assert.equal((await billing.access(PAYER)).stale, false);
    }
  });

  it("gives billhook's own answer, as stale, when only the provider cannot be asked", async () => {
    const { access, stale } = await clientWith().refresh(PAYER);
    assert.deepEqual([access, stale, requests], [true, true, ['POST refresh', 'GET access']]);
  });

  it('takes an incomplete answer for stale', async () => {
    await updateInstallation(system.store.db, { importedAt: null });
    const { access, complete } = await until('the API has noticed', async () => {
      const account = await clientWith().access(PAYER);
      return account.stale && account;
    }).finally(() => updateInstallation(system.store.db, { importedAt: new Date() }));
    assert.deepEqual([access, complete], [true, false]);
  });

  it('throws at once for a wrong token, URL or account code, although it has a last answer', async () => {
    const store = new Map([[`recurly:${PAYER}`, document]]);
    await assert.rejects(clientWith({ store, token: 'wrong' }).access(PAYER), /refuses the token/);
    await assert.rejects(clientWith({ store, url: `${proxy.url}/v1` }).access(PAYER), /without \/v1/);
    for (const account of [undefined, '', '..', '\ud800', 'x'.repeat(256)])
      await assert.rejects(clientWith().access(account), { code: 'invalid_account' });
    for (const wrong of [
      { token: undefined },
      { url: undefined },
      { url: 'localhost:3001' },
      { secret: 'whsec_!!' },
      { timeoutMs: '9' },
    ])
      assert.throws(() => clientWith(wrong), { code: 'misconfigured' });
  });

  describe('receiving an event', () => {
    it('returns it with its id, from either kind of headers', async () => {
      const [body, headers] = signed({ account: 'é' }, { type: 'subscription.renewed' });
      const event = { id: 'evt_1', type: 'subscription.renewed', data: { account: 'é' } };
      assert.deepEqual(await clientWith().receive(body, headers), event);
      assert.deepEqual(await clientWith().receive(body.toString(), new Headers(headers)), event);
    });

    it('gives a whole number that is too large to hold as text, with its digits', async () => {
      const sent = signed({ id: 1790000000000000001n, amount: 30 }, { type: 'rebatepay.payment.succeeded' });
      assert.deepEqual((await clientWith().receive(...sent)).data, { id: '1790000000000000001', amount: 30 });
    });

    it('leaves a limit of that size a number', async () => {
      const { data } = await clientWith().receive(...signed(later({ features: { bytes: 1e16 } })));
      assert.equal(data.features.bytes, 1e16);
    });

    it('refuses a forged one, and names a parsed body or a missing secret', async () => {
      const [body, headers] = signed(document);
      await assert.rejects(clientWith().receive(...signed(document, { key: btoa('another') })), { status: 401 });
      await assert.rejects(clientWith().receive(body, {}), { code: 'invalid_signature' });
      await assert.rejects(clientWith().receive(JSON.parse(body), headers), /raw body/);
      await assert.rejects(clientWith({ secret: undefined }).receive(body, headers), /the `secret` that/);
    });

    it("applies it by sequence, and only its own provider's", async () => {
      const store = new Map();
      const billing = clientWith({ store });
      goDown();
      for (const data of [later({ seats: 7 }, 2), later({ seats: 6 }), later({ seats: 5 }, 2)])
        await billing.receive(...signed(data));
      await billing.receive(...signed(later({ provider: 'rebatepay' }, 9)));
      await billing.receive(...signed(later({ features: undefined }, 9)));
      await clientWith({ store }).receive(...signed(later({ seats: 4 })));
      assert.deepEqual(
        [(await billing.access(PAYER)).seats, (await clientWith({ store }).access(PAYER)).seats],
        [7, 7],
      );
    });

    it('keeps the newer of two that come at the same moment', async () => {
      const kept = new Map();
      const store = { get: async (key) => kept.get(key), set: async (key, value) => kept.set(key, value) };
      const billing = clientWith({ store });
      await Promise.all([later({ seats: 7 }, 2), later({ seats: 6 })].map((data) => billing.receive(...signed(data))));
      assert.equal(kept.get(`recurly:${PAYER}`).seats, 7);
    });

    it('ends the caching of the answer before it, and yields to a later read', async () => {
      const billing = clientWith({ maxAgeMs: 60_000 });
      await billing.access(PAYER);
      await billing.receive(...signed(later({ seats: 7 })));
      assert.deepEqual([(await billing.access(PAYER)).seats, requests.length], [3, 2]);
    });

    it('is not undone by a read that was under way', async () => {
      const billing = clientWith();
      fault = () => billing.receive(...signed(later({ access: false })));
      assert.equal((await billing.access(PAYER)).access, false);
    });

    it('throws if the store cannot take it, so that billhook sends it again', () => {
      const store = { get: () => undefined, set: () => Promise.reject(new Error('The database is down')) };
      return assert.rejects(clientWith({ store }).receive(...signed(document)), /database is down/);
    });
  });
});
