import assert from 'node:assert/strict';
import { eq } from 'drizzle-orm';
import { timeline as timelineTable } from '../../../../src/store/schema.js';
import { path } from '../../../support/path.js';
import { operationsOf, request, useApi } from '../../../support/api.js';
import { commit, storeNotification, subscribe } from '../../../support/store.js';
import { day, invoice, snapshot } from '../../billing/samples.js';

describe('the API', () => {
  const system = useApi();
  const odd = 'a+b/c%20 d?@example.com';
  const by = { actor: 'support', reason: 'A ticket' };
  const answerFor = (code) => system.api.call('GET', path`/accounts/recurly/${code}/access`);
  let uuid, endpoint;

  before(async () => {
    const { store } = system;
    endpoint = await system.api.call('POST', '/endpoints', { body: { url: 'http://app.example' } });
    const addOns = [{ code: 'sso', quantity: 1 }];
    uuid = await subscribe(store, odd, { addOns, invoiceNumber: 1002 });
    await store.db
      .update(timelineTable)
      .set({ at: new Date('2021-01-01') })
      .where(eq(timelineTable.account, odd));
    const declined = {
      periodStartedAt: day('02-01'),
      periodEndsAt: day('03-01'),
      invoices: [invoice(2, 'unpaid', '02-01')],
    };
    await commit(store, odd, snapshot({ id: uuid, addOns, on: '02-02', ...declined }));
    for (let n = 0; n < 5; n++) await storeNotification(store);
  });

  it('refuses every route without a token, and lets the read token only read and refresh accounts', async () => {
    const allowed = [];
    for (const { method, template, operationId } of await operationsOf(system)) {
      assert.equal((await request(system, method, template, { token: 'wrong' })).status, 401, template);
      if ((await request(system, method, template, { token: system.env.BILLHOOK_READ_TOKEN })).status !== 403)
        allowed.push(operationId);
    }
    assert.deepEqual(allowed.sort(), [
      'countSubscriptions',
      'getAccess',
      'getDetails',
      'getFeatures',
      'getLinks',
      'getStatus',
      'getSubscription',
      'getTimeline',
      'listAccessSummaries',
      'listAccounts',
      'listSubscriptions',
      'refreshAccount',
      'search',
    ]);
  });

  it("lets the application's token ask about and refresh one account, and call no other route", async () => {
    const token = system.env.BILLHOOK_APP_TOKEN;
    const allowed = [];
    for (const { method, template, operationId, description } of await operationsOf(system)) {
      const isAllowed = (await request(system, method, template, { token })).status !== 403;
      assert.equal(description.includes('BILLHOOK_APP_TOKEN'), isAllowed, operationId);
      if (isAllowed) allowed.push(operationId);
    }
    assert.deepEqual(allowed, ['getAccess', 'refreshAccount']);
    const { body } = await request(system, 'GET', path`/v1/accounts/recurly/${odd}/access`, { token });
    assert.deepEqual(body, await answerFor(odd));
    assert.match(
      (await request(system, 'GET', '/v1/accounts', { token })).body.detail,
      /^BILLHOOK_APP_TOKEN may only ask about and refresh one account\. For this, use BILLHOOK_READ_TOKEN\.$/,
    );
  });

  it('lets the support token do what the read token may, and change overrides, and no more', async () => {
    const more = [];
    for (const { method, template, operationId } of await operationsOf(system)) {
      const statusWith = async (name) => (await request(system, method, template, { token: system.env[name] })).status;
      const isAllowed = (await statusWith('BILLHOOK_SUPPORT_TOKEN')) !== 403;
      if (isAllowed !== ((await statusWith('BILLHOOK_READ_TOKEN')) !== 403)) more.push(operationId);
    }
    assert.deepEqual(more, ['setOverride', 'clearOverride']);
  });

  it('answers for any account code, known or not', async () => {
    const { account, access, subscriptions } = await answerFor(odd);
    assert.deepEqual([account, access, subscriptions[0].addOns], [odd, true, [{ code: 'sso', quantity: 1 }]]);
    const unknown = {
      provider: 'recurly',
      account: "' or 1=1 --",
      known: false,
      complete: true,
      access: false,
      plans: [],
      seats: 0,
      addOns: [],
      features: {},
      override: null,
      customFeatures: [],
      sequence: 0,
      subscriptions: [],
    };
    assert.deepEqual(await answerFor(unknown.account), unknown);
  });

  it('finds an account by its code in any case, a subscription or an invoice', async () => {
    for (const [q, matched] of [
      [odd.toUpperCase(), 'account'],
      [uuid.toUpperCase(), 'subscription'],
      ['#1002', 'invoice'],
    ]) {
      assert.deepEqual(await system.list('/search', { q }), [{ provider: 'recurly', account: odd, matched }]);
    }
  });

  it('finds the start of a code in any case, and takes % for a letter', async () => {
    const found = async (q) => (await system.list('/search', { q, prefix: true })).map(({ account }) => account);
    assert.deepEqual([await found('A+B/C%'), await found('%'), await found('a_')], [[odd], [], []]);
  });

  it('pages through a timeline from the newest too', async () => {
    const timeline = path`/accounts/recurly/${odd}/timeline`;
    assert.deepEqual(await system.list(timeline, { order: 'desc', limit: 1 }), (await system.list(timeline)).reverse());
    assert.deepEqual(await system.list(timeline, { subscription: 'another' }), []);
  });

  it('pages through lists without gap or repeat, and filters them', async () => {
    const timeline = path`/accounts/recurly/${odd}/timeline`;
    for (const route of [timeline, '/notifications', '/events', '/deliveries']) {
      const whole = await system.list(route);
      assert.ok(whole.length > 2);
      assert.deepEqual(await system.list(route, { limit: 2 }), whole);
    }
    assert.deepEqual(
      [await system.list(timeline, { until: '2020-01-01' }), await system.list(timeline, { since: '2999-01-01' })],
      [[], []],
    );
    const entries = await system.list(timeline);
    const { at } = entries.at(-1);
    const [earlier, later] = [await system.list(timeline, { until: at }), await system.list(timeline, { since: at })];
    assert.ok(earlier.length > 0 && later.length > 0);
    assert.deepEqual([...earlier, ...later], entries);
    const found = async (query) => (await system.list('/subscriptions', query)).length;
    assert.deepEqual(
      [await found({ status: 'past_due', plan: 'pro' }), await found({ status: 'active' }), await found({ plan: 'x' })],
      [1, 0, 0],
    );
  });

  it("shows an endpoint's secret once, and later only its prefix", async () => {
    const listed = await system.api.call('GET', path`/endpoints/${endpoint.id}`);
    assert.deepEqual([listed.secret, listed.secretPrefix], [undefined, endpoint.secret.slice(0, 10)]);
  });

  for (const [method, route, body, status, detail] of [
    ['GET', '/v1/subscriptions?state=past_due', undefined, 400, /Unrecognized key: "state"/],
    ['GET', '/v1/subscriptions?limit=0&cursor=x', undefined, 400, /limit: .*; cursor: /],
    ['GET', '/v1/accounts/stripe/acme/access', undefined, 400, /provider: /],
    ['GET', '/v1/accounts/recurly/a%00b/access', undefined, 400, /NUL/],
    ['GET', '/v1/accounts/recurly/acme/timeline?since=2027-01-01T10:00', undefined, 400, /with its zone/],
    ['PUT', '/v1/accounts/recurly/acme/override', '{', 400, /not valid JSON/],
    [
      'PUT',
      '/v1/accounts/recurly/acme/override',
      '{"access":true,"until":"soon"}',
      400,
      /until: must be a date.*; actor: is required/,
    ],
    ['POST', '/v1/simulation/reset', '', 404, /Nothing is here/],
    ['POST', '/v1/endpoints', '{}', 400, /either url or workflow/],
    ['POST', '/v1/endpoints', '{"workflow":{"type":"a b","taskQueue":"app"}}', 400, /workflow.type: must be printable/],
    [
      'POST',
      '/v1/endpoints',
      '{"workflow":{"type":"a","taskQueue":"b","namespace":"Billhook"}}',
      400,
      /billhook's own/,
    ],
    ['PUT', '/v1/accounts/recurly/acme/override', JSON.stringify({ access: true, ...by }), 400, /plan is required/],
    [
      'POST',
      '/v1/endpoints',
      '{"url":"ftp://app.example","events":["subscription.cancelled"]}',
      400,
      /url: .*; events.0: matches no event/,
    ],
    ['POST', '/v1/endpoints', '{"url":"http://u:50%off@127.0.0.1:1"}', 400, /as %25/],
    ['POST', '/v1/endpoints', 'x'.repeat(70_000), 413, /64kb/],
    ['POST', '/v1/subscriptions/recurly/abc/signals/delete', undefined, 400, /name: /],
    ['POST', '/v1/deliveries/dlv_none/retry', undefined, 404, /no such delivery/],
    ['DELETE', '/v1/status', undefined, 405, /GET/],
    ['GET', '/v2', undefined, 404, /openapi.json/],
  ]) {
    it(`refuses ${method} ${route} with a problem document that says ${detail}`, async () => {
      const answer = await request(system, method, route, { body });
      assert.deepEqual([answer.status, answer.type, answer.body.status], [status, 'application/problem+json', status]);
      assert.match(answer.body.detail, detail);
    });
  }
});
