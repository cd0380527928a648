import assert from 'node:assert/strict';
import { defaultPayloadConverter } from '@temporalio/common';
import { eq, ne, sql } from 'drizzle-orm';
import { findDeliveries, listDeliveries, reopenDeliveries } from '../../../src/store/deliveries.js';
import { addEndpoint } from '../../../src/store/endpoints.js';
import { updateInstallation } from '../../../src/store/installation.js';
import { saveResolution } from '../../../src/store/routing.js';
import { deliveries, events } from '../../../src/store/schema.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { sendDue } from '../../support/queue.js';
import { commit, freshStore, storeNotification, subscribe } from '../../support/store.js';
import { freshNamespace } from '../../support/temporal.js';
import { invoice, snapshot } from '../billing/samples.js';

/** No worker runs the workflow, so a run stays open until the test ends it. */
describe('a delivery to a workflow', () => {
  const account = "o\"dd\\ 'co'@example.com";
  let client, namespace, store;
  before(async () => ({ client, namespace } = await freshNamespace()));

  async function listen(type, target = {}, events = ['subscription.started']) {
    store = await freshStore();
    await addEndpoint(store.db, store.sealer, { type, taskQueue: 'app', namespace, ...target }, events);
    return client.workflow.getHandle(`${type}:recurly:${account}`);
  }
  const deliveryOf = async (type) =>
    (await listDeliveries(store.db, { limit: 9 })).data.find((each) => each.type === type);

  /** Makes this delivery the only one that is due, and returns its state and its attempt's result. */
  async function deliver(id) {
    const nextAttemptAt = sql`case when id = ${id} then now() - interval '1 second' else now() + interval '1 hour' end`;
    await store.db.update(deliveries).set({ nextAttemptAt }).where(eq(deliveries.state, 'pending'));
    const { lastFailure } = await sendDue({ ...store, client }, (await findDeliveries(store.db, [id]))[0].endpoint);
    const [{ state, attempts }] = await findDeliveries(store.db, [id]);
    return { state, summary: attempts.at(-1)?.error ?? attempts.at(-1)?.result ?? lastFailure };
  }
  const signalsOf = async (handle) =>
    (await handle.fetchHistory()).events.flatMap(({ workflowExecutionSignaledEventAttributes: signal }) =>
      signal ? defaultPayloadConverter.fromPayload(signal.input.payloads[0]) : [],
    );

  it('starts it only by an event that it asks for, with the document as it is then', async () => {
    const handle = await listen('first');
    const id = await subscribe(store, account);
    await commit(store, account, snapshot({ id, quantity: 9 }));
    assert.deepEqual(await deliver((await deliveryOf('access.changed')).id), {
      state: 'delivered',
      summary: 'No run is open',
    });
    await assert.rejects(handle.describe(), /not found/);

    const started = await deliveryOf('subscription.started');
    for (const { id } of [started, await deliveryOf('subscription.changed')]) await deliver(id);
    assert.deepEqual(
      (await signalsOf(handle)).map(({ event, access, starts }) => [
        event.id === started.event,
        event.data.subscription.quantity,
        access.seats,
        starts,
      ]),
      [
        [true, 1, 9, true],
        [false, 9, 9, false],
      ],
    );
  });

  it('tells a dunning run what is left after a part payment', async () => {
    const handle = await listen('dunning', {}, ['subscription.past_due']);
    const id = await subscribe(store, account, { declined: true });
    await deliver((await deliveryOf('subscription.past_due')).id);
    await commit(store, account, snapshot({ id, invoices: [invoice(1, 'unpaid', '01-01', { id, balance: 10 })] }));
    await deliver((await deliveryOf('subscription.changed')).id);

    const [first, second] = (await signalsOf(handle)).map(({ access }) => access);
    assert.deepEqual([first.subscriptions[0].unpaid.amount, second.subscriptions[0].unpaid.amount], [30, 10]);
    assert.ok(second.sequence > first.sequence, 'followAccount would ignore it');
  });

  it('starts no second run, though the attempt was never recorded and another run has come and gone', async () => {
    const handle = await listen('second');
    await subscribe(store, account);
    const { id } = await deliveryOf('subscription.started');
    const again = async (changes) => {
      await store.db
        .update(deliveries)
        .set({ state: 'pending', ...changes })
        .where(eq(deliveries.id, id));
      return (await deliver(id)).summary;
    };
    await deliver(id);
    await handle.terminate();
    assert.equal(await again({ firstAttemptAt: null }), 'It has had its run already');
    assert.equal(await again({ attempts: [] }), 'It has had its run already');
    await updateInstallation(store.db, { restoredAt: new Date() });
    assert.equal(await again({ attempts: [], firstAttemptAt: null }), 'It has had its run already');

    await (await client.workflow.start('second', { workflowId: handle.workflowId, taskQueue: 'app' })).terminate();
    await until('both are listed', async () => (await client.workflow.count('WorkflowType = "second"')).count === 2);
    assert.equal(await again({ attempts: [] }), 'It has had its run already');
  });

  it('does start it after an attempt that never got through', async () => {
    await listen('third');
    await subscribe(store, account);
    await store.db.update(deliveries).set({ firstAttemptAt: new Date() });
    assert.equal((await deliver((await deliveryOf('subscription.started')).id)).summary, 'Started, or signalled');
  });

  it('tells the new run of a change that came between the read and the start', async () => {
    const handle = await listen('fourth');
    const id = await subscribe(store, account);
    const started = await deliveryOf('subscription.started');
    const { workflowService } = client.connection;
    const start = workflowService.signalWithStartWorkflowExecution;
    workflowService.signalWithStartWorkflowExecution = async (...args) => {
      workflowService.signalWithStartWorkflowExecution = start;
      // The change's own deliveries would have found no run to signal.
      await store.db.transaction(async (db) => {
        await commit({ ...store, db }, account, snapshot({ id, quantity: 9 }));
        await db.delete(deliveries).where(ne(deliveries.id, started.id));
      });
      return start.apply(workflowService, args);
    };
    await deliver(started.id);
    assert.deepEqual(
      (await signalsOf(handle)).map(({ access }) => access.seats),
      [1, 9],
    );
  });

  it('has a whole number that is too large to hold as text, with its digits', async () => {
    const handle = await listen('digits', {}, ['recurly.*']);
    const data = '{"id":1790000000000000001,"amount":30}';
    await saveResolution(store, await storeNotification(store), { account, subscriptions: [], entries: [], data });
    await deliver((await deliveryOf('recurly.account.created')).id);
    assert.deepEqual((await signalsOf(handle))[0].event.data, { id: '1790000000000000001', amount: 30 });
  });

  it('waits for the import before it tells of an account without access', async () => {
    const handle = await listen('importing', {}, ['recurly.*']);
    await updateInstallation(store.db, { importedAt: null });
    await saveResolution(store, await storeNotification(store), {
      account,
      subscriptions: [],
      entries: [],
      data: '{}',
    });
    const { id } = await deliveryOf('recurly.account.created');
    assert.match((await deliver(id)).summary, /cannot say no yet/);
    assert.deepEqual((await findDeliveries(store.db, [id]))[0].attempts, []);
    await commit(store, account, snapshot());
    await deliver(id);
    const [{ access }] = await signalsOf(handle);
    assert.deepEqual([access.access, access.complete], [true, false]);
  });

  describe('that has a run for each event', () => {
    const perEvent = (type, names) => listen(type, { per: 'event' }, names);
    const forward = async (code) =>
      saveResolution(store, await storeNotification(store), {
        account: code,
        subscriptions: [],
        entries: [],
        data: '{"n":1}',
      });
    const runOf = (type, { event }) => client.workflow.getHandle(`${type}:${event}`);
    async function inputOf(handle) {
      const [{ workflowExecutionStartedEventAttributes: started }] = (await handle.fetchHistory()).events;
      return defaultPayloadConverter.fromPayload(started.input.payloads[0]);
    }
    const all = async () => (await listDeliveries(store.db, { limit: 9 })).data.reverse();

    it("starts each endpoint's run for each event that it asks for, with the event and the document", async () => {
      await perEvent('one', ['subscription.started']);
      await addEndpoint(store.db, store.sealer, { type: 'two', taskQueue: 'app', namespace, per: 'event' }, [
        'subscription.started',
      ]);
      await subscribe(store, account);
      await subscribe(store, account);
      const queued = await all();
      assert.deepEqual(
        queued.map(({ type }) => type),
        Array(4).fill('subscription.started'),
      );
      for (const [n, delivery] of queued.entries()) {
        assert.equal((await deliver(delivery.id)).summary, 'Started');
        const { event, access } = await inputOf(runOf(['one', 'two'][n % 2], delivery));
        assert.deepEqual([event.id, event.data.account, access.subscriptions.length], [delivery.event, account, 2]);
      }
    });

    it('starts no second run, whether the store has forgotten the first or Temporal has', async () => {
      await perEvent('once', ['subscription.started']);
      await subscribe(store, account);
      const [delivery] = await all();
      const handle = runOf('once', delivery);
      async function retry(key, changes = undefined) {
        if (changes) await store.db.update(deliveries).set(changes);
        await reopenDeliveries(store.db, [delivery.id], key, 'again');
        assert.equal((await deliver(delivery.id)).summary, 'It has had its run already');
      }
      await deliver(delivery.id);
      const { runId } = await handle.describe();
      await retry('while it runs', { attempts: [] });
      await handle.terminate();
      await retry('after its end', { attempts: [] });
      assert.equal((await handle.describe()).runId, runId);

      const isGone = () =>
        handle.describe().then(
          () => false,
          (error) => /not found/.test(error.message),
        );
      await client.workflowService.deleteWorkflowExecution({
        namespace,
        workflowExecution: { workflowId: handle.workflowId },
      });
      await until('its history is gone', isGone);
      await retry('after the retention');
      assert.ok(await isGone());
    });

    it('sends no document with an event that has no account, or whose account was erased', async () => {
      await perEvent('anonymous', ['recurly.*']);
      await forward(null);
      await subscribe(store, account);
      await forward(account);
      const [unnamed, erased] = await all();
      await store.db.update(events).set({ account: null, temporary: true }).where(eq(events.id, erased.event));
      await deliver(unnamed.id);
      await store.db
        .update(deliveries)
        .set({ nextAttemptAt: sql`now()` })
        .where(eq(deliveries.id, erased.id));
      await sendDue({ ...store, client }, erased.endpoint);
      for (const delivery of [unnamed, erased]) {
        const { event, access } = await inputOf(runOf('anonymous', delivery));
        assert.deepEqual([event.data, access], [{ n: 1 }, null]);
      }
    });

    it('waits for the import before it tells of an account without access', async () => {
      await perEvent('early', ['recurly.*']);
      await updateInstallation(store.db, { importedAt: null });
      await forward(account);
      const [{ id }] = await all();
      assert.match((await deliver(id)).summary, /cannot say no yet/);
      await updateInstallation(store.db, { importedAt: new Date() });
      assert.equal((await deliver(id)).summary, 'Started');
    });
  });

  it('is tried again while its namespace is missing, and names no account', async () => {
    await listen('fifth', { namespace: 'deleted' });
    await subscribe(store, account);
    for (const type of ['subscription.started', 'access.changed']) {
      const { state, summary } = await deliver((await deliveryOf(type)).id);
      assert.deepEqual([state, summary], ['pending', 'Its namespace does not exist']);
    }
  });
});
