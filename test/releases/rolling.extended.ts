/** Follows docs/guides/upgrade.md, from the previous release's own code to today's. */
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { startPostgres } from '../../chaos/postgres.js';
import { PREVIOUS_RELEASE } from '../../chaos/releases.js';
import { createRebatePaySender, rebatePayNotification } from '../../src/dev/fake-providers/rebatepay/sender.js';
import { startReceiver } from '../../src/dev/fake-providers/receiver.js';
import { startRecurlySimulator } from '../../src/dev/fake-providers/recurly/simulator.js';
import { until } from '../../src/dev/fake-providers/until.js';
import { ANSWER_WITHIN_MS } from '../../src/providers/verify/limits.js';
import { createApiClient } from '../../src/server/api/client.js';
import { connectTemporal } from '../../src/temporal/connect.js';
import { freePort } from '../../src/temporal/embedded/free-port.js';
import * as workflows from '../../workflows/index.js';
import { run } from '../src/cli/in-process.js';
import { spawnServe } from '../support/cli.js';
import { startPgBouncer } from '../support/pgbouncer.js';
import { sql } from '../support/postgres.js';
import { scratchFolder } from '../support/scratch.js';
import { testEnvironment, WEBHOOK_SECRET } from '../support/system.js';
import { checkOut } from './check-out.js';
import { BLOCKED, createBalancer, ENDED, inBrief, PAYING, startTraffic, UNKNOWN } from './traffic.js';

const ATTRIBUTION = { actor: 'support', reason: 'A ticket' };

