import assert from 'node:assert/strict';
import { textIn, untilIdle } from '../support/histories.js';
import { until, useSystem } from '../support/system.js';

describe('promise 6: a clock or an outage never locks a payer out', () => {
  const system = useSystem({ env: { BILLHOOK_GRACE: '8s' } });
  const hasAccess = async (code) => (await system.access(code)).access;

  /** Takes Recurly down until billhook has tried, and failed, after `deadline`. */
  async function outageOver(deadline, { id }) {
    system.simulator.intercept(() => ({ status: 503 }));
    const triedLate = ({ at, status, query }) => status === 503 && at > Date.parse(deadline) && query.ids?.includes(id);
    await until('billhook has tried twice', () => system.simulator.requests.filter(triedLate).length > 1);
  }

  it('keeps access past the expiry date while Recurly is down, and ends it once Recurly says so', async () => {
    const subscription = system.site.subscribe({ account: 'outage', periodSeconds: 5 });
    system.site.cancel(subscription.uuid);
    await system.notifyOnly('subscription.canceled');
    await outageOver((await system.access('outage')).subscriptions[0].accessEndsAt, subscription);
    assert.equal(await hasAccess('outage'), true);

    system.site.tick();
    system.simulator.intercept(undefined);
    await until('access has ended', async () => !(await hasAccess('outage')));
  });

  it('ends grace only on a fetch after its deadline, and gives access back on payment', async () => {
    const subscription = await system.subscribe({ account: 'grace' });
    system.site.renew(subscription.uuid, { declined: true });
    await system.notifyOnly('subscription.renewed');
    await outageOver((await system.access('grace')).subscriptions[0].accessEndsAt, subscription);
    assert.equal(await hasAccess('grace'), true);

    system.simulator.intercept(undefined);
    await until('grace has ended', async () => !(await hasAccess('grace')));
    system.site.pay(subscription.uuid);
    await system.notifyOnly('payment.succeeded');
    assert.equal(await hasAccess('grace'), true);
  });

  it("finds the replacement whose webhook is late, before the old subscription's end takes access", async () => {
    const old = await system.subscribe({ account: 'replaced', plan: 'basic' });
    const replacement = system.site.subscribe({ account: 'replaced', plan: 'pro' });
    system.site.expire(old.uuid);
    await system.notifyOnly('subscription.expired');

    await system.assertTrue('replaced');
    const told = await system.list('/events', { account: 'replaced', type: 'access.changed' });
    assert.deepEqual(told.map(({ data }) => data.plans).reverse(), [['basic'], ['pro']]);
    assert.equal((await system.lifecycle(replacement.uuid).query('status')).subscription.status, 'active');
  });

  it('keeps many replacements out of the history, and leaves no gap in access', async () => {
    const old = await system.subscribe({ account: 'reseller', plan: 'basic' });
    system.site.subscribeTogether({ account: 'reseller', plans: Array(12).fill('pro') });
    system.site.expire(old.uuid);
    await system.notifyOnly('subscription.expired');

    await system.assertTrue('reseller');
    const told = await system.list('/events', { account: 'reseller', type: 'access.changed' });
    assert.deepEqual(new Set(told.map(({ data }) => data.access)), new Set([true]));
    await system.lifecycle(old.uuid).result();
    assert.doesNotMatch(textIn(await system.lifecycle(old.uuid).fetchHistory()), /"plan":"pro"/);
  });

  it('keeps the last answer, and the workflow, when Recurly no longer finds a subscription that has started', async () => {
    const unstarted = await system.subscribe({ account: 'unstarted', startsInSeconds: 3600 });
    const { uuid } = await system.subscribe({ account: 'vanished' });
    system.site.goLive();
    await system.lifecycle(uuid).signal('refresh');
    await untilIdle(system.lifecycle(uuid));

    assert.equal(await hasAccess('vanished'), true);
    assert.match(
      (await system.timeline('vanished')).at(-1).summary,
      /Recurly has no subscription .* The last answer stands/,
    );
    assert.equal((await system.lifecycle(uuid).describe()).status.name, 'RUNNING');

    await system.lifecycle(unstarted.uuid).signal('cancel');
    await system.lifecycle(unstarted.uuid).result();
    assert.equal((await system.access('unstarted')).subscriptions[0].status, 'expired');
  });
});
