import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { startTemporalServer } from '../../../src/temporal/embedded/temporal-server.js';
import { watchSchedule } from '../../../src/server/watch-schedule.js';
import { rebatePayNotification } from '../../../src/dev/fake-providers/rebatepay/sender.js';
import { readInstallation } from '../../../src/store/installation.js';
import { createStops } from '../../../src/runtime/stops.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { connectTemporal } from '../../../src/temporal/connect.js';
import { describeTemporal } from '../../../src/temporal/describe.js';
import { setUpNamespace } from '../../../src/temporal/namespace.js';
import { readSchedule } from '../../../src/temporal/schedule.js';
import { scratchFolder } from '../../support/scratch.js';
import { freshStore, subscribe } from '../../support/store.js';
import { startSystem, until } from '../../support/system.js';
import { newNamespaceName, temporalCli } from '../../support/temporal.js';

const DAY = 86_400_000;
/** A slow server falls ever further behind a Schedule that fires each second, and then answers no call about it. */
const OFTEN = 5000;
const log = createLogger('silent');

async function watchAsWorker(backend, everyMs) {
  const stops = createStops(log);
  await watchSchedule({ ...backend, settings: { BILLHOOK_RECONCILE_EVERY: everyMs }, log, stops }, backend.db, true);
  return { stop: stops.run };
}

/** Runs `step` before each such call to Temporal, and then makes the call. */
function beforeEachCall({ workflowService }, method, step) {
  const call = workflowService[method].bind(workflowService);
  workflowService[method] = async (request) => (await step(), call(request));
}

