import assert from 'node:assert/strict';
import { DAY } from '../../../src/billing/time.js';
import { until } from '../../../src/dev/fake-providers/until.js';
import { rekey } from '../../../src/jobs/rekey.js';
import { createSealer, KEY_UNCONFIRMED } from '../../../src/runtime/seal.js';
import { createStops } from '../../../src/runtime/stops.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { followKeyRecord } from '../../../src/server/follow-key-record.js';
import { watchSchedule } from '../../../src/server/watch-schedule.js';
import { readFeaturesFile } from '../../../src/store/features.js';
import { readInstallation, updateInstallation } from '../../../src/store/installation.js';
import { GRPC } from '../../../src/temporal/busy.js';
import { connectTemporal } from '../../../src/temporal/connect.js';
import { startJob } from '../../../src/temporal/jobs.js';
import { keepForRestore } from '../../../src/temporal/kept-for-restore.js';
import { readSchedule } from '../../../src/temporal/schedule.js';
import { startRefusingProxy } from '../../support/refusing-proxy.js';
import { freshStore, storeNotification } from '../../support/store.js';
import { freshNamespace } from '../../support/temporal.js';

describe('while Temporal is too busy for some calls', () => {
  const [older, newer] = [Buffer.alloc(32, 1), Buffer.alloc(32, 2)];
  const log = createLogger('silent');
  let store, proxy, client, close;
  const beBusyFor = (method) => proxy.refuse([method], GRPC.deadlineExceeded);
  const settings = { BILLHOOK_RECONCILE_EVERY: DAY };

  async function start(isWorker) {
    const stops = createStops(log);
    await watchSchedule({ ...store, client, settings, log, stops }, store.db, isWorker);
    return { stop: stops.run };
  }

  before(async () => {
    const { address, namespace } = await freshNamespace();
    proxy = await startRefusingProxy(address);
    ({ client, close } = await connectTemporal({ address: proxy.address }, namespace));
    store = await freshStore({ sealer: createSealer(older) });
    await (await start(true)).stop();
  });
  afterEach(() => proxy.refuse([]));
  after(async () => {
    await close();
    await proxy.close();
  });

  it('a worker starts though the Schedule takes no update, and copies its write count later', async () => {
    const { writeCount } = await readSchedule(client);
    beBusyFor('UpdateSchedule');
    const worker = await start(true);
    const refused = proxy.refused.length;
    proxy.refuse([]);
    await worker.stop();
    assert.ok(refused > 0);
    assert.ok((await readSchedule(client)).writeCount > writeCount);
  });

  it('a process on a restored store starts only once the newer features file is back', async () => {
    const applied = { ...(await readFeaturesFile(store.db)), version: 7 };
    await keepForRestore(client, 'features', '7', applied);
    await until(
      'the copy is listed',
      async () => (await client.workflow.count('WorkflowId = "keep:features:7"')).count,
    );
    await updateInstallation(store.db, { writeCount: 0 });

    beBusyFor('ListWorkflowExecutions');
    const starting = start(false);
    await until('the list has been refused', () => proxy.refused.length > 0);
    proxy.refuse([]);
    await (await starting).stop();
    assert.equal((await readFeaturesFile(store.db)).version, 7);
  });

  describe('an ingress that has only the old key, and cannot read the Schedule', () => {
    const sealer = createSealer(older);
    const rotating = createSealer([newer, older]);
    const stops = createStops(log);
    let confirmKey;
    before(async () => (confirmKey = await followKeyRecord({ client, sealer, settings, log, stops }, undefined)));
    after(() => stops.run());

    /** Seals as a webhook does when the last check of the key has run out. */
    async function sealLater(text) {
      beBusyFor('DescribeSchedule');
      sealer.sealUntil(0);
      await assert.rejects(confirmKey());
      return sealer.seal(text);
    }

    it('keeps rekey from saying that the key can go, for as long as it seals', async () => {
      // This cursor leaves out the first step, which waits for two minutes.
      let next = { pass: 1, column: 0, position: 0, resealedInPass: 0, resealed: 0 };
      const deps = { ...store, sealer: rotating, client };
      await assert.rejects(async () => {
        while (next) {
          if (next.column === 0)
            await storeNotification(store, { notification: { sealedBody: await sealLater('{}') } });
          proxy.refuse([]);
          ({ next } = await rekey.step(deps, next, { subject: rotating.fingerprint }));
        }
      }, /still seals with an old key/);
      assert.ok(sealer.canOpen((await readInstallation(store.db)).sealedDigestKey));
    });

    it('stops sealing once a rekey to another key has been started, and not for one to its own', async () => {
      async function startRekey({ fingerprint }) {
        const id = await startJob(client, rekey, fingerprint);
        await until('the job is listed', async () => (await client.workflow.count(`WorkflowId = "${id}"`)).count);
      }
      await startRekey(sealer);
      assert.equal(sealer.open(await sealLater('a body')), 'a body');
      await startRekey(rotating);
      await assert.rejects(sealLater('a body'), { code: KEY_UNCONFIRMED });
    });
  });
});
