/** Runs each release's own code, from the repository's history, and upgrades it in the middle of its work. */
import assert from 'node:assert/strict';
import { RELEASES } from '../../chaos/releases.js';
import { createRebatePaySender, rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { startReceiver } from '../../src/dev/fake-providers/receiver.js';
import { createRecurlySender } from '../../src/dev/fake-providers/recurly/sender.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { until } from '../../src/dev/fake-providers/until.js';
import { createApiClient } from '../../src/server/api/client.js';
import { connectTemporal } from '../../src/temporal/connect.js';
import { spawnServe } from '../support/cli.js';
import { freshDatabase, sql } from '../support/postgres.js';
import { testEnvironment, WEBHOOK_SECRET } from '../support/system.js';
import { checkOut } from './check-out.js';

for (const version of Object.keys(RELEASES)) {
  describe(`an upgrade from ${version}, in the middle of its work`, () => {
    const hasJobs = version !== '0.1.0';
    const closers = [];
    const GRANT = { access: true, actor: 'support', reason: 'A ticket' };
    const endsAt = new Date(Date.now() + 86_400_000).toISOString();
    const LARGE = { subscriptionId: 1790000000000000001n, customerId: 'cus_large' };
    let simulator, env, client, oldApi, api, receiver, backfilled, reconcile, erasure, endedTypes, down, waiting;

    async function serve(args, options) {
      const running = await spawnServe(args, options);
      closers.push(() => (running.child.kill('SIGKILL'), running.ended));
      return running;
    }
    async function addReceiver(events = ['access.changed']) {
      const added = await startReceiver();
      closers.push(added.close);
      const body = { url: added.url, events };
      const { id, secret } = await oldApi.call('POST', '/endpoints', { body });
      return Object.assign(added, { id, secret });
    }
    async function running(query = 'ExecutionStatus = "Running"') {
      const runs = [];
      for await (const { type } of client.workflow.list({ query })) runs.push(type);
      return [...new Set(runs)].sort();
    }
    const access = (code, provider = 'recurly', through = api) =>
      through.call('GET', `/accounts/${provider}/${code}/access`);

    before(async function () {
      this.timeout(600_000);
      simulator = await startRecurlySimulator({ allowance: 100_000 });
      closers.push(simulator.close);
      const { site } = simulator;
      const payer = site.subscribe({ account: 'payer', plan: 'pro', agoSeconds: 600 });
      site.expire(site.subscribe({ account: 'leaver', agoSeconds: 600 }).uuid);
      site.takeNotifications();
      env = await testEnvironment(simulator, { DATABASE_URL: await freshDatabase() });

      const old = checkOut(version, env);
      const worker = await serve(['--role', 'worker'], old);
      const { apiUrl, webhookUrl } = await serve(['--role', 'api', 'ingress'], old);
      const connection = await connectTemporal({ address: env.TEMPORAL_ADDRESS }, env.TEMPORAL_NAMESPACE);
      closers.push(connection.close);
      ({ client } = connection);
      oldApi = createApiClient(apiUrl, env.BILLHOOK_API_TOKEN);
      await until('the import has ended', async () => (await oldApi.call('GET', '/status')).reconcile.lastGoodAt);
      const send = (sender, notification) =>
        until('the ingress answers', async () => (await sender.send(notification)).status === 200);
      const rebatePay = createRebatePaySender({ url: `${webhookUrl}/webhooks/rebatepay`, secret: WEBHOOK_SECRET });
      await send(rebatePay, rebatePayNotification('subscription.created', LARGE));
      await until('it has access', async () => (await access('cus_large', 'rebatepay', oldApi)).access);
      await oldApi.call('PUT', '/accounts/recurly/guest/override', { body: { ...GRANT, plan: 'pro', until: endsAt } });
      [receiver, backfilled] = [await addReceiver(), await addReceiver()];
      down = Object.assign(await addReceiver(['rebatepay.noted']), {
        answer: () => ({ status: 503, headers: { 'retry-after': '3600' } }),
      });
      await send(rebatePay, rebatePayNotification('noted', {}));
      waiting = await until('a delivery waits for its second attempt', async () => {
        const { data } = await oldApi.call('GET', '/deliveries', { query: { endpoint: down.id } });
        return data.find(({ attempts }) => attempts.length === 1);
      });

      // Recurly stops answering, except about its site, so each piece of work is caught under way.
      const never = new Promise(() => undefined);
      simulator.intercept(({ path }) => (path === '/sites' ? undefined : { hold: never }));
      simulator.requests.length = 0;
      const asked = (what, test) => until(what, () => simulator.requests.some(test));
      ({ id: reconcile } = await oldApi.call('POST', '/reimport'));
      await asked('the import is under way', ({ path }) => path === '/invoices');
      site.cancel(payer.uuid);
      const recurly = createRecurlySender({ url: `${webhookUrl}/webhooks/recurly`, secret: WEBHOOK_SECRET });
      await send(
        recurly,
        site.takeNotifications().find(({ type }) => type === 'subscription.canceled'),
      );
      await asked('the fetch is under way', ({ path }) => path.startsWith('/subscriptions'));
      if (hasJobs) {
        ({ erasure } = await oldApi.call('DELETE', '/accounts/recurly/leaver'));
        await asked('the erasure is under way', ({ path }) => path.includes('leaver'));
        await oldApi.call('POST', `/endpoints/${backfilled.id}/backfill`);
      }
      worker.child.kill('SIGKILL');
      await worker.ended;
      if (hasJobs) {
        await oldApi.call('PUT', '/features', { body: { plans: { pro: { sso: true } } } });
        await oldApi.call('POST', '/rekey');
      }
      endedTypes = hasJobs
        ? ['applyFeatures', 'backfillEndpoint', 'deliverEvent', 'eraseAccount', 'holdOverride', 'reconcile', 'rekey']
        : ['deliverEvent', 'holdOverride', 'reconcile'];
      await until('all are listed as running', async () => {
        const types = await running();
        return endedTypes.every((type) => types.includes(type));
      });

      simulator.intercept(undefined);
      api = createApiClient((await serve([], { env })).apiUrl, env.BILLHOOK_API_TOKEN);
      await until(
        'only the subscriptions, the endpoints and the grant have a workflow',
        async () =>
          (await running()).join() === 'endpointQueue,holdOverride,subscriptionLifecycle' &&
          (await api.call('GET', '/status')).pending.notifications === 0 &&
          (await api.call('GET', '/status')).pending.deliveries === 1,
        300_000,
      );
    });
    after(async () => {
      for (const close of closers.reverse()) await close();
    });

    it("ends the release's own jobs, and runs the upgrade once", async () => {
      assert.deepEqual(await running('ExecutionStatus = "Terminated"'), endedTypes);
      assert.deepEqual(await sql(env.DATABASE_URL, 'select upgrade_due from billhook.installation'), [
        { upgrade_due: false },
      ]);
      assert.deepEqual((await api.call('GET', '/temporal')).failingJobs, []);
    });

    it("carries on a delivery in mid-retry, with its attempts and its next time, in its endpoint's workflow", async () => {
      const { attempts, nextAttemptAt } = await api.call('GET', `/deliveries/${waiting.id}`);
      assert.deepEqual([attempts, nextAttemptAt], [waiting.attempts, waiting.nextAttemptAt]);
      const workflow = client.workflow.getHandle(`endpoint:${down.id}`);
      await until('it sleeps until then', async () => {
        const { currentDetails } = await workflow.query('__temporal_workflow_metadata');
        const [, at] = /next attempt is at (\S+Z)/.exec(currentDetails);
        return Math.abs(Date.parse(at) - Date.parse(nextAttemptAt)) < 60_000;
      });
    });

    it("waits for a grant's end in a new run of its workflow", async () => {
      const query = 'WorkflowType = "holdOverride" AND ExecutionStatus = "Running"';
      const waits = await until('the timer is set', async () => {
        const found = [];
        for await (const { workflowId } of client.workflow.list({ query })) {
          const { events } = await client.workflow.getHandle(workflowId).fetchHistory();
          assert.ok(!events.some((each) => each.workflowExecutionUpdateAcceptedEventAttributes));
          const { eventTime, timerStartedEventAttributes } = events.findLast(
            (each) => each.timerStartedEventAttributes,
          );
          found.push(Number(eventTime.seconds) + Number(timerStartedEventAttributes.startToFireTimeout.seconds));
        }
        return found.length > 0 && found;
      });
      for (const firesAt of waits) assert.ok(Math.abs(firesAt * 1000 - Date.parse(endsAt)) < 60_000);
    });

    it("fails a change of an override through the release's API, and applies none", async () => {
      const body = { ...GRANT, access: false };
      await assert.rejects(oldApi.call('PUT', '/accounts/recurly/payer/override', { body }));
      assert.equal((await access('payer')).override, null);
    });

    it('finishes the import under the id that a command was following', async () => {
      assert.equal((await api.call('GET', `/reconcile/${reconcile}`)).state, 'succeeded');
      assert.ok((await api.call('GET', '/status')).import.finishedAt);
    });

    it('commits the notification that was being fetched, and keeps a payer with a large id in', async () => {
      assert.equal((await access('payer')).subscriptions[0].status, 'canceled');
      const { subscriptions } = await access('cus_large', 'rebatepay');
      assert.deepEqual(
        subscriptions.map(({ id, access }) => [id, access]),
        [[String(LARGE.subscriptionId), true]],
      );
      assert.ok(receiver.events.every(({ data }) => data.access || data.account === 'leaver'));
    });

    if (hasJobs) {
      it('finishes the erasure, the backfill, the features file and the change of key', async () => {
        assert.equal((await api.call('GET', `/erasures/${erasure.id}`)).state, 'done');
        assert.equal((await access('leaver')).known, false);
        assert.equal((await api.call('GET', '/rekey')).state, 'succeeded');
        assert.ok(receiver.events.some(({ data }) => data.account === 'payer' && data.features.sso));
        const told = (who) => who.events.some(({ data }) => data.account === 'cus_large');
        assert.deepEqual([told(backfilled), told(receiver)], [true, false]);
      });

      it('leaves its API able to answer reads', async () => {
        const { access: hasAccess, features } = await access('payer', 'recurly', oldApi);
        assert.deepEqual([hasAccess, features], [true, { sso: true }]);
        assert.equal((await oldApi.call('GET', '/endpoints')).data.length, 3);
        assert.equal((await oldApi.call('GET', `/deliveries/${waiting.id}`)).state, 'pending');
        assert.equal((await oldApi.call('GET', '/accounts')).data.length, 3);
        assert.ok((await oldApi.call('GET', '/status')).import.finishedAt);
      });

      it("leaves its API's answer right for a grant of a subscription", async () => {
        const granted = await api.call('PUT', '/accounts/recurly/payer/override', {
          body: { ...GRANT, until: endsAt },
        });
        const brief = ({ access, plans, seats, override }) => [access, plans, seats, override.plan, override.until];
        assert.equal(granted.override.subscriptions.length, 1);
        assert.deepEqual(brief(await access('payer', 'recurly', oldApi)), brief(granted));
      });
    }
  });
}
