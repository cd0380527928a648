import assert from 'node:assert/strict';
import { sql } from 'drizzle-orm';
import { until } from '../../../src/dev/fake-providers/until.js';
import { isComplete } from '../../../src/providers/index.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { listDeliveries, reopenDeliveries } from '../../../src/store/deliveries.js';
import { endpointsToWake, readDue } from '../../../src/store/delivery-queue.js';
import { addEndpoint, deleteEndpoint } from '../../../src/store/endpoints.js';
import { betweenErasures } from '../../../src/store/erased.js';
import { install, updateInstallation } from '../../../src/store/installation.js';
import { openPostgres } from '../../../src/store/open.js';
import { deliveries, endpoints } from '../../../src/store/schema.js';
import { freshDatabase } from '../../support/postgres.js';
import { addReceiver, enqueue, named, sendDue } from '../../support/queue.js';
import { subscribe } from '../../support/store.js';
import { policy } from '../billing/samples.js';

describe("an endpoint's queue, on PostgreSQL", () => {
  let store, db, receiver;
  beforeEach(async () => {
    const sealer = createSealer(Buffer.alloc(32));
    ({ db } = store = { ...(await openPostgres(await freshDatabase())), sealer, policy, isComplete });
    await install(db, sealer);
    await updateInstallation(db, { importedAt: new Date() });
    receiver = await addReceiver(store);
  });
  afterEach(() => (receiver.release(), Promise.all([receiver.close(), store.close()])));

  /** Runs `work` in a transaction that stays open until the function that is returned is called. */
  async function holdOpen(work) {
    let end, done;
    await new Promise((isOpen, failed) => {
      done = betweenErasures(db, (tx) => work(tx).then(() => new Promise((resolve) => ((end = resolve), isOpen()))));
      done.catch(failed);
    });
    return () => (end(), done);
  }
  const untilBlocked = () =>
    until('a statement waits for a lock', () =>
      db.$count(sql`pg_stat_activity`, sql`datname = current_database() and wait_event_type = 'Lock'`),
    );

  it('finds an event that was committed after its last read, while it still seemed busy', async () => {
    await enqueue(store, ['first']);
    const stop = new AbortController();
    const sending = sendDue(store, receiver.id, { lingerMs: 60_000, stopping: stop.signal });
    await until('it is recorded', () => db.$count(deliveries, sql`state = 'delivered'`));
    const letLeaseEnd = await holdOpen((tx) => tx.select().from(endpoints).for('no key update'));
    stop.abort();
    await untilBlocked();
    await enqueue(store, ['late']);
    assert.deepEqual(await endpointsToWake(db, 'due'), []);
    await letLeaseEnd();
    assert.equal((await sending).nextInMs, 0);
  });

  it('sends an event whose commit was overtaken by later ones', async () => {
    const commit = await holdOpen((tx) => enqueue({ ...store, db: tx }, ['overtaken']));
    await enqueue(store, ['later']);
    receiver.hold((name) => name === 'later');
    const sending = sendDue(store, receiver.id);
    await until('the later one is being sent', () => receiver.held.length > 0);
    await commit();
    await until('it has arrived', () => receiver.names().includes('overtaken'));
    receiver.release();
    await sending;
  });

  it("delivers everything, with no deadlock, while an operator retries the endpoint's queue", async () => {
    await enqueue(store, named('e', 1000));
    let isDone = false;
    const sending = sendDue(store, receiver.id).finally(() => (isDone = true));
    for (let n = 0; !isDone && n < 10; n++) {
      const { data } = await listDeliveries(db, { endpoint: receiver.id, state: ['pending'], limit: 1000 });
      await reopenDeliveries(
        db,
        data.map(({ id }) => id),
        `key${n}`,
        'in turn',
      );
    }
    await sending;
    assert.deepEqual([(await sendDue(store, receiver.id)).pending, new Set(receiver.names()).size], [0, 1000]);
  });

  it('gives up on a request after 15 s, and shows the queue and that failure in its heartbeat meanwhile', async () => {
    await enqueue(store, named('e', 25));
    receiver.hold();
    const sending = sendDue(store, receiver.id);
    let shown;
    sending.environment.on('heartbeat', (details) => (shown = details));
    await until('a failure is shown', () => shown?.lastFailure);
    assert.deepEqual([shown.pending, await endpointsToWake(db, 'due')], [25, []]);
    assert.match(shown.lastFailure, /^No answer in 15 s/);
    receiver.release();
    await sending;
  });

  it('reads a batch from a few rows, although the statistics know nothing of the queue', async () => {
    const other = await addEndpoint(db, store.sealer, receiver.url, ['none']);
    const fill = (from, endpoint, state) =>
      db.execute(`alter table billhook.deliveries set (autovacuum_enabled = false);
        insert into billhook.events (id, type, provider, sealed_body)
        select n, '', 'recurly', '' from generate_series(${from}, ${from + 9999}) n;
        insert into billhook.deliveries (id, event, endpoint, state, next_attempt_at, background)
        select n, n, '${endpoint}', '${state}', now(), true from generate_series(${from}, ${from + 9999}) n`);
    const counted = `select sum(pg_stat_get_xact_tuples_returned(oid))::int n from pg_class where relnamespace = 'billhook'::regnamespace`;
    const assertFewRead = (endpoint) =>
      db.transaction(async (tx) => {
        const before = (await tx.execute(counted)).rows[0].n;
        assert.equal((await readDue(tx, endpoint, 100, [])).length, 100);
        assert.equal((await endpointsToWake(tx, 'due')).length, 1);
        const read = (await tx.execute(counted)).rows[0].n - before;
        assert.ok(read < 250, `${read} rows were read`);
      });
    await fill(0, other.id, 'pending');
    await assertFewRead(other.id);
    await db.execute(`update billhook.deliveries set state = 'delivered', next_attempt_at = null`);
    await db.execute('vacuum analyze');
    await fill(10_000, receiver.id, 'pending');
    await assertFewRead(receiver.id);
  });

  it('lets a commit through while the deliveries of a deleted endpoint are being removed', async () => {
    await enqueue(store, ['one']);
    const letBatchEnd = await holdOpen((tx) => tx.select().from(deliveries).for('update'));
    const deleting = deleteEndpoint(db, receiver.id, true);
    await untilBlocked();
    await subscribe(store, 'unrelated');
    await letBatchEnd();
    assert.equal(await deleting, 0);
    assert.deepEqual([await db.$count(endpoints), await db.$count(deliveries)], [0, 0]);
  });

  it('keeps an endpoint to which a commit under way is adding an event', async () => {
    const commit = await holdOpen((tx) => enqueue({ ...store, db: tx }, ['one']));
    const deleting = deleteEndpoint(db, receiver.id, false);
    await untilBlocked();
    await commit();
    assert.equal(await deleting, 1);
  });
});
