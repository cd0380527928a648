import assert from 'node:assert/strict';
import { eq, sql } from 'drizzle-orm';
import { foldedProviders } from '../../../src/providers/index.js';
import { addEndpoint } from '../../../src/store/endpoints.js';
import { publish } from '../../../src/store/events.js';
import { pruneOldRows } from '../../../src/store/prune.js';
import { openRun, recordProgress } from '../../../src/store/reconciles.js';
import * as tables from '../../../src/store/schema.js';
import { freshStore, storeNotification, subscribe } from '../../support/store.js';
import { DAY } from '../billing/samples.js';

const { accounts, deliveries, drift, endpoints, events, notifications, reconciles, subscriptions, timeline } = tables;
const daysAgo = (days) => new Date(Date.now() - days * DAY);

describe('pruning', () => {
  let store, db;
  beforeEach(async () => ({ db } = store = await freshStore()));

  const prune = () => pruneOldRows(db, foldedProviders);
  const left = async (table, column = 'id') => (await db.select().from(table)).map((row) => row[column]).sort();
  const received = (days, more = {}) => storeNotification(store, { receivedAt: daysAgo(days), ...more });

  it('deletes a processed notification after 90 days, and keeps one that is pending or failed', async () => {
    await received(90.1, { subscriptions: ['sub'] });
    const kept = [
      await received(89.9),
      await received(900, { state: 'pending' }),
      await received(900, { state: 'failed' }),
    ];
    await prune();
    assert.deepEqual(await left(notifications), kept.sort());
  });

  it("keeps for ever the notifications from which a ReBate Pay subscription's state is worked out", async () => {
    const payment = { provider: 'rebatepay', type: 'payment.succeeded' };
    const kept = await received(900, { ...payment, subscriptions: ['sub_1'] });
    await received(900, payment);
    await prune();
    assert.deepEqual(await left(notifications), [kept]);
  });

  it('deletes an event and its deliveries after 90 days, unless one of them is still being tried', async () => {
    const both = [];
    for (const name of ['a', 'b']) both.push(await addEndpoint(db, store.sealer, `http://${name}.example`, ['*']));
    for (const [account, days, ...states] of [
      ['recent', 89.9, 'delivered', 'dead'],
      ['finished', 90.1, 'delivered', 'dead'],
      ['trying', 90.1, 'delivered', 'pending'],
    ]) {
      await publish(db, store.sealer, Date.now(), { provider: 'recurly' }, [
        { account, type: 'access.changed', data: '{}' },
      ]);
      const [{ id }] = await db
        .update(events)
        .set({ createdAt: daysAgo(days) })
        .where(eq(events.account, account))
        .returning();
      for (const [n, state] of states.entries())
        await db
          .update(deliveries)
          .set({ state })
          .where(sql`event = ${id} and endpoint = ${both[n].id}`);
    }
    await prune();
    assert.deepEqual(await left(events, 'account'), ['recent', 'trying']);
    assert.deepEqual(await left(deliveries, 'state'), ['dead', 'delivered', 'delivered', 'pending']);
    assert.equal(await db.$count(endpoints), 2);
  });

  it('lets a reconcile whose report is gone, as after a restore, go on', async () => {
    const found = [{ subscription: 's', account: 'a', stored: 'x', found: 'y' }];
    await openRun(db, 'kept', false);
    for (const run of ['gone', 'kept']) await recordProgress(store, run, 'subscriptions', 1, found);
    assert.deepEqual(await left(drift, 'run'), ['kept']);
  });

  it("deletes a reconcile's report after 90 days, with its drift", async () => {
    for (const [id, days] of Object.entries({ recent: 89.9, old: 90.1 })) {
      await openRun(db, id, false);
      await recordProgress(store, id, 'subscriptions', 1, [
        { subscription: 's', account: 'a', stored: 'x', found: 'y' },
      ]);
      await db
        .update(reconciles)
        .set({ startedAt: daysAgo(days) })
        .where(eq(reconciles.id, id));
    }
    await prune();
    assert.deepEqual([await left(reconciles), await left(drift, 'run')], [['recent'], ['recent']]);
  });

  it('leaves an account, its subscription and its timeline when their events have gone', async () => {
    await subscribe(store, 'veteran');
    await db.update(timeline).set({ at: daysAgo(900) });
    await db.update(events).set({ createdAt: daysAgo(900) });
    const counts = () => Promise.all([events, accounts, subscriptions, timeline].map((table) => db.$count(table)));
    const [published, ...rest] = await counts();
    assert.ok(published > 0 && rest.every((count) => count > 0));
    await prune();
    assert.deepEqual(await counts(), [0, ...rest]);
  });

  it("deletes the record of a refused key that a killed worker left, and keeps a running worker's", async () => {
    const [running, killed] = [crypto.randomUUID(), crypto.randomUUID()];
    await db.insert(tables.refusedKeys).values([{ worker: running }, { worker: killed, renewedAt: daysAgo(91) }]);
    await prune();
    assert.deepEqual(await left(tables.refusedKeys, 'worker'), [running]);
  });

  it('deletes many batches, and reads only once the old events that are still being tried', async () => {
    const [stuck, finished] = [4000, 10_001];
    const { id } = await addEndpoint(db, store.sealer, 'http://paused.example', ['*']);
    await db.execute(sql`insert into ${events} (id, type, provider, sealed_body, created_at)
      select n, '', 'recurly', '', now() - interval '100 days' + n * interval '1 second'
      from generate_series(1, ${stuck + finished}::int) n`);
    await db.execute(sql`insert into ${deliveries} (id, event, endpoint, state)
      select n, n, ${id}, 'pending' from generate_series(1, ${stuck}::int) n`);
    await db.execute(sql`analyze ${events}, ${deliveries}`);
    const counted = sql`select pg_stat_get_xact_tuples_returned('billhook.deliveries_event_index'::regclass)::int n`;
    const read = await db.transaction(async (tx) => {
      const [before] = (await tx.execute(counted)).rows;
      await pruneOldRows(tx, foldedProviders);
      return (await tx.execute(counted)).rows[0].n - before.n;
    });
    assert.equal(await db.$count(events), stuck);
    assert.ok(read >= stuck && read < 2 * stuck, `${read} deliveries were read`);
  });
});