describe(`an upgrade from ${PREVIOUS_RELEASE}, with two of each role, under webhooks and reads`, () => {
  const closers = [];
  const accounts = [
    { code: 'payer', states: [PAYING] },
    { code: 'leaver', states: [ENDED] },
    { code: 'blocked', states: [BLOCKED] },
    { code: 'in-app', states: [UNKNOWN, PAYING] },
  ];
  /** The previous release's API's answers to the work that it was given during the upgrade. */
  const started = {};
  const pooledRoles = new Set();
  let simulator, postgres, pooler, env, oldCode, apis, ingresses, traffic, receiver, backfilled, down, waiting;

  const call = (...request) =>
    apis.send(({ apiUrl }) => createApiClient(apiUrl, env.BILLHOOK_API_TOKEN).call(...request));
  const access = ({ provider = 'recurly', code }) => call('GET', `/accounts/${provider}/${code}/access`);

  async function start(release, role, changes = {}) {
    const code = release === 'old' ? oldCode : {};
    // The first new process of each role connects through PgBouncer, and the second directly.
    const isPooled = release === 'new' && !pooledRoles.has(role);
    if (isPooled) pooledRoles.add(role);
    const DATABASE_URL = isPooled ? pooler.url : env.DATABASE_URL;
    const running = await spawnServe(['--role', role], {
      ...code,
      env: { ...code.env, ...env, DATABASE_URL, ...changes },
    });
    closers.push(() => (running.child.kill('SIGKILL'), running.ended));
    return { ...running, name: `the ${release} ${role}` };
  }
  const startTwo = (release, role) => Promise.all([start(release, role), start(release, role)]);
  async function stop({ child, ended }) {
    child.kill('SIGTERM');
    const { code, stderr } = await ended;
    assert.equal(code, 0, stderr);
  }
  async function replace(balancer, release, role, indexes = [0, 1]) {
    for (const index of indexes) await stop(await balancer.replace(index, await start(release, role)));
  }
  async function migrate() {
    const { code, stderr } = await run(['migrate'], { DATABASE_URL: env.DATABASE_URL });
    assert.equal(code, 0, stderr);
  }
  async function addReceiver(events) {
    const added = await startReceiver();
    closers.push(added.close);
    const { id, secret } = await call('POST', '/endpoints', { body: { url: added.url, events } });
    return Object.assign(added, { id, secret });
  }
  /** Waits until a customer who signs up from now on has access. */
  async function untilWorkersCatchUp() {
    const known = accounts.length;
    // The webhooks that came while no worker ran go first, and a slow machine has more of them.
    await until('a new customer has access', () => accounts.slice(known).some(({ reached }) => reached > 0), 300_000);
  }

  async function installPreviousRelease() {
    closers.push((simulator = await startRecurlySimulator({ allowance: 100_000 })).close);
    closers.push((postgres = await startPostgres()).stop);
    const { site } = simulator;
    const subscribe = (account) => site.subscribe({ account, plan: 'pro', agoSeconds: 600 });
    for (const account of ['payer', 'blocked']) subscribe(account);
    for (const account of ['leaver', 'erased']) site.expire(subscribe(account).uuid);
    site.appStores.subscribe({ account: 'in-app', agoSeconds: 600 });
    env = await testEnvironment(simulator, { DATABASE_URL: postgres.url, BILLHOOK_LOG_LEVEL: 'info' });
    oldCode = checkOut(PREVIOUS_RELEASE, env);

    const workers = await startTwo('old', 'worker');
    apis = createBalancer(await startTwo('old', 'api'));
    ingresses = createBalancer(await startTwo('old', 'ingress'));
    await until('the import has ended', async () => (await call('GET', '/status')).reconcile.lastGoodAt);
    const body = { access: false, forSeconds: 86_400, ...ATTRIBUTION };
    await call('PUT', '/accounts/recurly/blocked/override', { body });

    receiver = await addReceiver(['access.changed', 'subscription.*']);
    down = await addReceiver(['rebatepay.noted']);
    down.answer = () => ({ status: 503, headers: { 'retry-after': '3600' } });
    const url = `${ingresses.processes[0].webhookUrl}/webhooks/rebatepay`;
    const noted = rebatePayNotification('noted', {});
    const send = () => createRebatePaySender({ url, secret: WEBHOOK_SECRET }).send(noted);
    await until('the ingress answers', async () => (await send()).status === 200);
    waiting = await until('a delivery waits for its second attempt', async () =>
      (await call('GET', '/deliveries', { query: { endpoint: down.id } })).data.find(
        ({ attempts }) => attempts.length === 1,
      ),
    );
    return workers;
  }

  async function beginAndGoBack(workers) {
    await Promise.all(workers.map(stop));
    const backup = join(scratchFolder(), 'billhook.dump');
    await postgres.dump(backup);
    await migrate();

    env.DATABASE_URL = await postgres.load(backup);
    await replace(apis, 'old', 'api');
    const worker = await start('old', 'worker');
    await untilWorkersCatchUp();
    return [worker];
  }

  async function giveWorkToOldApi() {
    const grant = { access: true, plan: 'pro', ...ATTRIBUTION };
    started.override = await call('PUT', '/accounts/recurly/guest/override', { body: grant }).catch((error) => error);
    // A refresh answers 503 if a slow server keeps it waiting.
    started.refresh = await until('a refresh has ended', () => call('POST', '/accounts/recurly/in-app/refresh'));
    started.erasure = (await call('DELETE', '/accounts/recurly/erased')).erasure;
    await call('PUT', '/features', { query: { force: 'true' }, body: { plans: { pro: { sso: true } } } });
    backfilled = await addReceiver(['access.changed']);
    await call('POST', `/endpoints/${backfilled.id}/backfill`);
    down.answer = () => ({ status: 204 });
    await call('POST', `/deliveries/${waiting.id}/retry`);
  }

  async function upgrade(workers) {
    await Promise.all(workers.map(stop));
    await migrate();
    // An orchestrator may restart a process of the previous release at any time.
    await Promise.all([replace(apis, 'old', 'api', [0]), replace(ingresses, 'old', 'ingress', [0])]);

    // On a large site, the first reconcile outlasts the upgrade.
    let release;
    const hold = new Promise((resolve) => (release = resolve));
    simulator.intercept(({ path }) => (path === '/external_subscriptions' ? { hold } : undefined));
    closers.push((pooler = await startPgBouncer(env.DATABASE_URL)).stop);
    await startTwo('new', 'worker');
    await untilWorkersCatchUp();
    const due = 'select from billhook.installation where upgrade_due';
    await until('the job `upgrade` has ended', async () => (await sql(env.DATABASE_URL, due)).length === 0);
    await giveWorkToOldApi();

    await Promise.all([replace(apis, 'new', 'api'), replace(ingresses, 'new', 'ingress')]);
    await untilWorkersCatchUp();
    release();
  }

  /**
   * The balancer uses no process that is starting or stopping. A real one sends a webhook as soon as an ingress is ready,
   * and goes on sending until it has noticed that the ingress is stopping.
   */
  async function startAndStopIngress() {
    const PORT = String(await freePort());
    const webhookUrl = `http://127.0.0.1:${PORT}`;
    const readiness = async () => (await fetch(`${webhookUrl}/readyz`)).status;
    const starting = start('new', 'ingress', { PORT, BILLHOOK_SHUTDOWN_DELAY: '10s' });
    await Promise.all([
      starting,
      until('the ingress is ready', async () => (await readiness()) === 200).then(() =>
        traffic.signUpAtRebatePay('at-the-start', { webhookUrl, name: 'the starting ingress' }),
      ),
    ]);
    const stopping = stop(await starting);
    await until('the ingress is not ready', async () => (await readiness()) === 503);
    await traffic.signUpAtRebatePay('at-the-stop', { webhookUrl, name: 'the stopping ingress' });
    await stopping;
  }

  before(async function () {
    this.timeout(900_000);
    const workers = await installPreviousRelease();
    traffic = startTraffic({ site: simulator.site, apis, ingresses, token: env.BILLHOOK_API_TOKEN, accounts });
    closers.push(traffic.stop);
    await untilWorkersCatchUp();

    await upgrade(await beginAndGoBack(workers));
    await startAndStopIngress();
    await traffic.stop();

    const { id } = await call('POST', '/reconcile', { body: {} });
    await until('a reconcile has ended', async () => (await call('GET', `/reconcile/${id}`)).state !== 'running');
    await until('nothing is pending', async () => {
      const { pending, features } = await call('GET', '/status');
      return pending.notifications + pending.deliveries === 0 && !features.announcing;
    });
  });
  after(async function () {
    this.timeout(120_000);
    for (const close of closers.reverse()) await close();
  });

  it('answers every read rightly, and refuses no webhook', () => {
    assert.deepEqual(traffic.problems.slice(0, 10), []);
    assert.deepEqual([...traffic.readsBy.keys()], ['the old api', 'the new api']);
  });

  // A slow server may cost any number of 503s. But an ingress that is not ready refuses at once, and load cannot make
  // an answer come sooner.
  it('answers a webhook with 503 only after waiting for Temporal, and never because an ingress starts or stops', () => {
    const { resent, acknowledged } = traffic;
    const unexplained = resent.filter(
      ({ code, afterMs }) => code !== 'temporal_unavailable' || afterMs < ANSWER_WITHIN_MS / 2,
    );
    assert.deepEqual(unexplained, [], `${resent.length} answers of 503 to ${acknowledged.length} webhooks`);
  });

  it('handles every acknowledged webhook', async () => {
    for (const id of traffic.acknowledged)
      assert.deepEqual([id, (await call('GET', `/notifications/${id}`)).state], [id, 'done']);
    for (const account of accounts)
      assert.deepEqual([account.code, inBrief(await access(account))], [account.code, account.states.at(-1)]);
  });

  it('reports each change once', async () => {
    // A delivery may be repeated under its id.
    const events = [...new Map(receiver.events.map((event) => [event.id, event])).values()];
    for (const { code, states, events: expected = [] } of accounts) {
      const own = events.filter(({ data }) => data.account === code).sort((a, b) => a.data.sequence - b.data.sequence);
      const types = own.map(({ type }) => type).filter((type) => type !== 'access.changed');
      assert.deepEqual([code, types.sort()], [code, expected.toSorted()]);

      const answers = own.filter(({ type }) => type === 'access.changed').map(({ data }) => data);
      const told = answers.map(({ access, features }) => JSON.stringify([access, features]));
      assert.deepEqual([code, told], [code, [...new Set(told)]]);
      if (states.length > 1) assert.deepEqual([code, inBrief(answers.at(-1))], [code, states.at(-1)]);
    }
  });

  it("answers an override through the previous release's API with an error, and applies none", async () => {
    assert.deepEqual([started.override instanceof Error, (await access({ code: 'guest' })).known], [true, false]);
  });

  it("takes over the other work that the previous release's API started", async () => {
    assert.equal(inBrief(started.refresh), PAYING);
    assert.equal(down.events.length, 1);
    assert.ok(receiver.events.some(({ data }) => data.account === 'payer' && data.features?.sso));
    await until(
      'the erasure is done',
      async () => (await call('GET', `/erasures/${started.erasure.id}`)).state === 'done',
      30_000,
    );
    // Only a backfill tells of an account that has not changed.
    await until(
      'the backfill has arrived',
      () => backfilled.events.some(({ data }) => data.account === 'leaver'),
      30_000,
    );
  });

  it('leaves no workflow running that the workers do not have', async () => {
    const { client, close } = await connectTemporal({ address: env.TEMPORAL_ADDRESS }, env.TEMPORAL_NAMESPACE);
    closers.push(close);
    // Temporal's list lags a little.
    await until(
      'every running workflow has a known type',
      async () => {
        for await (const { type } of client.workflow.list({ query: 'ExecutionStatus = "Running"' }))
          assert.ok(type in workflows, type);
        return true;
      },
      30_000,
    );
  });
});
