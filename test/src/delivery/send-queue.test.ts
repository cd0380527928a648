import assert from 'node:assert/strict';
import { eq, sql } from 'drizzle-orm';
import { until } from '../../../src/dev/fake-providers/until.js';
import { listDeliveries, reopenDeliveries } from '../../../src/store/deliveries.js';
import { endpointsToWake, takeLease } from '../../../src/store/delivery-queue.js';
import * as stored from '../../../src/store/endpoints.js';
import { updateInstallation } from '../../../src/store/installation.js';
import { ago } from '../../../src/store/rows.js';
import { deliveries, endpoints, events } from '../../../src/store/schema.js';
import { advanceWriteCount } from '../../../src/store/write-count.js';
import { addReceiver, enqueue, named, sendDue, skipBackoff } from '../../support/queue.js';
import { freshStore } from '../../support/store.js';

describe("an endpoint's queue", () => {
  let store, db, receiver, receivers;
  const add = async () => receivers[receivers.push(await addReceiver(store)) - 1];
  beforeEach(async () => {
    ({ db } = store = await freshStore());
    receivers = [];
    receiver = await add();
  });
  afterEach(() => Promise.all(receivers.map((each) => (each.release(), each.close()))));

  const send = (changes = {}) => sendDue(store, receiver.id, changes);
  const listed = async () => (await listDeliveries(db, { endpoint: receiver.id, limit: 100 })).data.reverse();
  const results = async () =>
    (await listed()).map(({ state, attempts }) => [state, ...attempts.map(({ status, error }) => status ?? error)]);
  const retry = (ids, key = 'key', place = 'first') => reopenDeliveries(db, ids, key, place);
  const change = (changes) => stored.changeEndpoint(db, store.sealer, receiver.id, changes);
  const isDisabled = async () => (await stored.findStoredEndpoint(db, receiver.id)).disabled;
  const untilHeld = (count) => until(`${count} requests are open`, () => receiver.held.length >= count);
  const heldNames = () => receiver.held.map(({ name }) => name).sort();
  const toWake = async (work = 'due') => (await endpointsToWake(db, work)).map(({ id }) => id);

  /** Queues the events, and returns once the receiver holds `count` requests. */
  async function sendHeld(names, count, { background = false, ...changes } = {}) {
    await enqueue(store, names, { background });
    receiver.hold();
    const sending = send(changes);
    await untilHeld(count);
    return { sending };
  }

  describe('attempts', () => {
    it('sends each event once', async () => {
      await enqueue(store, named('live', 40));
      await enqueue(store, named('background', 200), { background: true });
      assert.deepEqual(await send(), { pending: 0, paused: false, nextInMs: null, lastFailure: null });
      assert.deepEqual(receiver.names().sort(), [...named('live', 40), ...named('background', 200)].sort());
    });

    it('tries again under the same id until it is taken, follows no redirect, and records each attempt', async () => {
      const ids = new Set();
      const answers = [{ status: 500 }, { status: 307, headers: { location: receiver.url } }, { status: 200 }];
      receiver.answer = ({ id }) => (ids.add(id), answers.shift());
      await enqueue(store, ['one']);
      const { pending, nextInMs, lastFailure } = await send();
      assert.deepEqual([pending, nextInMs > 0 && nextInMs <= 5500], [1, true]);
      assert.match(lastFailure, /^Answered 500, at \d{4}-/);
      for (let n = 0; n < 2; n++) await skipBackoff(store).then(() => send());
      assert.deepEqual([await results(), [...ids]], [[['delivered', 500, 307, 200]], [(await listed())[0].event]]);
    });

    it('waits longer after each failure, and gives up after the 13th, naming the error', async () => {
      await receiver.close();
      receivers = [];
      await enqueue(store, ['fifth', 'twelfth', 'last']);
      await db.update(deliveries).set({ failures: sql`(array[4, 11, 12])[position]` });
      await send();
      assert.deepEqual(
        await results(),
        ['pending', 'pending', 'dead'].map((state) => [state, 'ECONNREFUSED']),
      );
      const [fifth, twelfth] = (await listed()).map((each) => Date.parse(each.nextAttemptAt) - Date.now());
      assert.ok(fifth > 28 * 60_000 && fifth <= 33 * 60_000 && twelfth > 19 * 3_600_000);
    });

    it("uses up no attempt, and waits half a minute each time, while a workflow's event waits for a restore's recovery", async () => {
      await enqueue(store, ['one']);
      await db.update(endpoints).set({ workflow: { type: 'dunning', taskQueue: 'app', namespace: 'app' } });
      await db.update(deliveries).set({ failures: 12 });
      await updateInstallation(db, { announceDue: 'all' });
      const { pending, nextInMs, lastFailure } = await send();
      const [{ failures, attempts }] = await db.select().from(deliveries);
      assert.deepEqual([pending, failures, attempts], [1, 12, []]);
      assert.ok(nextInMs > 5000 && nextInMs <= 30_000, `the next attempt is in ${nextInMs} ms`);
      assert.match(lastFailure, /the store was restored/);
    });

    it('honours Retry-After, until an operator says to try now, once for each key', async () => {
      receiver.answer = () => ({ status: 429, headers: { 'retry-after': '3600' } });
      await enqueue(store, ['one']);
      assert.equal(Math.round((await send()).nextInMs / 60_000), 60);
      for (let n = 0; n < 2; n++) await retry([(await listed())[0].id]).then(() => send());
      assert.deepEqual(await results(), [['pending', 429, 429]]);
    });

    it('disables an endpoint that answers 410, keeps its events as dead letters, and sends them on a retry', async () => {
      receiver.answer = () => ({ status: 410 });
      await enqueue(store, ['gone', 'waiting']);
      await db
        .update(deliveries)
        .set({ nextAttemptAt: ago(-60_000) })
        .where(eq(deliveries.position, 2));
      await send();
      await enqueue(store, ['later']);
      await skipBackoff(store).then(() => send());
      assert.deepEqual(await results(), [['dead', 410], ['dead', 'The endpoint is disabled'], ['dead']]);

      receiver.release();
      await retry(
        (await listed()).map(({ id }) => id),
        'key',
        'in turn',
      );
      await send();
      assert.deepEqual([receiver.names().sort(), await isDisabled()], [['gone', 'later', 'waiting'], false]);
    });

    it('sends no more of a batch once the endpoint has answered 410', async () => {
      let requests = 0;
      receiver.answer = () => (requests++, { status: 410 });
      await enqueue(store, named('b', 30), { background: true });
      await until('all are dead', async () => (await send()).pending === 0);
      assert.equal(requests, 2);
    });

    for (const [which, failures, status] of [
      ['the last attempt', 12, 500],
      ['an attempt with hours to wait after it', 8, 500],
      ['an attempt that is answered 410', 0, 410],
    ]) {
      it(`makes a further attempt for a retry during ${which}`, async () => {
        await enqueue(store, ['one']);
        await db.update(deliveries).set({ failures });
        const { sending } = await sendHeld([], 1);
        await retry([(await listed())[0].id]);
        receiver.held.pop().answer({ status });
        receiver.release();
        await sending;
        assert.deepEqual([await results(), await isDisabled()], [[['delivered', status, 204]], false]);
      });
    }

    it('is not sent twice by a retry that comes after it was delivered', async () => {
      await enqueue(store, ['one']);
      await send();
      const ids = [(await listed())[0].id];
      for (const place of ['first', 'in turn']) await retry(ids, place, place).then(() => send());
      assert.deepEqual(await results(), [['delivered', 204]]);
    });

    it('is delivered if an attempt succeeds, retried meanwhile or not', async () => {
      const { sending } = await sendHeld(['one'], 1);
      await retry([(await listed())[0].id]);
      receiver.release();
      await sending;
      assert.deepEqual(await results(), [['delivered', 204]]);
    });

    it('uses up no attempt when billhook itself fails, and sends the other events', async () => {
      await enqueue(store, ['unreadable', 'other']);
      await db.update(events).set({ sealedBody: 'v1.damaged' }).where(eq(events.position, 1));
      assert.match((await send()).lastFailure, /does not open/);
      assert.deepEqual(await results(), [['pending'], ['delivered', 204]]);
      assert.equal(await db.$count(deliveries, sql`failures > 0`), 0);
    });

    it("drops an erased account's event once it is delivered", async () => {
      await enqueue(store, ['one']);
      await db.update(events).set({ temporary: true });
      await send();
      assert.deepEqual([receiver.names(), await db.$count(events)], [['one'], 0]);
    });
  });

  describe('order and pace', () => {
    it('opens ten requests to a receiver that hangs, oldest first, and holds up no other endpoint', async () => {
      const other = await add();
      const { sending } = await sendHeld(named('e', 24), 10);
      await sendDue(store, other.id);
      assert.deepEqual([other.events.length, heldNames()], [24, named('e', 10)]);
      for (const { state, attempts, nextAttemptAt } of await listed())
        assert.deepEqual([state, attempts, Date.parse(nextAttemptAt) <= Date.now()], ['pending', [], true]);

      receiver.release();
      await sending;
      assert.deepEqual(await results(), Array(24).fill(['delivered', 204]));
    });

    it('lets no event wait for a slow request', async () => {
      const { sending } = await sendHeld(['slow'], 1);
      receiver.hold((name) => name === 'slow');
      await enqueue(store, named('e', 30));
      await until('the others are recorded', async () => (await db.$count(deliveries, sql`state = 'pending'`)) === 1);
      receiver.release();
      await sending;
    });

    it('sends a live event while background requests hang, and no background event while a live one waits', async () => {
      const { sending } = await sendHeld(named('b', 5), 2, { background: true });
      await enqueue(store, named('live', 12));
      await untilHeld(12);
      assert.deepEqual(heldNames(), ['b0', 'b1', ...named('live', 10)]);
      for (const { answer } of receiver.held.splice(0, 4)) answer({ status: 500 });
      await untilHeld(10);
      assert.deepEqual(heldNames().slice(0, 2), ['live10', 'live11']);
      receiver.release();
      await sending;
    });

    it('opens more requests to a receiver that has kept up', async () => {
      await enqueue(store, named('', 200), { background: true });
      // A slow and steady receiver, so that a busy machine does not make it seem to slow down.
      let [open, most] = [0, 0];
      receiver.answer = async () => {
        most = Math.max(most, ++open);
        if (most <= 10) await new Promise((resolve) => setTimeout(resolve, 150));
        open--;
        return { status: 204 };
      };
      await send();
      assert.ok(most > 10 && most <= 90, `${most} were open`);
    });

    it('does not run through the queue of a receiver that says it is overloaded', async () => {
      let requests = 0;
      receiver.answer = () => (requests++, { status: 503 });
      await enqueue(store, named('b', 50), { background: true });
      const stop = new AbortController();
      const sending = send({ stopping: stop.signal });
      await until('a failure is recorded', () => db.$count(deliveries, sql`failures > 0`));
      stop.abort();
      await sending;
      assert.ok(requests < 25, `${requests} requests were made`);
    });

    it("puts a retry of one delivery ahead of the queue, and an endpoint's retry behind it", async () => {
      await enqueue(store, ['in turn', 'first'], { background: true });
      await db.update(deliveries).set({ state: 'dead', nextAttemptAt: null });
      const [inTurn, first] = await listed();
      await enqueue(store, named('e', 10));
      await retry([inTurn.id], 'key', 'in turn');
      await retry([first.id]);
      const { sending } = await sendHeld([], 10);
      assert.deepEqual(heldNames(), [...named('e', 9), 'first']);
      receiver.release();
      await sending;
    });
  });

  describe('while the endpoint changes', () => {
    it('stops at a pause, and uses up no attempts', async () => {
      const { sending } = await sendHeld(named('e', 12), 10);
      await change({ paused: true });
      receiver.held.pop().answer({ status: 204 });
      await until('it is recorded', () => db.$count(deliveries, sql`state = 'delivered'`));
      receiver.release();
      const { pending, paused, nextInMs } = await sending;
      // The pause may have been noticed just after one more request began.
      assert.deepEqual([pending >= 1, paused, nextInMs, await toWake()], [true, true, null, []]);
      assert.deepEqual((await results()).at(-1), ['pending']);
    });

    it('takes the next events to a new URL, under a new secret', async () => {
      const moved = await add();
      const { sending } = await sendHeld(['before'], 1);
      await change({ url: moved.url });
      moved.secret = (await stored.rotateSecret(db, store.sealer, receiver.id, true)).secret;
      await enqueue(store, ['after'], { onlyTo: receiver.id });
      await until('it has arrived', () => moved.events.length > 0);
      receiver.release();
      await sending;
      assert.deepEqual([receiver.names(), moved.names()], [['before'], ['after']]);
    });

    /** Sends the queue, and runs `work` just before the first batch is read. */
    function sendAfter(work) {
      let done;
      const execute = (query) => (done ??= work()).then(() => db.execute(query));
      return send({ db: Object.assign(Object.create(db), { execute }) });
    }

    it('sends a dead letter whose retry enables the endpoint just before a batch is read', async () => {
      await db.update(endpoints).set({ disabled: true });
      await enqueue(store, ['one']);
      const [{ id }] = await listed();
      await sendAfter(() => retry([id]));
      assert.deepEqual(await results(), [['delivered', 204]]);
    });

    it('sends no event that was committed after a pause', async () => {
      await sendAfter(() => change({ paused: true }).then(() => enqueue(store, ['one'])));
      assert.deepEqual(await results(), [['pending']]);
    });

    it('stops when the endpoint is deleted, and records nothing', async () => {
      const { sending } = await sendHeld(named('e', 12), 10);
      assert.equal(await stored.deleteEndpoint(db, receiver.id, true), 0);
      await enqueue(store, ['later']);
      receiver.release();
      assert.deepEqual(await sending, { pending: 0, paused: false, nextInMs: null, lastFailure: null });
      assert.deepEqual([await db.$count(deliveries), await db.$count(endpoints)], [0, 0]);
    });

    it('stays enabled if its old URL answers 410 after a move', async () => {
      const { sending } = await sendHeld(['one'], 1);
      await change({ url: (await add()).url });
      receiver.held.pop().answer({ status: 410 });
      await sending;
      assert.deepEqual([await results(), await isDisabled()], [[['dead', 410]], false]);
    });

    it('loses no delivery to a delete that is refused, and can be deleted after a delete was interrupted', async () => {
      await enqueue(store, ['one']);
      await db.execute(sql`insert into ${deliveries} (id, event, endpoint, state)
        select n, (select id from ${events}), ${receiver.id}, 'delivered' from generate_series(1, 5000) n`);
      assert.deepEqual([await stored.deleteEndpoint(db, receiver.id, false), await db.$count(deliveries)], [1, 5001]);

      const transaction = async (work) =>
        (await db.$count(deliveries)) > 1 ? db.transaction(work) : Promise.reject(new Error('interrupted'));
      const failing = Object.assign(Object.create(db), { transaction });
      await assert.rejects(stored.deleteEndpoint(failing, receiver.id, true), /interrupted/);
      assert.deepEqual([await db.$count(deliveries), await db.$count(endpoints)], [1, 1]);
      assert.equal(await stored.deleteEndpoint(db, receiver.id, true), 0);
      assert.deepEqual([await db.$count(deliveries), await db.$count(endpoints)], [0, 0]);
    });
  });

  describe('waking and stopping', () => {
    it('is woken only for a delivery that is due, and not while it is busy', async () => {
      assert.deepEqual(await toWake(), []);
      await enqueue(store, ['one']);
      assert.deepEqual(await toWake(), [receiver.id]);
      const { sending } = await sendHeld([], 1);
      assert.deepEqual(await toWake(), []);
      receiver.held.pop().answer({ status: 500 });
      await sending;
      assert.deepEqual([await toWake(), await toWake('pending')], [[], [receiver.id]]);
      await enqueue(store, ['two'], { background: true });
      assert.deepEqual(await toWake(), [receiver.id]);
    });

    it('is woken again once the lease of a crashed worker has run out', async () => {
      await enqueue(store, ['one']);
      await takeLease(db, receiver.id);
      assert.deepEqual(await toWake(), []);
      await db.update(endpoints).set({ leasedUntil: ago(1) });
      assert.deepEqual(await toWake(), [receiver.id]);
    });

    it('leaves the write count alone when nothing is to be woken', async () => {
      await enqueue(store, ['one']);
      await send();
      const before = await advanceWriteCount(db, 0, 'always');
      assert.deepEqual([await toWake(), await advanceWriteCount(db, 0, 'if_written')], [[], before]);
    });

    it('sends an event that comes while it lingers, and ends at once when its worker stops', async () => {
      const stop = new AbortController();
      await enqueue(store, ['one']);
      const sending = send({ lingerMs: 60_000, stopping: stop.signal });
      await until('it is recorded', () => db.$count(deliveries, sql`state = 'delivered'`));
      await enqueue(store, ['two']);
      await until('it has arrived', () => receiver.events.length === 2);
      stop.abort();
      assert.equal((await sending).pending, 0);
    });

    it('loses nothing when it is cancelled, and lets the next activity begin at once', async () => {
      const { sending } = await sendHeld(named('e', 12), 10);
      sending.cancel();
      await assert.rejects(sending);
      assert.deepEqual(await toWake(), [receiver.id]);
      receiver.answer = () => ({ status: 204 });
      await send();
      assert.deepEqual(await results(), Array(12).fill(['delivered', 204]));
    });

    it('gives way to a newer activity, and does not undo what that one delivered', async () => {
      const { sending: older } = await sendHeld(['one'], 1);
      receiver.answer = () => ({ status: 204 });
      await send();
      await enqueue(store, ['two']);
      await takeLease(db, receiver.id);
      receiver.held.pop().answer({ status: 500 });
      await older;
      assert.deepEqual([await results(), await toWake()], [[['delivered', 204, 500], ['pending']], []]);
    });
  });
});
