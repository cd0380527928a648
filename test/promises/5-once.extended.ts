import assert from 'node:assert/strict';
import pg from 'pg';
import { createApiClient } from '../../src/server/api/client.js';
import { startReceiver } from '../../src/dev/fake-providers/receiver.js';
import { createRecurlySender } from '../../src/dev/fake-providers/recurly/sender.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { spawnServe } from '../support/cli.js';
import { freshDatabase, sql } from '../support/postgres.js';
import { testEnvironment, until, WEBHOOK_SECRET } from '../support/system.js';

describe('promise 5, when a worker is killed between the commit and the delivery', () => {
  const cleanUps = [];
  after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

  it('delivers from the next worker, under the id that was committed', async () => {
    const [simulator, receiver, url] = await Promise.all([startRecurlySimulator(), startReceiver(), freshDatabase()]);
    cleanUps.push(simulator.close, receiver.close);
    const env = await testEnvironment(simulator, { DATABASE_URL: url });
    async function start(...roles) {
      const running = await spawnServe(['--role', ...roles], { env });
      cleanUps.push(() => (running.child.kill('SIGKILL'), running.ended));
      return running;
    }
    const [front, worker] = await Promise.all([start('ingress', 'api'), start('worker')]);
    const api = createApiClient(front.apiUrl, env.BILLHOOK_API_TOKEN);
    await until('the import is over', async () => (await api.call('GET', '/status')).reconcile.lastGoodAt);
    receiver.secret = (
      await api.call('POST', '/endpoints', { body: { url: receiver.url, events: ['access.changed'] } })
    ).secret;

    // The worker takes the endpoint's lease before it sends anything. Holding that update stops it just there.
    await sql(
      url,
      `create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(1); return new; end'`,
    );
    await sql(url, `create trigger hold before update on billhook.endpoints for each row execute function hold()`);
    const holder = new pg.Client(url);
    await holder.connect();
    await holder.query('select pg_advisory_lock(1)');

    simulator.site.subscribe({ account: 'acme' });
    const created = simulator.site.takeNotifications().find(({ type }) => type === 'subscription.created');
    await createRecurlySender({ url: `${front.webhookUrl}/webhooks/recurly`, secret: WEBHOOK_SECRET }).send(created);
    const committed = await until('it is committed', async () => (await api.call('GET', '/deliveries')).data[0]);
    worker.child.kill('SIGKILL');
    await worker.ended;
    await holder.end();
    assert.deepEqual(receiver.events, []);

    await start('worker');
    await until('it is delivered', async () => (await api.call('GET', '/status')).pending.deliveries === 0);
    assert.deepEqual(
      receiver.events.map(({ id }) => id),
      [committed.event],
    );
    assert.equal((await api.call('GET', '/events', { query: { type: 'access.changed' } })).data.length, 1);
  });
});
