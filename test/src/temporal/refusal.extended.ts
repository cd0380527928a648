import assert from 'node:assert/strict';
import { startRefusingProxy } from '../../support/refusing-proxy.js';
import { until, useSystem } from '../../support/system.js';
import { sharedTemporal } from '../../support/temporal.js';
import { operatorOf } from '../cli/in-process.js';

describe('a Temporal that refuses billhook a permission', () => {
  let proxy;
  const system = useSystem(async () => {
    proxy = await startRefusingProxy((await sharedTemporal()).address);
    return { env: { TEMPORAL_ADDRESS: proxy.address } };
  });
  const { fails, json } = operatorOf(system);
  afterEach(() => proxy.refuse([]));
  after(() => proxy?.close());

  const REFUSED = /Temporal refuses .*permission.* Give /;
  const logged = (route) => system.logs.map((line) => JSON.parse(line)).filter((line) => line.route === route);
  const attention = async () => (await json('status', 1)).attention.join('\n');
  // Jobs are found in Temporal's list, which lags a little.
  const untilStatusSays = (pattern) => until(`status says ${pattern}`, async () => pattern.test(await attention()));
  const untilNoJobFails = () =>
    until('no job is failing', async () => (await system.api.call('GET', '/temporal')).failingJobs.length === 0);

  it('is named by the API, which logs what it could not do', async () => {
    proxy.refuse(['StartWorkflowExecution']);
    await assert.rejects(system.api.call('POST', '/reconcile', { body: {} }), {
      code: 'temporal_refused',
      message: REFUSED,
    });
    assert.match(logged('reconcile')[0].error.message, REFUSED);

    proxy.refuse(['StartWorkflowExecution'], 16);
    await fails('reconcile', /does not accept billhook's credentials.*TEMPORAL_API_KEY/);
  });

  it('is logged where the API answers all the same', async () => {
    proxy.refuse(['StartWorkflowExecution']);
    await system.api.call('PUT', '/features', { body: { plans: {} } });
    assert.ok(system.logs.some((line) => /"route":"\w*Features".*temporal_refused/.test(line)));
  });

  it('is named by status', async () => {
    proxy.refuse(['DescribeTaskQueue']);
    assert.match(await attention(), REFUSED);
  });

  it('stops an erasure, which says why, calls for a person, and is finished by a later reconcile', async () => {
    system.site.expire((await system.subscribe({ account: 'ann' })).uuid);
    await system.notifyOnly('subscription.expired');

    proxy.refuse(['DeleteWorkflowExecution']);
    const { erasure } = await system.api.call('DELETE', '/accounts/recurly/ann');
    const report = () => system.api.call('GET', `/erasures/${erasure.id}`);
    await until('the erasure has stopped', async () => (await report()).stopped);
    assert.match((await report()).failure, REFUSED);
    await untilStatusSays(new RegExp(`erase ${erasure.id}.*${REFUSED.source}.*billhook reconcile`));

    system.site.expire((await system.subscribe({ account: 'bob' })).uuid);
    await system.notifyOnly('subscription.expired');
    await fails('erase bob --yes', REFUSED);

    proxy.refuse([]);
    await system.reconcile();
    await until('both are erased', async () => (await system.status()).erasures.unfinished === 0);
    assert.deepEqual(await report(), {
      ...erasure,
      state: 'done',
      failure: null,
      stopped: false,
      undeliveredEvents: 0,
    });
    await untilNoJobFails();
    assert.deepEqual((await json('status')).attention, []);
  });

  it('stops a backfill, and status calls for a person until it is run again', async () => {
    await system.subscribe({ account: 'cat' });
    const receiver = await system.addReceiver(['access.changed']);
    const backfill = async () => {
      const { id } = await system.api.call('POST', `/endpoints/${receiver.id}/backfill`);
      return system.client.workflow.getHandle(id);
    };
    await system.restart({}, ['api']);
    const first = await backfill();
    await system.service.stop();
    proxy.refuse(['SignalWithStartWorkflowExecution']);
    await system.start();
    const statusOf = async ({ workflowId }) => (await system.client.workflow.getHandle(workflowId).describe()).status;
    await until('the backfill has failed', async () => (await statusOf(first)).name === 'FAILED');
    await untilStatusSays(new RegExp(`backfill ${receiver.id}.*${REFUSED.source}`));

    proxy.refuse([]);
    await (await backfill()).result();
    await until('the backfill is no longer reported', async () =>
      (await system.api.call('GET', '/temporal')).failingJobs.every(({ job }) => !job.includes('backfill')),
    );
  });

  it('stops the check that follows an import, and status calls for a person until a full reconcile', async () => {
    proxy.refuse(['ListWorkflowExecutions']);
    await system.reconcile({}, '/reimport');
    const check = system.client.workflow.getHandle('job:check-workflows');
    await until('the check has failed', async () => (await check.describe()).status.name === 'FAILED');
    await untilStatusSays(REFUSED);

    proxy.refuse([]);
    await untilStatusSays(new RegExp(`check-workflows has stopped.*${REFUSED.source}.*reconcile --full`));
    await system.reconcile({ full: true });
    await untilNoJobFails();
  });

  it('loses no notification: its workflow goes on trying', async () => {
    system.site.takeNotifications();
    system.site.subscribe({ account: 'dan' });
    const created = system.site.takeNotifications().find(({ type }) => type === 'subscription.created');
    proxy.refuse(['SignalWithStartWorkflowExecution']);
    const answer = await system.recurly.send(created);
    // The local attempt, the regular one, and a retry.
    await until('the signal has been tried again', () => proxy.refused.length >= 3);
    proxy.refuse([]);
    assert.equal((await system.untilProcessed([answer]))[0].state, 'done');
    await system.assertTrue('dan');
  });
});
