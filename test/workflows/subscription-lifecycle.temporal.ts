import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { RawValue } from '@temporalio/common';
import { path } from '../support/path.js';
import { startLifecycle } from '../../src/temporal/start.js';
import { allRuns, textIn, untilIdle } from '../support/histories.js';
import { scratchFolder } from '../support/scratch.js';
import { holdNext, readsSubscription } from '../support/simulator.js';
import { until, useSystem } from '../support/system.js';
import { GO_RUNTIME, temporalCli } from '../support/temporal.js';

describe('subscriptionLifecycle', () => {
  const system = useSystem();
  const signalLines = async (code) => (await system.timeline(code)).filter(({ type }) => type.startsWith('signal.'));

  it('takes `cancel` from the Temporal CLI, with no input or with nonsense, and cancels nothing', async () => {
    const { uuid } = await system.subscribe({ account: 'cli' });
    const [command, ...leading] = await temporalCli();
    const { TEMPORAL_ADDRESS: address, TEMPORAL_NAMESPACE: namespace } = system.env;
    const signal = [
      'workflow',
      'signal',
      '--address',
      address,
      '-n',
      namespace,
      '-w',
      `recurly:subscription:${uuid}`,
      '--name',
      'cancel',
    ];
    for (const input of [[], ['--input', '[1, {"actor": 7}]']]) {
      await promisify(execFile)(command, [...leading, ...signal, ...input], {
        env: { ...GO_RUNTIME, HOME: scratchFolder(), TEMPORAL_VERSION_CHECK_DISABLED: '1' },
      });
    }
    await untilIdle(system.lifecycle(uuid));
    assert.deepEqual(
      (await signalLines('cli')).map(({ summary }) => summary),
      Array(2).fill('Recurly still says active; nothing was canceled'),
    );
  });

  it('survives input that cannot be decoded or stored, and keeps who asked and why', async () => {
    const { uuid } = await system.subscribe({ account: 'garbled' });
    const garbled = RawValue.fromPayload({
      metadata: { encoding: Buffer.from('json/plain') },
      data: Buffer.from('{not json'),
    });
    for (const input of [
      garbled,
      null,
      'Ticket 4812',
      { actor: 'a\0b\ud800', reason: 'x'.repeat(5000) },
      { actor: 'support', reason: '**Ticket** 12' },
    ]) {
      await system.lifecycle(uuid).signal('refresh', input);
    }
    await untilIdle(system.lifecycle(uuid));
    const lines = (await signalLines('garbled')).map(({ actor, reason }) => [
      actor,
      reason?.length > 20 ? reason.length : reason,
    ]);
    assert.deepEqual(lines, [
      [null, null],
      [null, null],
      [null, 'Ticket 4812'],
      ['ab\ufffd', 1000],
      ['support', '**Ticket** 12'],
    ]);
  });

  it('answers all the signals that queued during a fetch with one more', async () => {
    const subscription = await system.subscribe({ account: 'burst' });
    const handle = system.lifecycle(subscription.uuid);
    const { held, release } = holdNext(system.simulator, readsSubscription(subscription));
    await handle.signal('refresh');
    await held();
    await Promise.all(Array.from({ length: 10 }, () => handle.signal('payment')));
    const before = system.simulator.requests.length;
    release();
    await untilIdle(handle);

    assert.equal((await signalLines('burst')).length, 11);
    // One more is allowed for a held fetch that outlasted its local attempt.
    assert.ok(system.simulator.requests.slice(before).filter(readsSubscription(subscription)).length <= 2);
  });

  it('continues as new at a renewal, with the signals around it and its search attributes', async () => {
    const { uuid } = await system.subscribe({ account: 'renewing', plan: 'team' });
    const handle = system.lifecycle(uuid);
    const { runId } = await handle.describe();
    system.site.renew(uuid, { declined: true });
    await Promise.all(
      ['payment', 'renew', 'payment', 'refresh'].map((name, n) => handle.signal(name, { reason: String(n) })),
    );

    const { subscription, wake } = await untilIdle(handle);
    assert.deepEqual([subscription.status, subscription.account], ['past_due', system.label('renewing')]);
    assert.match(wake.why, /^Period ends /);
    assert.notEqual((await handle.describe()).runId, runId);
    assert.deepEqual((await signalLines('renewing')).map(({ reason }) => reason).sort(), ['0', '1', '2', '3']);

    const query = `BillhookStatus = "past_due" AND BillhookPlan = "team" AND BillhookAccount = "${system.label('renewing')}" AND ExecutionStatus = "Running"`;
    await until('it can be found', async () => (await system.client.workflow.count(query)).count === 1);
  });

  it('reads as billing in the Web UI, and links to its notifications as they do to it', async () => {
    const { uuid } = await system.subscribe({ account: 'shown', plan: '[pro](x)' });
    system.site.renew(uuid, { declined: true });
    const [{ id }] = await system.notifyOnly('payment.failed');
    await untilIdle(system.lifecycle(uuid));
    const detailsOf = async (handle) => (await handle.query('__temporal_workflow_metadata')).currentDetails;

    const details = await detailsOf(system.lifecycle(uuid));
    assert.match(details, /^\*\*Subscription past due\.\*\* Invoice \d+ is past due.* unless the account is blocked/);
    assert.ok(details.includes('plan \\[pro\\](x)') && details.includes(encodeURIComponent(id)));
    assert.ok((await detailsOf(system.client.workflow.getHandle(id))).includes(`recurly%3Asubscription%3A${uuid}`));
    assert.match(textIn(await system.lifecycle(uuid).fetchHistory()), /"payment\.failed, invoice \d+"/);
  });

  describe('its timer', () => {
    async function timersOf(handle) {
      const { events } = await handle.fetchHistory();
      const all = (kind) => events.flatMap((event) => event[`timer${kind}EventAttributes`] ?? []);
      return { started: all('Started'), canceled: all('Canceled') };
    }

    it('is kept while the deadline stays, and replaced when it moves', async () => {
      const { uuid } = await system.subscribe({ account: 'timed' });
      const handle = system.lifecycle(uuid);
      async function refresh() {
        await handle.signal('refresh');
        await untilIdle(handle);
        const { started, canceled } = await timersOf(handle);
        return { started: started.length, canceled: canceled.length };
      }
      await refresh();
      assert.deepEqual(await refresh(), { started: 1, canceled: 0 });
      system.site.renew(uuid);
      assert.deepEqual(await refresh(), { started: 2, canceled: 1 });
    });

    it('sleeps a second, and then fetches, when the deadline has already passed', async () => {
      const { uuid } = system.site.subscribe({ account: 'overdue' });
      system.site.takeNotifications();
      const wake = { at: '2020-01-01T00:00:00Z', why: 'Period ends 1 Jan 2020' };
      await startLifecycle(
        system.client,
        { provider: 'recurly', id: uuid },
        { version: 1, queue: [], standing: null, wake },
      );
      await system.untilTrue('overdue');
      assert.equal((await system.timeline('overdue'))[0].cause, 'timer');
      const { started } = await timersOf(system.lifecycle(uuid));
      assert.equal(Number(started[0].startToFireTimeout.seconds), 1);
    });
  });

  it('ends for an id that never existed', async () => {
    const id = 'f'.repeat(32);
    await system.api.call('POST', `/subscriptions/recurly/${id}/signals/refresh`);
    await system.lifecycle(id).result();
    assert.deepEqual(await system.list('/subscriptions', { account: id }), []);
  });

  it('writes a signal on the timeline once when a Reset applies it again', async () => {
    const { uuid } = await system.subscribe({ account: 'reset' });
    const handle = system.lifecycle(uuid);
    await untilIdle(handle);
    const { events } = await handle.fetchHistory();
    await handle.signal('payment', { reason: 'Before the reset' });
    await untilIdle(handle);

    await system.client.workflowService.resetWorkflowExecution({
      namespace: system.env.TEMPORAL_NAMESPACE,
      workflowExecution: { workflowId: handle.workflowId },
      workflowTaskFinishEventId: events.findLast((event) => event.workflowTaskCompletedEventAttributes).eventId,
      requestId: uuid,
    });
    await handle.signal('payment', { reason: 'After it' });
    await untilIdle(handle);
    assert.deepEqual(
      (await signalLines('reset')).map(({ reason }) => reason),
      ['Before the reset', 'After it'],
    );
  });

  it('finishes once the subscription has expired, and starts afresh from the store', async () => {
    const { uuid } = await system.subscribe({ account: 'ended' });
    system.site.expire(uuid);
    await system.notify();
    await system.lifecycle(uuid).result();

    await system.api.call('POST', path`/subscriptions/recurly/${uuid}/signals/renew`, { body: { actor: 'support' } });
    await system.lifecycle(uuid).result();
    assert.equal((await signalLines('ended'))[0].summary, 'Recurly still says expired; nothing was renewed');
    assert.deepEqual(await system.eventTypes('ended'), [
      'subscription.started',
      'access.changed',
      'subscription.expired',
      'access.changed',
    ]);
    await until(
      'both runs are listed',
      async () => (await allRuns(system.client, `recurly:subscription:${uuid}`)).length === 2,
    );
  });
});
