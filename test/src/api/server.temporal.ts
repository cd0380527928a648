import assert from 'node:assert/strict';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { path } from '../../support/path.js';
import { until, useSystem } from '../../support/system.js';

describe('the API', () => {
  const system = useSystem({ env: { TEMPORAL_UI_URL: 'http://ui.example' } });
  const odd = 'a+b/c%20 d?@example.com';
  const by = { actor: 'support', reason: 'A ticket' };
  let subscription, receiver;

  before(async () => {
    receiver = await system.addReceiver();
    subscription = system.site.subscribe({ account: odd, addOns: [{ code: 'sso', quantity: 1 }] });
    system.site.renew(subscription.uuid, { declined: true });
    await system.notify();
  });

  async function request(method, route, { token = system.env.BILLHOOK_API_TOKEN, body = undefined } = {}) {
    const response = await fetch(system.service.apiUrl + route, {
      method,
      body,
      headers: { authorization: `Bearer ${token}` },
    });
    const text = await response.text();
    return {
      status: response.status,
      type: response.headers.get('content-type'),
      body: /json/.test(response.headers.get('content-type')) ? JSON.parse(text) : text,
    };
  }
  const operations = async () =>
    Object.entries((await request('GET', '/openapi.json', { token: '' })).body.paths).flatMap(([template, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ template, method: method.toUpperCase(), ...operation })),
    );

  it('refuses every route without a token, and lets the read token only read and refresh accounts', async () => {
    const allowed = [];
    for (const { method, template, operationId } of await operations()) {
      assert.equal((await request(method, template, { token: 'wrong' })).status, 401, template);
      if ((await request(method, template, { token: system.env.BILLHOOK_READ_TOKEN })).status !== 403)
        allowed.push(operationId);
    }
    assert.deepEqual(allowed.sort(), [
      'getAccess',
      'getLinks',
      'getStatus',
      'getSubscription',
      'getTimeline',
      'listSubscriptions',
      'refreshAccount',
      'search',
    ]);
  });

  it('answers every route as its OpenAPI document says', async () => {
    const ajv = addFormats(new Ajv2020({ strict: false }));
    const first = async (route) => (await system.list(route))[0].id;
    const ids = {
      subscriptions: subscription.uuid,
      notifications: await first('/notifications'),
      deliveries: await first('/deliveries'),
      endpoints: (await system.addReceiver(['access.changed'])).id,
      reconcile: (await system.reconcile({ dryRun: true })).id,
    };
    const bodies = {
      setOverride: { access: true, ...by },
      addEndpoint: { url: receiver.url, events: ['rebatepay.none'] },
    };
    const last = ['deleteEndpoint', 'reimport'];
    const ordered = (await operations()).sort((a, b) => last.indexOf(a.operationId) - last.indexOf(b.operationId));

    for (const { method, template, operationId, responses } of ordered) {
      const values = { provider: 'recurly', code: odd, name: 'refresh', id: ids[template.split('/')[2]] };
      const route =
        template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name])) +
        (operationId === 'search' ? '?q=1002' : '');
      const { status, body } = await request(method, route, { body: JSON.stringify(bodies[operationId]) });
      assert.ok(responses[status], `${operationId} answered ${status} ${JSON.stringify(body)}`);
      const schema = responses[status].content?.['application/json'].schema ?? { const: '' };
      assert.ok(ajv.validate(schema, body), `${operationId}: ${ajv.errorsText()}`);
    }
    await until(
      'the reimport is over',
      async () =>
        (await system.client.workflow.count('WorkflowType = "reconcile" AND ExecutionStatus = "Running"')).count === 0,
    );
  });

  it('answers for any account code, known or not', async () => {
    const { account, access, subscriptions } = await system.access(odd);
    assert.deepEqual([account, access, subscriptions[0].addOns], [odd, true, [{ code: 'sso', quantity: 1 }]]);
    const unknown = {
      provider: 'recurly',
      account: "' or 1=1 --",
      known: false,
      access: false,
      plans: [],
      override: null,
      sequence: 0,
      subscriptions: [],
    };
    assert.deepEqual(await system.access(unknown.account), unknown);
  });

  it('finds an account by its code in any case, a subscription or an invoice', async () => {
    for (const [q, matched] of [
      [odd.toUpperCase(), 'account'],
      [subscription.uuid.toUpperCase(), 'subscription'],
      ['#1002', 'invoice'],
    ]) {
      assert.deepEqual(await system.list('/search', { q }), [{ provider: 'recurly', account: odd, matched }]);
    }
  });

  it('pages through lists without gap or repeat, and filters them', async () => {
    await until('all is delivered', async () => (await system.status()).pending.deliveries === 0);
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
    const found = async (query) => (await system.list('/subscriptions', query)).length;
    assert.deepEqual(
      [await found({ status: 'past_due', plan: 'pro' }), await found({ status: 'active' }), await found({ plan: 'x' })],
      [1, 0, 0],
    );
  });

  it("shows an endpoint's secret once, and later only its prefix", async () => {
    const listed = await system.api.call('GET', path`/endpoints/${receiver.id}`);
    assert.deepEqual([listed.secret, listed.secretPrefix], [undefined, receiver.secret.slice(0, 10)]);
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
      '{"access":true,"until":"2020-01-01"}',
      400,
      /until: must be in the future; actor: is required/,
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
      const answer = await request(method, route, { body });
      assert.deepEqual([answer.status, answer.type, answer.body.status], [status, 'application/problem+json', status]);
      assert.match(answer.body.detail, detail);
    });
  }

  it('counts in its metrics what has happened', async () => {
    const { body } = await request('GET', '/metrics', { token: '' });
    const received = (await system.list('/notifications')).length;
    assert.ok(body.includes(`billhook_notifications_total{provider="recurly",outcome="accepted"} ${received}\n`));
    assert.match(body, /^billhook_commit_seconds_count\{provider="recurly"\} [1-9]/m);
    assert.match(body, /^billhook_recurly_allowance_remaining 99\d{3}$/m);
  });

  describe('an override', () => {
    const put = (code, body) =>
      system.api.call('PUT', path`/accounts/recurly/${code}/override`, { body: { ...by, ...body } });
    const told = async (account) =>
      (await system.list('/events', { account, type: 'access.changed' })).map(({ data }) => data.access).reverse();

    it('gives an expired account its last plan, and lapses by itself', async () => {
      const { uuid } = await system.subscribe({ account: 'lapsed', plan: 'team' });
      system.site.expire(uuid);
      await system.notify();
      assert.deepEqual(
        (await put('lapsed', { access: true, until: new Date(Date.now() + 6000).toISOString() })).plans,
        ['team'],
      );

      await system.client.workflow.getHandle('recurly:override:lapsed').result();
      assert.deepEqual(await told('lapsed'), [true, false, true, false]);
      const lines = (await system.timeline('lapsed'))
        .slice(-2)
        .map(({ type, actor, after }) => [type, actor, after.access]);
      assert.deepEqual(lines, [
        ['override.granted', 'support', true],
        ['override.lapsed', null, false],
      ]);
    });

    it('blocks a payer through a renewal, until it is cleared', async () => {
      const { uuid } = await system.subscribe({ account: 'blocked' });
      await put('blocked', { access: false, until: '2999-01-01' });
      await assert.rejects(
        system.client.workflow.getHandle('recurly:override:blocked').executeUpdate('override'),
        /Update failed/,
      );
      system.site.renew(uuid);
      await system.notifyOnly('subscription.renewed');
      assert.equal((await system.access('blocked')).access, false);

      assert.equal((await system.api.call('DELETE', '/accounts/recurly/blocked/override')).access, true);
      await system.client.workflow.getHandle('recurly:override:blocked').result();
      assert.deepEqual(await told('blocked'), [true, false, true]);
    });
  });
});
