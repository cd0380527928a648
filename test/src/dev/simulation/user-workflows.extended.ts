import assert from 'node:assert/strict';
import fc from 'fast-check';
import { DAY, HOUR } from '../../../../src/billing/time.js';
import { until } from '../../../../src/dev/fake-providers/until.js';
import { startSimulation } from '../../../../src/dev/simulation/start.js';
import { UserWorkflows } from '../../../../src/dev/simulation/user-workflows.js';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { createApiClient } from '../../../../src/server/api/client.js';
import { advance, takeStep } from '../../../../src/server/api/simulation-client.js';
import { startApplication } from '../../../support/application.js';
import { scratchFolder } from '../../../support/scratch.js';
import { newNamespaceName, sharedTemporal } from '../../../support/temporal.js';

describe("the user's workflows in a simulation", () => {
  let application, options, service, api;
  const [notes, endpoints] = [[], []];
  const step = (account, name, more = {}) => takeStep(api, account, { step: name, ...more });
  const statusOf = async (id) => (await application.client.workflow.getHandle(id).describe()).status.name;
  const reset = () => api.call('POST', '/simulation/reset');

  async function start() {
    service = await startSimulation(options);
    api = createApiClient(service.apiUrl, service.settings.BILLHOOK_API_TOKEN[0]);
  }
  async function addEndpoint(type, event, more = {}) {
    const workflow = { type, taskQueue: 'app', namespace: application.namespace, ...more };
    endpoints.push((await api.call('POST', '/endpoints', { body: { workflow, events: [event] } })).id);
  }
  /** Returns the billing time of the signup. */
  async function subscribe(code, more = {}) {
    await step(code, 'subscribe', more);
    return service.site.account(code).subscriptions[0].startsAt * 1000;
  }
  const daysSince = (signup) => notes.splice(0).map(([what, at]) => [what, (at - signup) / DAY]);

  before(async () => {
    const temporal = { TEMPORAL_ADDRESS: (await sharedTemporal()).address, TEMPORAL_NAMESPACE: newNamespaceName() };
    const environment = { BILLHOOK_API_PORT: '0' };
    options = { folder: scratchFolder(), environment, temporal, log: createLogger('silent') };
    await start();
    application = await startApplication(undefined, {
      note: async (...note) => void notes.push(note),
      untilEnded: (id) => application.client.workflow.getHandle(id).result(),
      refuse: () => Promise.reject(new Error('The mailer is down')),
    });
  });
  afterEach(async () => {
    for (const id of endpoints.splice(0))
      await api.call('DELETE', '/endpoints/{id}', { params: { id }, query: { discard: 'true' } });
    await reset();
    notes.length = 0;
  });
  after(() => Promise.all([service?.stop(), application?.stop()]));

  it('get the same reminders at the same billing times from one advance as from a split of it', async function () {
    this.timeout(300_000);
    await addEndpoint('noteReminders', 'subscription.past_due');
    const cuts = fc.array(fc.integer({ min: 11 * 24, max: 20 * 24 }), { minLength: 2, maxLength: 4 });
    for (const [round, hours] of [[], ...fc.sample(cuts, { seed: 26, numRuns: 2 })].entries()) {
      const signups = new Map();
      for (const [code, period] of [
        [`a${round}`, '12d'],
        [`b${round}`, '13d'],
      ]) {
        signups.set(code, await subscribe(code, { period }));
        await step(code, 'decline');
      }
      const ends = [...hours, 20 * 24].sort((a, b) => a - b);
      for (const [index, end] of ends.entries()) await advance(api, `${(end - (ends[index - 1] ?? 0)) * HOUR}ms`);
      assert.deepEqual(
        notes.splice(0).map(([code, at]) => `${code[0]} on day ${(at - signups.get(code)) / DAY}`),
        ['a on day 13', 'b on day 14', 'a on day 16', 'b on day 17', 'a on day 19', 'b on day 20'],
        `Split at the hours ${hours.join()}`,
      );
      await reset();
    }
  });

  it('end several waits in their order, and see a renewal that falls on the moment of a deadline', async () => {
    await addEndpoint('waitTogether', 'subscription.started');
    const signup = await subscribe('acme');
    await advance(api, '31d');
    assert.deepEqual(daysSince(signup), [
      ['a date', 2],
      ['a duration', 5],
      ['renewed', 30],
    ]);
  });

  it('are followed through a continue-as-new, and into a child', async () => {
    await addEndpoint('carryOn', 'subscription.started');
    const signup = await subscribe('acme', { period: '3d' });
    await advance(api, '4d');
    assert.deepEqual(daysSince(signup), [
      ['run 1', 1],
      ['run 2', 4],
    ]);
  });

  it('are waited for through runs that continue as new at once, which Temporal would hold back for a second', async () => {
    await addEndpoint('hop', 'subscription.started', { per: 'event' });
    await subscribe('acme');
    assert.deepEqual(notes, [['arrived', 2]]);
  });

  it('are followed into the children that they abandon', async () => {
    await addEndpoint('abandon', 'subscription.started', { per: 'event' });
    const { warnings } = await step('acme', 'subscribe');
    assert.deepEqual(notes, [['abandoned', 2]]);
    assert.match(warnings.join(), /^The workflow \S+ failed: .*The mailer is down$/);
  });

  it("know the time after a wait of their own, and leave Temporal's timers to real time", async () => {
    await addEndpoint('awaitApproval', 'subscription.started');
    const signup = await subscribe('acme');
    await advance(api, '10d');
    assert.deepEqual(notes, []);
    await application.client.workflow.getHandle('awaitApproval:recurly:acme').signal('go');
    await advance(api, '2d');
    assert.deepEqual(
      daysSince(signup).map(([what, day]) => [what, Math.round(day)]),
      [['approved', 11]],
    );
    assert.equal(await statusOf('awaitApproval:recurly:acme'), 'RUNNING');
  });

  it('are waited for when each event has a run of its own', async () => {
    await addEndpoint('noteEvent', 'subscription.renewed', { per: 'event' });
    const signup = await subscribe('acme');
    await advance(api, '60d');
    assert.deepEqual(
      daysSince(signup).map(([, day]) => Math.round(day)),
      [30, 60],
    );
  });

  it('end a short wait in real time, with no command', async () => {
    await addEndpoint('waitBriefly', 'subscription.started');
    const signup = await subscribe('acme');
    await until('the wait is over', () => notes.length > 0);
    assert.deepEqual(notes, [['over', signup + 4000]]);
  });

  it('are named in an error while their task fails, until a reset', async () => {
    await addEndpoint('waitForNoDate', 'subscription.started');
    const message = /waitForNoDate:recurly:acme keeps failing its task: .*valid Date, and was given Invalid Date/;
    await assert.rejects(subscribe('acme'), { code: 'workflow_stuck', message });
    await assert.rejects(advance(api, '1d'), { message });
    await reset();
    assert.deepEqual((await advance(api, '1d')).warnings, []);
  });

  it('are named in an error if an activity keeps failing, and in a warning if they fail', async () => {
    const workflows = new UserWorkflows();
    async function run(workflowId, retry) {
      const handle = await application.client.workflow.start('callRefuser', {
        workflowId,
        taskQueue: 'app',
        args: [retry],
      });
      workflows.follow(application.client, application.namespace, workflowId);
      return handle;
    }
    await run('gives-up', { maximumAttempts: 1 });
    await workflows.settle(async () => undefined);
    assert.match(workflows.takeWarnings().join(), /^The workflow gives-up failed: .*The mailer is down$/);

    const handle = await run('tries-on', {});
    await until('it has failed', async () => (await handle.describe()).raw.pendingActivities[0]?.lastFailure);
    await assert.rejects(
      workflows.settle(async () => undefined, 200),
      /tries-on has an activity, refuse, that keeps failing: The mailer is down/,
    );
    await handle.terminate();
  });

  it('outlast a reset if they do not follow the simulated clock', async () => {
    await addEndpoint('ignoreClock', 'subscription.started');
    await addEndpoint('awaitApproval', 'subscription.started');
    await subscribe('acme');
    await reset();
    assert.equal(await statusOf('ignoreClock:recurly:acme'), 'RUNNING');
    assert.equal(await statusOf('awaitApproval:recurly:acme'), 'TERMINATED');
    await application.client.workflow.getHandle('ignoreClock:recurly:acme').terminate();
  });

  it('are ended by a restart, which takes the clock back', async () => {
    await addEndpoint('awaitApproval', 'subscription.started');
    await subscribe('acme');
    await service.stop();
    assert.equal(await statusOf('awaitApproval:recurly:acme'), 'RUNNING');
    await start();
    assert.equal(await statusOf('awaitApproval:recurly:acme'), 'TERMINATED');
  });
});
