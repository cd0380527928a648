/** Each role as its own process, started while Temporal is down. Needs TEST_DATABASE_URL, `promtool` and `openssl`. */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { createRecurlySender } from '../../../src/dev/fake-providers/recurly/sender.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { parseSettings } from '../../../src/server/config/index.js';
import { randomSecrets } from '../../../src/server/config/secrets.js';
import { serve } from '../../../src/server/serve.js';
import { installation } from '../../../src/store/schema.js';
import { spawnScript } from '../../support/cli.js';
import { startProxy } from '../../support/network.js';
import { freshDatabase, sql } from '../../support/postgres.js';
import { startRefusingProxy } from '../../support/refusing-proxy.js';
import { until, useSystem, WEBHOOK_SECRET } from '../../support/system.js';

const statusOf = async (url) => (await fetch(url)).status;
const probesOf = (url) => Promise.all([statusOf(`${url}/healthz`), statusOf(`${url}/readyz`)]);

describe('billhook serve', () => {
  const system = useSystem(async () => ({ env: { DATABASE_URL: await freshDatabase(), BILLHOOK_METRICS_PORT: '0' } }));
  const children = [];
  let proxy;
  before(async () => (proxy = await startProxy(system.env.TEMPORAL_ADDRESS)));
  after(async () => {
    for (const child of children) child.kill('SIGKILL');
    await proxy?.close();
  });

  async function spawnRole(role, changes = {}) {
    const env = { ...system.env, TEMPORAL_ADDRESS: proxy.address, ...changes };
    const running = spawnScript('src/cli/main.ts', ['serve', '--role', role], { env });
    children.push(running.child);
    const lineWith = (text) => running.output.stdout.split('\n').find((line) => line.includes(text));
    const logged = async (text) => {
      await until(`the ${role} logs "${text}"`, () => lineWith(text) ?? running.child.exitCode !== null);
      return JSON.parse(lineWith(text) ?? assert.fail(running.output.stderr));
    };
    return { ...running, ...(await logged('billhook is listening')), logged };
  }

  async function assertServesSdkMetrics(url) {
    const text = await (await fetch(`${url}/metrics`)).text();
    assert.match(text, /^# TYPE billhook_commit_seconds histogram/m);
    assert.match(text, /^temporal_workflow_task_schedule_to_start_latency_seconds_bucket\{.*task_queue="billhook"/m);
    assert.match(text, /^temporal_workflow_completed_total\{.*workflow_type="routeNotification".* [1-9]/m);
    assert.match(text, /^temporal_worker_task_slots_available\{.*worker_type=/m);
    assert.doesNotMatch(text, /payer|newcomer|digest:/);
    // prom-client's own metrics have names that promtool frowns on.
    const input = text.replace(/^(# \w+ )?(nodejs|process)_.*\n/gm, '');
    const { status, stdout, stderr } = spawnSync('promtool', ['check', 'metrics'], { input });
    assert.equal(status, 0, `${stdout}${stderr}`);
  }

  it("with every role in one process, has probes on each role's port, and the SDK's metrics beside its own", async () => {
    await system.subscribe({ account: 'payer' });
    const { apiUrl, webhookUrl, metricsUrl } = system.service;
    for (const url of [apiUrl, webhookUrl, metricsUrl]) assert.deepEqual(await probesOf(url), [200, 200]);
    await until('the API serves the metrics', () => assertServesSdkMetrics(apiUrl).then(() => true), 20_000);
  });

  describe('started on a restored store while Temporal is down', () => {
    let api, worker, ingress, send;
    const accessOf = async (code) => {
      const headers = { authorization: `Bearer ${system.env.BILLHOOK_API_TOKEN}` };
      const response = await fetch(`${api.apiUrl}/v1/accounts/recurly/${code}/access`, { headers });
      const { access, complete } = await response.json();
      return response.ok ? { access, complete } : response.status;
    };

    before(async () => {
      await system.service.stop();
      await sql(system.env.DATABASE_URL, `update billhook.installation set ${installation.writeCount.name} = 0`);
      system.site.subscribe({ account: 'newcomer' });
      proxy.cut();
      const delay = { BILLHOOK_SHUTDOWN_DELAY: '5m' };
      [api, worker, ingress] = await Promise.all([
        spawnRole('api', { BILLHOOK_SHUTDOWN_DELAY: '8s' }),
        spawnRole('worker', delay),
        spawnRole('ingress', delay),
      ]);
      const notification = system.site.takeNotifications().findLast(({ type }) => type === 'subscription.created');
      const sender = createRecurlySender({ url: `${ingress.webhookUrl}/webhooks/recurly`, secret: WEBHOOK_SECRET });
      send = async () => (await sender.send(notification)).status;
    });

    it('stays up and says why it waits, and only the API is ready', async () => {
      const urls = [api.apiUrl, worker.metricsUrl, ingress.webhookUrl, ingress.metricsUrl];
      assert.deepEqual((await Promise.all(urls.map(probesOf))).map(String), [
        '200,200',
        '200,503',
        '200,503',
        '200,503',
      ]);
      for (const role of [api, worker, ingress])
        assert.ok((await role.logged('Waiting for Temporal')).msg.includes(proxy.address));
    });

    it('gives an incomplete yes and never a no, and acknowledges no webhook', async () => {
      assert.deepEqual(await accessOf('payer'), { access: true, complete: false });
      assert.deepEqual([await accessOf('newcomer'), await send()], [503, 503]);
    });

    it('stops a waiting worker at SIGTERM, with no delay', async () => {
      const second = await spawnRole('worker', { BILLHOOK_SHUTDOWN_DELAY: '5m' });
      await probesOf(second.metricsUrl);
      second.child.kill('SIGTERM');
      const { code, stderr, stdout } = await second.ended;
      assert.deepEqual([code, stderr], [0, '']);
      assert.match(stdout, /billhook has stopped/);
    });

    it('finds the restore and catches up once Temporal is back', async () => {
      proxy.restore();
      await Promise.all([api, worker, ingress].map((role) => role.logged('billhook is ready')));
      assert.match(api.output.stdout + worker.output.stdout, /restored from a backup/);
      await until('the webhook is accepted', async () => (await send()) === 200);
      await until('the answer is complete', async () => (await accessOf('newcomer')).complete);
      assert.deepEqual(await accessOf('newcomer'), { access: true, complete: true });
      await until('the worker is ready', async () => (await statusOf(`${worker.metricsUrl}/readyz`)) === 200);
      await until(
        'the worker serves the metrics',
        () => assertServesSdkMetrics(worker.metricsUrl).then(() => true),
        20_000,
      );
    });

    it('at SIGTERM fails readiness, and goes on answering on connections that it then closes', async () => {
      api.child.kill('SIGTERM');
      await api.logged('billhook is stopping');
      assert.deepEqual(await probesOf(api.apiUrl), [200, 503]);
      assert.equal((await fetch(`${api.apiUrl}/healthz`)).headers.get('connection'), 'close');
      assert.equal((await accessOf('payer')).access, true);
      assert.equal((await api.ended).code, 0);
    });

    it('at Ctrl-C does not wait for a load balancer', async () => {
      for (const { child } of [ingress, worker]) child.kill('SIGINT');
      assert.deepEqual([(await ingress.ended).code, (await worker.ended).code], [0, 0]);
    });
  });

  describe('with a mistake that waiting cannot cure', () => {
    const start = (changes) =>
      serve({
        settings: parseSettings({ ...system.env, ...changes }),
        roles: ['ingress'],
        log: createLogger('silent'),
        webhookHost: '127.0.0.1',
      });

    async function assertRefusesTlsOf(server, message) {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const changes = { TEMPORAL_ADDRESS: `localhost:${server.address().port}`, TEMPORAL_TLS: 'true' };
      await assert.rejects(start(changes), message).finally(() => server.close());
    }

    it('ends with the cause of a wrong key, even if that shows only once Temporal is back', async () => {
      proxy.cut();
      const { ended } = await spawnRole('ingress', randomSecrets());
      proxy.restore();
      const { code, stderr } = await ended;
      assert.equal(code, 1);
      assert.match(stderr, /used with another BILLHOOK_ENCRYPTION_KEY/);
    });

    it('ends if Temporal refuses the credentials', async () => {
      const refusing = await startRefusingProxy(system.env.TEMPORAL_ADDRESS);
      try {
        for (const method of ['DescribeNamespace', 'DescribeSchedule']) {
          refusing.refuse([method], 16);
          await assert.rejects(start({ TEMPORAL_ADDRESS: refusing.address }), /credentials/);
        }
      } finally {
        await refusing.close();
      }
    });

    it('ends if the server does not use TLS', () => assertRefusesTlsOf(createServer(), /does not use TLS/));

    it("ends if the server's certificate is not trusted", () => {
      const args = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -';
      const pem = execFileSync('openssl', args.split(' '), { stdio: 'pipe' });
      return assertRefusesTlsOf(createSecureServer({ key: pem, cert: pem }), /certificate is not valid/);
    });
  });
});
