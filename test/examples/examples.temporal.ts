import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { createActivities } from '../../examples/fulfil/activities.js';
import { bundleExample, startExampleWorker, TASK_QUEUE } from '../../src/dev/demo/example-worker.js';
import { rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { freePort } from '../../src/temporal/embedded/free-port.js';
import { operatorOf } from '../src/cli/in-process.js';
import { spawnScript } from '../support/cli.js';
import { until, useSystem } from '../support/system.js';
import { freshNamespace } from '../support/temporal.js';

describe('the examples', () => {
  const system = useSystem();

  describe('signal-subscription.ts', () => {
    function signal(...args) {
      const { TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE } = system.env;
      return spawnScript('examples/signal-subscription.ts', args, { env: { TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE } })
        .ended;
    }

    it('reaches a subscription that has no workflow, and prints what Recurly says of it', async () => {
      const { uuid } = system.site.subscribe({ account: 'scripted' });
      system.site.cancel(uuid);
      system.site.takeNotifications();
      const { code, stdout, stderr } = await signal(uuid, 'cancel', 'Ticket 4812');
      assert.equal(code, 0, stderr);
      assert.equal(JSON.parse(stdout).subscription.status, 'canceled');
      assert.equal(
        (await system.timeline('scripted')).find(({ type }) => type === 'signal.cancel').reason,
        'Ticket 4812',
      );
    });

    it('refuses what is not a uuid', async () => {
      const { code, stderr } = await signal('scripted', 'cancel');
      assert.equal(code, 1);
      assert.match(stderr, /^Usage/);
    });
  });

  describe('fulfil/', () => {
    const did = [];
    let client, namespace, stop;
    before(async () => {
      let address;
      ({ client, namespace, address } = await freshNamespace());
      const bundle = await bundleExample(fileURLToPath(new URL('../../examples/fulfil/workflows.ts', import.meta.url)));
      stop = await startExampleWorker(
        { address },
        namespace,
        createActivities((line) => did.push(line)),
        bundle,
      );
    });
    after(() => stop?.());

    it('names the set-up that Temporal Cloud needs, if the namespace is out of reach', () =>
      operatorOf(system).fails(
        'endpoints add --workflow fulfil --task-queue shop --namespace absent',
        /regional endpoint/,
      ));

    it('delivers each one-off purchase once, through a repeat and a retry, and no renewal', async () => {
      const { json, succeeds } = operatorOf(system);
      const { id, workflow } = await json(
        `endpoints add --workflow fulfil --per event --task-queue ${TASK_QUEUE} --namespace ${namespace} --events rebatepay.payment.succeeded`,
      );
      assert.equal(workflow.per, 'event');
      const payments = [
        { customerId: 'cus_1', priceId: 'book' },
        { customerId: 'cus_1', priceId: 'pen' },
        { priceId: 'map' },
        { customerId: 'cus_2', priceId: 'pro', subscriptionId: 'sub_2' },
        { customerId: 'cus_3' },
      ].map((data) => rebatePayNotification('payment.succeeded', data));
      const send = async (each) => system.untilProcessed([await system.rebatePay.send(each)]);
      await Promise.all(payments.map(send));
      await send(payments[0]);

      const attempted = (times) =>
        until('each has been delivered', async () => {
          const all = await system.list('/deliveries', { endpoint: id });
          return all.every(({ state, attempts }) => state === 'delivered' && attempts.length >= times) && all;
        });
      const delivered = await attempted(1);
      const ends = await Promise.allSettled(
        delivered.map(({ event }) => client.workflow.getHandle(`fulfil:${event}`).result()),
      );
      assert.deepEqual([ends.length, ends.filter(({ status }) => status === 'rejected').length], [5, 1]);
      await succeeds(['retry', '--again', ...delivered.map((delivery) => delivery.id)]);
      for (const { attempts } of await attempted(2)) assert.equal(attempts.at(-1).result, 'It has had its run already');
      assert.deepEqual(did.sort(), ['Delivered book to cus_1', 'Delivered map to a guest', 'Delivered pen to cus_1']);
      await succeeds(`endpoints delete ${id}`);
    });
  });

  describe('application.ts', () => {
    let application, url;
    const statusOf = async (account, page, method = 'GET') =>
      (await fetch(`${url}/${encodeURIComponent(account)}/${page}`, { method })).status;
    const untilDelivered = () =>
      until('the events are delivered', async () => (await system.status()).pending.deliveries === 0);

    before(async () => {
      const APP_PORT = await freePort();
      url = `http://127.0.0.1:${APP_PORT}`;
      await operatorOf(system).succeeds('features apply examples/features.yaml');
      const body = { url: `${url}/billhook`, events: ['access.changed'] };
      const env = {
        APP_PORT,
        BILLHOOK_API_URL: system.service.apiUrl,
        BILLHOOK_APP_TOKEN: system.env.BILLHOOK_APP_TOKEN,
        BILLHOOK_ENDPOINT_SECRET: (await system.api.call('POST', '/endpoints', { body })).secret,
      };
      application = spawnScript('examples/application.ts', [], { env });
      await until('the application listens', () => application.output.stdout.includes('Ready'));
    });
    after(async () => {
      application.child.kill();
      await application.ended;
    });

    it('lets a customer in straight after checkout, before any webhook, and out at expiry', async () => {
      const account = 'ann+1@example.com';
      const { uuid } = system.site.subscribe({ account });
      assert.equal(await statusOf(account, 'reports'), 402);
      assert.equal(await statusOf(account, 'reports?checkout=done'), 200);
      assert.deepEqual([await statusOf(account, 'reports'), await statusOf(account, 'sso')], [200, 402]);
      system.site.expire(uuid);
      await system.notify();
      await untilDelivered();
      assert.equal(await statusOf(account, 'reports'), 402);
    });

    it('keeps payers in, with their seats and SSO, when billhook stops under it', async () => {
      await system.subscribe({ account: 'unseen' });
      await system.subscribe({ account: 'payer', plan: 'team', quantity: 2, addOns: [{ code: 'sso', quantity: 1 }] });
      await untilDelivered();
      assert.equal(await statusOf('payer', 'members', 'POST'), 201);
      await system.service.stop();

      // A refresh goes past the cache, and so meets the outage.
      assert.deepEqual([await statusOf('payer', 'reports?checkout=done'), await statusOf('payer', 'sso')], [200, 200]);
      assert.deepEqual(
        [await statusOf('payer', 'members', 'POST'), await statusOf('payer', 'members', 'POST')],
        [201, 402],
      );
      assert.deepEqual([await statusOf('unseen', 'reports'), await statusOf('stranger', 'reports')], [200, 503]);
      assert.equal((await fetch(`${url}/billhook`, { method: 'POST', body: '{}' })).status, 401);
    });
  });
});
