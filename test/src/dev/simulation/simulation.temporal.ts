import assert from 'node:assert/strict';
import { createApiClient } from '../../../../src/server/api/client.js';
import { startSimulation } from '../../../../src/dev/simulation/start.js';
import { until } from '../../../../src/dev/fake-providers/until.js';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { listAll } from '../../../support/api.js';
import { startApplication } from '../../../support/application.js';
import { scratchFolder } from '../../../support/scratch.js';
import { newNamespaceName, sharedTemporal } from '../../../support/temporal.js';
import { operatorOf } from '../../cli/in-process.js';

const DAY = 86_400_000;

describe('a simulation, with the example workflows as its endpoints', () => {
  const system = {};
  const { succeeds, fails, json } = operatorOf(system);
  let application;
  const sim = async (words) => (await json(`sim ${words}`)).account;
  const advance = async (time, code) =>
    (await json(`sim advance ${time}`)).accounts.find(({ account }) => account === code);
  const timeline = async (code) =>
    (await listAll(system.api, `/accounts/recurly/${code}/timeline`)).filter(
      ({ type }) => !type.startsWith('payment.'),
    );
  const statusOf = async (id) => (await application.client.workflow.getHandle(id).describe()).status.name;
  const didDuring = (time) => advance(time).then(() => application.did.splice(0));
  const addEndpoint = (type, events, taskQueue = 'app') =>
    json(
      `endpoints add --workflow ${type} --task-queue ${taskQueue} --namespace ${application.namespace} --events ${events}`,
    );

  before(async () => {
    // Nothing listens on port 1, so it would not start if it used any of these.
    const real = {
      DATABASE_URL: 'postgres://127.0.0.1:1/real',
      RECURLY_API_URL: 'http://127.0.0.1:1',
      TEMPORAL_ADDRESS: '127.0.0.1:1',
      BILLHOOK_ENCRYPTION_KEY: 'real',
    };
    const environment = { ...real, BILLHOOK_API_PORT: '0', BILLHOOK_GRACE: '3d' };
    const temporal = { TEMPORAL_ADDRESS: (await sharedTemporal()).address, TEMPORAL_NAMESPACE: newNamespaceName() };
    const service = await startSimulation({
      folder: scratchFolder(),
      environment,
      temporal,
      log: createLogger('silent'),
    });
    Object.assign(system, {
      service,
      env: { BILLHOOK_API_TOKEN: service.settings.BILLHOOK_API_TOKEN[0] },
      api: createApiClient(service.apiUrl, service.settings.BILLHOOK_API_TOKEN[0]),
    });
    application = await startApplication((provider, code) =>
      system.api.call('GET', `/accounts/${provider}/${code}/access`),
    );
  });
  after(() => Promise.all([system.service?.stop(), application?.stop()]));

  it('refuses a namespace that does not exist, and has `status` and `doctor` notice a queue that nobody polls', async () => {
    await fails('endpoints add --workflow dunning --task-queue app --namespace absent', /no namespace absent/);
    await fails('endpoints add --workflow dunning', /--task-queue/);
    const { id } = await addEndpoint('idle', 'subscription.paused', 'forgotten');
    await fails(`endpoints add --workflow idle --task-queue app --namespace ${application.namespace}`, /already/);
    assert.match((await json('status', 1)).attention.join(), /No worker polls the task queue forgotten/);
    const { checks } = await json('doctor', 1);
    assert.equal(checks.find(({ name }) => name.endsWith('/idle')).outcome, 'failed');
    await succeeds(`endpoints delete ${id}`);
  });

  it('is well by `doctor`, whatever the settings of a real installation say', async () => {
    const env = { BILLHOOK_ENCRYPTION_KEY: 'a'.repeat(64), DATABASE_URL: 'postgres://127.0.0.1:1/real' };
    const { stdout } = await succeeds('doctor', {
      env: { ...env, RECURLY_API_KEY: 'real', RECURLY_API_URL: 'http://127.0.0.1:1' },
    });
    assert.match(stdout, /skipped +settings +The running service is a simulation/);
    assert.match(stdout, /skipped +Recurly key +The running service is a simulation/);
  });

  it('reminds once of a trial, on day 11 of 14, even if it is then canceled and reactivated', async () => {
    const { id } = await addEndpoint('trialReminder', 'subscription.started,subscription.reactivated');
    const { seats, addOns, subscriptions } = await sim(
      'subscribe acme --plan team --quantity 5 --add-on sso --trial 14d',
    );
    assert.deepEqual([seats, addOns.length, subscriptions[0].status], [5, 1, 'trialing']);
    assert.deepEqual(await didDuring('10d'), []);
    const endsAt = new Date(subscriptions[0].trialEndsAt).toISOString();
    assert.deepEqual(await didDuring('1d'), [`Told acme that its trial ends at ${endsAt}`]);
    await sim('cancel acme');
    await sim('reactivate acme');
    assert.equal((await advance('4d', 'acme')).subscriptions[0].status, 'active');
    assert.deepEqual([application.did, await statusOf('trialReminder:recurly:acme')], [[], 'COMPLETED']);
    await succeeds(`endpoints delete ${id}`);
  });

  it('duns a failed renewal until it is paid, and ends grace on the way', async () => {
    const { id } = await addEndpoint('dunning', 'subscription.past_due');
    await sim('decline acme');
    const { stdout } = await succeeds('sim advance 31d');
    assert.match(stdout, /^It is \d{4}-.*acme has access to team\.\n +Invoice \d+ is past due/s);
    assert.deepEqual(application.did.splice(0), ['Reminded acme to pay $105.00']);
    assert.equal((await advance('2d', 'acme')).access, false);
    assert.deepEqual(application.did.splice(0), ['Reminded acme to pay $105.00']);
    assert.equal((await sim('pay acme')).access, true);
    assert.deepEqual([application.did, await statusOf('dunning:recurly:acme')], [[], 'COMPLETED']);
    await succeeds(`endpoints delete ${id}`);
  });

  it('plays a renewal, grace, an override and the end of dunning in their order, each on its day', async () => {
    await sim('decline acme');
    await succeeds('grant acme --for 31d --reason T1');
    const { length } = await timeline('acme');
    await succeeds('features set acme sso true --for 14d --reason T2');
    // Any later commit would record the custom feature's end too, so this looks before the renewal.
    await sim('advance 15d');
    assert.equal((await timeline('acme')).at(-1).type, 'custom_feature.lapsed');
    const { access, subscriptions } = await advance('35d', 'acme');
    const entries = (await timeline('acme')).slice(length - 1);
    assert.deepEqual(
      entries.map(({ type, at }) => [type, Math.round((Date.parse(at) - Date.parse(entries[0].at)) / DAY)]),
      [
        ['override.granted', 0],
        ['custom_feature.set', 0],
        ['custom_feature.lapsed', 14],
        ['subscription.renewed', 26],
        ['subscription.past_due', 26],
        ['subscription.changed', 29],
        ['override.lapsed', 31],
        ['subscription.expired', 47],
      ],
    );
    assert.deepEqual([access, subscriptions[0].endCause], [false, 'nonpayment']);
  });

  it('refuses a step that cannot be taken, and says why', async () => {
    await fails('sim cancel acme', /It needs an active subscription/);
    await fails('sim pay nobody', /no account nobody/);
    await fails('sim advance soon', /a number and a unit/);
  });

  it('does not wait for a workflow that has no worker, and says so', async () => {
    const { id } = await addEndpoint('idle', 'subscription.started', 'forgotten');
    const { stderr } = await succeeds('sim subscribe globex');
    assert.match(stderr, /^No worker polls the task queue forgotten .* did not wait/);
    await succeeds(`endpoints delete ${id}`);
  });

  it('forgets all at a reset, and goes back to real time with a sequence that still rises', async () => {
    const before = await system.api.call('GET', '/accounts/recurly/globex/access');
    const { now } = await json('sim reset');
    assert.equal(await statusOf('idle:recurly:globex'), 'TERMINATED');
    const after = await system.api.call('GET', '/accounts/recurly/globex/access');
    assert.deepEqual([after.access, after.subscriptions, await timeline('globex')], [false, [], []]);
    assert.ok(after.sequence > before.sequence && Date.parse(now) <= Date.now());
  });

  it('follows a customer from the web to an app, with a workflow, and finds a change that has no webhook', async () => {
    const web = (await sim('subscribe ada')).subscriptions[0];
    const { id, appStore } = (await sim('subscribe ada --app-store apple --plan mobile')).subscriptions[1];
    assert.deepEqual([appStore, (await sim(`expire ada --subscription ${web.id}`)).plans], ['apple', ['mobile']]);
    const { wake } = await system.service.backend.client.workflow
      .getHandle(`recurly:subscription:${id}`)
      .query('status');
    assert.match(wake.why, /^Period ends/);

    system.service.site.appStores.setPlan('mobile', 'max');
    assert.equal((await json('reconcile --full')).driftCount, 1);
    const access = () => system.api.call('GET', '/accounts/recurly/ada/access');
    await until('it has the new plan', async () => (await access()).plans.join() === 'max');
  });

  it('provisions a tenant, and deletes it 30 days after expiry unless the customer comes back', async () => {
    await addEndpoint('tenant', 'access.changed,subscription.expired');
    await sim('subscribe initech');
    await sim('expire initech');
    assert.deepEqual(await didDuring('29d'), ['Provisioned recurly/initech']);
    await sim('subscribe initech');
    await sim('expire initech');
    // The return is two events, and the second can start another run.
    assert.deepEqual(new Set(await didDuring('29d')), new Set(['Provisioned recurly/initech']));
    assert.deepEqual(await didDuring('1d'), ['Deleted recurly/initech']);
  });
});
