import assert from 'node:assert/strict';
import { isComplete } from '../../../../src/providers/index.js';
import { applyOverride } from '../../../../src/store/overrides.js';
import { path } from '../../../support/path.js';
import { operationsOf, request } from '../../../support/api.js';
import { closed, validatorOf } from '../../../support/openapi.js';
import { until, useSystem } from '../../../support/system.js';
import { policy } from '../../billing/samples.js';
import { metricsPage, queries, rules } from '../../cli/operations.js';

describe('the API of a running service', () => {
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

  it('answers every route as its OpenAPI document says', async () => {
    const faultOf = validatorOf(closed((await request(system, 'GET', '/openapi.json')).body));
    const first = async (route) => (await system.list(route))[0].id;
    const ids = {
      subscriptions: subscription.uuid,
      notifications: await first('/notifications'),
      deliveries: await first('/deliveries'),
      endpoints: (await system.addReceiver(['access.changed'])).id,
      reconcile: (await system.reconcile({ dryRun: true })).id,
    };
    // Only now, since what is about this account will be erased.
    system.site.charge('once');
    await system.notifyOnly('account.created');
    const bodies = {
      importRebatePay: { rows: [{ subscription: 'sub_early', customer: 'cus_early', plan: 'pro' }] },
      setOverride: { access: true, ...by },
      setCustomFeature: { value: 500, ...by },
      applyFeatures: { everyone: { projects: 1 }, plans: { pro: { projects: { each: 5 }, export: true } } },
      changeEndpoint: { paused: false },
      addEndpoint: { url: receiver.url, events: ['rebatepay.none'] },
    };
    const parameters = { search: '?q=1002', deleteEndpoint: '?discard=true', retryDelivery: '?again=true' };
    const last = ['getRekey', 'deleteEndpoint', 'reimport'];
    const ordered = (await operationsOf(system)).sort(
      (a, b) => last.indexOf(a.operationId) - last.indexOf(b.operationId),
    );

    for (const { method, template, operationId, responses } of ordered) {
      const values = {
        provider: 'recurly',
        code: operationId === 'eraseAccount' ? 'once' : odd,
        name: 'refresh',
        id: ids[template.split('/')[2]],
      };
      const route =
        template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name])) + (parameters[operationId] ?? '');
      const { status, body } = await request(system, method, route, { body: JSON.stringify(bodies[operationId]) });
      ids.erasures ??= body.erasure?.id;
      assert.ok(responses[status], `${operationId} answered ${status} ${JSON.stringify(body)}`);
      const schema = responses[status].content?.['application/json'].schema ?? { const: '' };
      const fault = faultOf(schema, body);
      assert.ok(!fault, `${operationId}: ${fault}`);
    }
    await until(
      'the reimport is over',
      async () =>
        (await system.client.workflow.count('WorkflowType = "reconcile" AND ExecutionStatus = "Running"')).count === 0,
    );
  });

  it('sends each event as its OpenAPI document says', async () => {
    const { webhooks, components } = (await request(system, 'GET', '/openapi.json')).body;
    const faultOf = validatorOf(closed({ components }));
    await until('all are delivered', async () => {
      const { pending, erasures } = await system.status();
      return pending.deliveries + erasures.unfinished === 0;
    });
    const described = new Set();
    for (const { type, timestamp, data } of receiver.events) {
      const name = type in webhooks ? type : type.replace(/\..*/, '.*');
      const { schema } = webhooks[name].post.requestBody.content['application/json'];
      const fault = faultOf(schema, { type, timestamp, data });
      assert.ok(!fault, `${type}: ${fault}`);
      described.add(name);
    }
    assert.deepEqual([...described].sort(), ['access.changed', 'account.erased', 'recurly.*', 'subscription.*']);
  });

  it('counts in its metrics what has happened', async () => {
    const { body } = await request(system, 'GET', '/metrics', { token: '' });
    // One has been erased.
    const received = (await system.list('/notifications')).filter(({ provider }) => provider === 'recurly').length + 1;
    assert.ok(body.includes(`billhook_notifications_total{provider="recurly",outcome="accepted"} ${received}\n`));
    assert.match(body, /^billhook_commit_seconds_count\{provider="recurly"\} [1-9]/m);
    assert.match(body, /^billhook_recurly_allowance_remaining 99\d{3}$/m);
  });

  it('has each metric and label that the alert rules and the dashboard name, and just the metrics of the manual', async () => {
    const metricsIn = (text) => [...new Set(text.match(/\bbillhook_[a-z_]+/g))].sort();
    const metrics = await (await fetch(`${system.service.apiUrl}/metrics`)).text();
    const served = metricsIn(metrics.match(/^# TYPE .*/gm).join());
    assert.deepEqual(metricsIn(metricsPage), served);
    for (const expr of [...rules.map((rule) => rule.expr), ...queries]) {
      for (const [, name, label = ''] of expr.matchAll(/(billhook_\w+)(?:\{(.*?)\})?/g))
        assert.match(metrics, new RegExp(`^${name}\\b.*${label}`, 'm'), expr);
      const lines = metrics.match(new RegExp(`^${/billhook_\w+/.exec(expr)}\\b.*`, 'gm'))?.join();
      for (const label of /by \((.*?)\)/.exec(expr)?.[1].split(', ') ?? [])
        assert.ok(lines.includes(`${label}="`), expr);
    }
  });

  describe('an override', () => {
    const put = (code, body) =>
      system.api.call('PUT', path`/accounts/recurly/${code}/override`, { body: { ...by, ...body } });
    const told = async (account) =>
      (await system.list('/events', { account, type: 'access.changed' })).map(({ data }) => data.access).reverse();

    it('gives an expired account its last plan, and lapses by itself', async () => {
      const { uuid } = await system.subscribe({ account: 'lapsed', plan: 'team' });
      system.site.expire(uuid);
      await system.notifyOnly('subscription.expired');
      assert.deepEqual(
        (await put('lapsed', { access: true, until: new Date(Date.now() + 6000).toISOString() })).plans,
        ['team'],
      );

      await system.client.workflow.getHandle(`recurly:override:${system.label('lapsed')}`).result();
      assert.deepEqual(await told('lapsed'), [true, false, true, false]);
      const lines = (await system.timeline('lapsed'))
        .slice(-2)
        .map(({ type, actor, after }) => [type, actor, after.access]);
      assert.deepEqual(lines, [
        ['override.granted', 'support', true],
        ['override.lapsed', null, false],
      ]);
    });

    it('waits for each end of an account in one workflow, which an erasure deletes', async () => {
      const set = (name, forSeconds) =>
        system.api.call('PUT', `/accounts/recurly/trial/features/${name}`, {
          body: { value: true, forSeconds, ...by },
        });
      await set('audit', 3600);
      await set('sso', 2);
      await put('trial', { access: true, plan: 'pro', forSeconds: 3 });
      await until(
        'two have lapsed',
        async () => (await system.timeline('trial')).filter(({ cause }) => cause === 'timer').length === 2,
      );
      const holder = system.client.workflow.getHandle(`recurly:override:${system.label('trial')}`);
      assert.equal((await holder.describe()).status.name, 'RUNNING');

      await system.api.call('DELETE', '/accounts/recurly/trial');
      await until('it is gone or ended', () =>
        holder.describe().then(
          ({ status }) => status.name !== 'RUNNING',
          () => true,
        ),
      );
    });

    it('gets its timer and its event from a reconcile, if the API died just after the commit', async () => {
      const store = { ...system.service.backend, policy, isComplete };
      await applyOverride(
        store,
        { provider: 'recurly', code: 'orphan' },
        { set: { access: true, plan: 'pro', forMs: 3_600_000, ...by } },
      );
      await system.reconcile();
      const holder = system.client.workflow.getHandle(`recurly:override:${system.label('orphan')}`);
      await until('the timer is set', async () =>
        (await holder.fetchHistory()).events.some((each) => each.timerStartedEventAttributes),
      );
      await until('the event has arrived', () => receiver.events.some(({ data }) => data.account === 'orphan'));
    });

    it('blocks a payer through a renewal, until it is cleared', async () => {
      const { uuid } = await system.subscribe({ account: 'blocked' });
      await put('blocked', { access: false, until: '2999-01-01' });
      const holder = system.client.workflow.getHandle(`recurly:override:${system.label('blocked')}`);
      // An older release's API sends this update, and so could anyone who reaches the Web UI.
      const change = { id: 'old', set: { access: true, plan: 'pro', until: null, ...by } };
      await assert.rejects(holder.executeUpdate('override', { args: [change] }), /Update failed/);
      system.site.renew(uuid);
      await system.notifyOnly('subscription.renewed');
      assert.equal((await system.access('blocked')).access, false);

      assert.equal((await system.api.call('DELETE', '/accounts/recurly/blocked/override')).access, true);
      await system.client.workflow.getHandle(`recurly:override:${system.label('blocked')}`).result();
      assert.deepEqual(await told('blocked'), [true, false, true]);
    });
  });
});
