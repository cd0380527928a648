/** Tests that today's code finishes the work that a recorded release had begun. */
import assert from 'node:assert/strict';
import { eq, sql } from 'drizzle-orm';
import { HOUR } from '../../src/billing/time.js';
import { upgrade as upgradeJob } from '../../src/jobs/upgrade/index.js';
import { accountsWithEndWithin } from '../../src/store/accounts.js';
import { settleEnds } from '../../src/store/overrides.js';
import { endpoints, events, notifications, redeliveries } from '../../src/store/schema.js';
import { policy } from '../src/billing/samples.js';
import { sendDue, skipBackoff } from '../support/queue.js';
import { assertKept } from './assert-kept.js';

/** `upgraded` returns today's billhook on the release's store. These tests change that store. */
export function describeUnfinishedWork({ answers, setup, workflow, isBefore030 }, upgraded, connect) {
  describe('and the work that it left unfinished', () => {
    let today;
    before(() => (today = upgraded()));

    const run = (name, ...args) => today.run({ name, args });
    const relabelled = ({ account, ...rest }) => ({
      ...rest,
      account: account.startsWith('digest:') ? account : today.sealer.label(account),
    });
    const listed = (list) => answers[`/${list}?limit=1000`].data;

    /** Returns the `access.changed` of each account that had an end by that day. */
    async function settleEndsBy(day) {
      const clock = { aheadMs: Date.parse(day) - Date.now() };
      const told = [];
      for (const key of await accountsWithEndWithin(today.db, clock.aheadMs)) {
        await settleEnds({ ...today, policy: { ...policy, clock } }, key);
        const { data } = await today.get(`/events?type=access.changed&account=${encodeURIComponent(key.code)}`);
        told.push(data[0].data);
      }
      return told;
    }

    it('routes the payment that Recurly could not be asked about', async () => {
      const { subscriptions, failure } = await today.run(workflow('routeNotification-retrying').activity);
      const id = setup.recurlyIds['paid-in-outage.uuid'];
      assert.deepEqual([subscriptions, failure], [[{ provider: 'recurly', id }], null]);
      const { data } = await today.get('/accounts/recurly/paid-in-outage/timeline');
      assertKept([{ type: 'payment.succeeded', subscription: id }], data);
    });

    it('commits a snapshot that it had fetched, with the same outcome', async () => {
      const { args, resultOf } = workflow('subscriptionLifecycle-retrying');
      const { standing } = await run('commit', args[0], resultOf('fetchSnapshot'), []);
      assertKept(relabelled(resultOf('commit').standing), standing);
    });

    it('fetches and commits the cancellation that the outage hid', async () => {
      const { activity } = workflow('subscriptionLifecycle-retrying');
      const [ref, causes] = activity.args;
      await run('commit', ref, await today.run(activity), causes);
      const { subscriptions } = await today.get('/accounts/recurly/canceled-in-outage/access');
      const { state } = await today.get(`/notifications/${causes[0].key}`);
      assert.deepEqual([subscriptions[0].status, state], ['canceled', 'done']);
    });

    it("delivers the waiting event, signed with the endpoint's secret", async () => {
      const waiting = listed('deliveries').find(({ state, attempts }) => state === 'pending' && attempts.length > 0);
      // The recorded port is no longer the test's.
      await today.db.update(endpoints).set({ sealedUrl: today.sealer.seal(today.receiver.url) });

      await skipBackoff(today);
      await sendDue(today, waiting.endpoint);
      const { id, type, data } = listed('events').find(({ id }) => id === waiting.event);
      assertKept(
        [{ id, type, data }],
        today.receiver.events.filter((event) => event.id === id),
      );
      const { attempts } = await today.get(`/deliveries/${waiting.id}`);
      assertKept([...waiting.attempts, { status: 204 }], attempts);
    });

    if (setup.withheld) {
      it('sends the denial that it withheld, and sends it once', async () => {
        const told = async () =>
          (await today.get(`/events?type=access.changed&account=${setup.withheld}`)).data.map(
            ({ data }) => data.access,
          );
        const before = await told();
        assert.equal(before[0], true);
        for (let times = 0; times < 2; times++) await today.sendWithheldDenials();
        assert.deepEqual(await told(), [false, ...before]);
      });
    }

    if (setup.deadLetters) {
      it('asks ReBate Pay a second time for the event that is missing, and never for the one that arrived', async () => {
        const { rebatePay, db } = today;
        const [missing] = [setup.deadLetters.missing, setup.deadLetters.arrived].flatMap((id) =>
          rebatePay.deadLetter(rebatePay.notification('usage.recorded', {}, { id })),
        );
        // An hour passes, and the notification is pruned.
        await db.update(redeliveries).set({ lastAt: sql`${redeliveries.lastAt} - ${HOUR}` });
        const arrived = eq(notifications.id, `rebatepay:notification:${setup.deadLetters.arrived}`);
        assert.equal((await db.delete(notifications).where(arrived).returning()).length, 1);

        await run('catchUp', 'rebatepay', 'a-reconcile', {});
        const keys = rebatePay.requests.flatMap(({ idempotencyKey }) => idempotencyKey ?? []);
        assert.deepEqual(keys, [`billhook-${missing.id}-2`]);
      });
    }

    for (const [per, endpoint] of Object.entries((connect && setup.pausedWorkflows) ?? {})) {
      it(`delivers what waits for a workflow that has a run for each ${per}`, async () => {
        const waiting = listed('deliveries').filter((each) => each.endpoint === endpoint);
        const { event, state } = waiting.find(
          ({ account, type }) => account === 'awaited' && type === 'subscription.started',
        );
        assert.equal(state, 'pending');
        const { workflow: target } = await today.api.call('PATCH', `/endpoints/${endpoint}`, {
          body: { paused: false },
        });
        const client = await connect(target.namespace);
        await sendDue(today, endpoint, { client, policy });

        for (const each of waiting) assert.equal((await today.get(`/deliveries/${each.id}`)).state, 'delivered');
        const started = client.workflow.getHandle(`${target.type}:${per === 'event' ? event : 'recurly:awaited'}`);
        const given = (await started.fetchHistory()).events.flatMap(
          (each) =>
            (each.workflowExecutionStartedEventAttributes ?? each.workflowExecutionSignaledEventAttributes)?.input
              ?.payloads ?? [],
        );
        await started.terminate();
        const { type, data } = listed('events').find((each) => each.id === event);
        assertKept(
          [{ event: { type, data }, access: { account: 'awaited', access: true } }],
          given
            .map((payload) => JSON.parse(Buffer.from(payload.data).toString()))
            .filter((each) => each.event.id === event),
        );
      });
    }

    it('finds the block on a sealed account still in force', async () => {
      const { args, resultOf } = workflow('holdOverride-waiting');
      assert.ok(args[0].sealed);
      const { lapsing } = await run('settleOverride', args[0]);
      assert.equal(lapsing?.summary, resultOf('settleOverride').lapsing.summary);
    });

    it('adds more days to a grant, and lets it and the block lapse at their ends', async () => {
      const body = { access: true, forSeconds: 86_400, extend: true, actor: 'a', reason: 'r' };
      const { plans, override } = await today.api.call('PUT', '/accounts/recurly/gone/override', { body });
      assert.deepEqual([plans, override.until], [['pro'], '2099-01-02T00:00:00Z']);

      const ends = (await settleEndsBy('2099-01-03')).map(({ account, override, access }) => [
        account,
        override,
        access,
      ]);
      assert.deepEqual(ends.sort(), [
        ['gone', null, false],
        ['zoë+billing@example.com', null, true],
      ]);
    });

    if (!isBefore030) {
      it('lets a custom feature and a grant that names no plan lapse at their ends', async () => {
        const ends = Object.fromEntries((await settleEndsBy('2099-06-02')).map((data) => [data.account, data]));
        assert.deepEqual(ends.acme.features, { projects: 50, storage_gb: 50 });
        assert.deepEqual([ends.restored.override, ends.restored.access], [null, false]);
      });
    }

    it("routes ReBate Pay's sealed body again, and forwards it only once", async () => {
      const { args, resultOf } = workflow('routeNotification-rebatepay');
      const forwarded = () => today.get(`/events?type=rebatepay.${args[0].type}`);
      const before = await forwarded();
      const routed = relabelled(resultOf('route'));
      delete routed.pendingDeliveries;
      assertKept(routed, await run('route', ...args));
      assert.deepEqual(await forwarded(), before);
    });

    it("finds why ReBate Pay's subscriptions ended, and sends no event for it", async () => {
      const before = await today.db.$count(events);
      await today.runJob(upgradeJob);
      const [{ endCause }] = (await today.get('/accounts/rebatepay/cus_gone/access')).subscriptions;
      assert.deepEqual([endCause, await today.db.$count(events)], ['other', before]);
    });

    it("folds each of ReBate Pay's subscriptions from its notifications to the same state", async () => {
      const subscriptions = listed('subscriptions').filter(({ provider }) => provider === 'rebatepay');
      assert.ok(subscriptions.length > 0);
      for (const { provider, id, account, status, access, plan } of subscriptions) {
        const fetched = await run('fetchSnapshot', { provider, id }, []);
        assert.equal(today.sealer.accountCode(fetched.account), account);
        const { standing } = await run('commit', { provider, id }, fetched, []);
        assertKept({ status, access, plan }, standing);
      }
    });
  });
}