for (const [scheduler, isNew] of [
  ['new', true],
  ['old', false],
]) {
  describe(`on Temporal's ${scheduler} scheduler`, function () {
    this.timeout(300_000);
    let server;
    before(async () => {
      const flags = [`history.enableChasm=${isNew}`, `history.enableCHASMSchedulerCreation=${isNew}`];
      const cli = [...(await temporalCli()), ...flags.map((flag) => `--dynamic-config-value=${flag}`)];
      server = await startTemporalServer({ cli, uiPort: false });
    });
    after(() => server?.stop());

    describe('the watch over the Schedule', () => {
      const stops = [];
      let namespace, store, operator, schedule;
      async function connect() {
        const { client, close } = await connectTemporal({ address: server.address }, namespace);
        stops.push(close);
        return client;
      }
      async function startWorker(client, everyMs = DAY) {
        const watching = await watchAsWorker({ ...store, client }, everyMs);
        stops.push(watching.stop);
        return watching;
      }
      const writeCounts = async () => [
        (await readSchedule(operator)).writeCount,
        (await readInstallation(store.db)).writeCount,
      ];

      before(async () => {
        namespace = newNamespaceName();
        await setUpNamespace(await connect());
      });
      beforeEach(async () => {
        [store, operator] = [await freshStore(), await connect()];
        schedule = operator.schedule.getHandle('reconcile');
      });
      afterEach(async () => {
        for (const stop of stops.splice(0).reverse()) {
          await stop();
        }
        await (await connect()).schedule.getHandle('reconcile').delete();
      });

      it('is on the scheduler that the test means', async () => {
        await startWorker(await connect());
        const { schedule: unchanged, conflictToken } = (await readSchedule(operator)).raw;
        await schedule.pause();
        const request = { namespace, scheduleId: 'reconcile', schedule: unchanged, conflictToken, requestId: 'stale' };
        const code = await operator.workflowService.updateSchedule(request).then(
          () => 0,
          (error) => error.code,
        );
        assert.equal(code, isNew ? 9 : 0);
      });

      it('starts and stops two workers at once, and copies the last write count of each', async () => {
        const workers = await Promise.all([connect().then(startWorker), connect().then(startWorker)]);
        assert.deepEqual(await writeCounts(), [2, 2]);
        await Promise.all(workers.map(({ stop }) => stop()));
        assert.deepEqual(await writeCounts(), [4, 4]);
        assert.equal((await readInstallation(store.db)).restoredAt, null);
      });

      it('keeps a pause that comes just before it changes the interval', async () => {
        await (await startWorker(await connect())).stop();
        const client = await connect();
        let paused;
        beforeEachCall(client, 'updateSchedule', () => (paused ??= schedule.pause('By the operator')));
        await startWorker(client, 2 * DAY);
        const { state, spec } = await schedule.describe();
        assert.deepEqual([state.paused, state.note, spec.intervals[0].every], [true, 'By the operator', 2 * DAY]);
      });

      it('keeps a pause that comes just before its last write count, and still copies that', async () => {
        const client = await connect();
        const worker = await startWorker(client);
        let paused;
        beforeEachCall(client, 'updateSchedule', () => (paused ??= schedule.pause()));
        await worker.stop();
        assert.deepEqual([(await readSchedule(operator)).paused, await writeCounts()], [true, [2, 2]]);
      });

      it('copies a write while two workers run and the Schedule is paused', async () => {
        await Promise.all([startWorker(await connect(), OFTEN), startWorker(await connect(), OFTEN)]);
        await schedule.pause();
        const [, before] = await writeCounts();
        await subscribe(store, 'acme');
        await until('the write count is copied', async () => (await readSchedule(operator)).writeCount > before);
        assert.equal((await readSchedule(operator)).paused, true);
      });

      it('reports a deleted Schedule as gone, and creates it again', async () => {
        await (await startWorker(await connect())).stop();
        const { marks } = await readSchedule(operator);
        await schedule.delete();
        await until('it is gone', async () => (await describeTemporal(operator)).schedule === null);
        await startWorker(await connect(), OFTEN);
        await schedule.delete();
        await until('it is back', async () => (await readSchedule(operator))?.writeCount);
        assert.deepEqual((await readSchedule(operator)).marks, marks);
      });
    });

    describe('a whole billhook', () => {
      let system;
      before(async () => {
        const prepare = ({ site }) => site.subscribe({ account: 'acme', agoSeconds: 3600 });
        system = await startSystem({ env: { TEMPORAL_ADDRESS: server.address }, prepare });
      });
      after(() => system?.stop());

      it('finds a restore, and recovers and announces what was lost', async () => {
        const backup = scratchFolder();
        await system.service.stop();
        cpSync(system.env.BILLHOOK_DATA_DIR, backup, { recursive: true });
        await system.start();
        const created = rebatePayNotification('subscription.created', { subscriptionId: 'sub_1', customerId: 'cus_1' });
        await system.untilProcessed([await system.rebatePay.send(created)]);
        await system.restart({ BILLHOOK_DATA_DIR: backup });
        assert.equal((await until('it answers', () => system.access('cus_1', 'rebatepay'))).access, true);
        await until('acme is announced', async () => (await system.eventTypes('acme')).includes('access.changed'));
      });

      it('updates the Schedule for no reconcile of an idle site, with three workers, but does for a write by the API', async () => {
        await system.restart({ BILLHOOK_RECONCILE_EVERY: `${OFTEN}ms` });
        const { backend } = system.service;
        const another = () => watchAsWorker(backend, OFTEN);
        const others = [await another(), await another()];
        async function untilReconciled(times) {
          for (let run = 0; run < times; run++) {
            const last = (await system.status()).reconcile.lastGoodAt;
            await until('a reconcile ends', async () => (await system.status()).reconcile.lastGoodAt !== last);
          }
        }
        try {
          await untilReconciled(2);
          let updates = 0;
          beforeEachCall(backend.client, 'updateSchedule', () => updates++);
          await untilReconciled(3);
          assert.equal(updates, 0);

          const { writeCount } = await readInstallation(backend.db);
          await system.addReceiver();
          await until(
            'the write count is copied',
            async () => (await readSchedule(system.client)).writeCount > writeCount,
          );
          assert.ok(updates > 0);
        } finally {
          await Promise.all(others.map(({ stop }) => stop()));
        }
      });
    });
  });
}
