import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { causeOf } from '../../../workflows/causes.js';
import { rebatePayNotification } from '../../../src/dev/fake-providers/rebatepay/sender.js';
import { parseSettings } from '../../../src/server/config/index.js';
import { rebatePayGate } from '../../../src/providers/rebatepay/webhook/gate.js';
import { listEvents } from '../../../src/store/events.js';
import { applyOverride, settleEnds } from '../../../src/store/overrides.js';
import { accounts, subscriptions, timeline } from '../../../src/store/schema.js';
import { accountAccess, accountSubscriptions, listAccounts } from '../../../src/store/views.js';
import { workflowIds } from '../../../workflows/messages.js';
import { useActivities } from '../../support/activities.js';
import { commit } from '../../support/store.js';
import { snapshot } from '../billing/samples.js';
import { pass, rebateSigned, WHSEC } from '../providers/verify/samples.js';

const LAST_SECOND = '9999-12-31T23:59:59Z';

describe('input that PostgreSQL cannot take', () => {
  const worker = useActivities();
  const store = () => ({ db: worker.db, sealer: worker.sealer, policy: worker.policy, isComplete: () => true });
  const grant = (change) => applyOverride(store(), { provider: 'recurly', code: 'guest' }, change);
  const by = { access: true, plan: 'pro', until: null, actor: 'a', reason: 'r' };

  async function readViews() {
    await listAccounts(worker.db, { limit: 100 });
    return {
      access: await worker.db.select().from(accountAccess),
      subscriptions: await worker.db.select().from(accountSubscriptions),
    };
  }

  async function sendRebatePay(type, data, createdAt = '2027-01-01T00:00:00Z') {
    const sent = rebatePayNotification(type, { subscriptionId: 'sub_1', customerId: 'cus_1', priceId: 'p', ...data });
    const body = JSON.stringify({ ...JSON.parse(sent.body), createdAt });
    const gate = rebatePayGate(parseSettings({ REBATEPAY_WEBHOOK_SECRET: WHSEC }), worker.sealer);
    const { notification } = pass(gate, body, rebateSigned(body));
    for (const ref of (await worker.run('route', notification)).subscriptions)
      await worker.fetchAndCommit(ref, workflowIds.notification(notification));
  }

  for (const [what, priceId, plan] of [
    ['is cut inside an emoji', `${'x'.repeat(254)}😀`, `${'x'.repeat(254)}\ufffd`],
    ['holds half an emoji', 'pro\ud83d', 'pro\ufffd'],
  ]) {
    it(`leaves the views readable when a ReBate Pay plan ${what}`, async () => {
      await sendRebatePay('subscription.created', { priceId, customerId: 'cus\ude00' });
      const { access, subscriptions } = await readViews();
      assert.deepEqual([access[0].account, access[0].plans, subscriptions[0].plan], ['cus\ufffd', [plan], plan]);
    });
  }

  it("leaves the views readable when Recurly's codes hold half an emoji or a NUL", async () => {
    const addOns = [{ code: 'sso\0', quantity: 1 }];
    worker.site.subscribe({ account: 'acme\ud83d', plan: '😀\\ud83d\ud83d', addOns });
    await worker.runImport();
    const [{ account, plan, addOns: stored }] = (await readViews()).subscriptions;
    assert.deepEqual([account, plan, stored[0].code], ['acme\ufffd', '😀\\ud83d\ufffd', 'sso\ufffd']);
  });

  it("leaves no half of an emoji in a signal's text", () => {
    const { title } = causeOf('refresh', { notification: 'n', title: `\ude00${'x'.repeat(118)}😀` }, 1);
    assert.equal(title, `\ufffd${'x'.repeat(118)}\ufffd`);
  });

  for (const time of ['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-05:00', '0001-01-01T00:00:00+01:00']) {
    it(`takes a ReBate Pay notification of ${time} for one with no time`, async () => {
      for (const type of ['subscription.created', 'payment.succeeded', 'subscription.canceled'])
        await sendRebatePay(type, {}, time);
      const [{ status, canceledAt }] = (await readViews()).subscriptions;
      assert.deepEqual([status, canceledAt], ['canceled', null]);
    });
  }

  it('stores a Recurly subscription whose period ends after the year 9999', async () => {
    worker.site.subscribe({ account: 'lifetime' }).periodEndsAt = Date.UTC(10_001) / 1000;
    await worker.runImport();
    const [{ subscription }] = await worker.db.select().from(subscriptions);
    assert.deepEqual([subscription.periodEndsAt, (await readViews()).access[0].access], [LAST_SECOND, true]);
  });

  it('extends a grant no further than the year 9999', async () => {
    await grant({ id: 'a', set: { ...by, until: '9999-12-31T00:00:00Z' } });
    await grant({ id: 'b', set: { ...by, forMs: 7 * 86_400_000 }, extend: true });
    assert.equal((await worker.db.select().from(accounts))[0].override.until, LAST_SECOND);
  });

  describe('that 0.2.0 has stored', () => {
    const migration = new URL('../../../src/store/migrations/0011_well_formed_text.sql', import.meta.url);
    const migrate = () => worker.db.$client.exec(readFileSync(migration, 'utf8'));
    const events = async () => (await listEvents(worker.db, worker.sealer, { limit: 100 })).data.length;
    // A whole emoji, and text that only looks like an escape, must both stay as they are.
    const terms = (half, nul) => ({
      plan: `😀\\ud83d\\${half}${half}`,
      addOns: [{ code: `\\u0000${nul}`, quantity: 1 }],
    });

    it('is repaired by the migration, to what the next commit writes', async () => {
      await commit(store(), 'acme', snapshot(terms('\ud83d', '\0')));
      await grant({ id: 'a', set: { ...by, plan: 'team\ude00', reason: 'Thanks \ud83d' } });
      await assert.rejects(readViews());

      await migrate();
      const repaired = terms('\ufffd', '\ufffd');
      const { access, subscriptions: listed } = await readViews();
      assert.deepEqual(access.map(({ plans }) => plans).sort(), [['team\ufffd'], [repaired.plan]]);
      assert.deepEqual(listed[0].addOns, repaired.addOns);
      const entries = await worker.db.select().from(timeline);
      assert.equal(entries.find(({ subscription }) => subscription === 'sub').after.plan, repaired.plan);

      const before = await events();
      const [{ snapshot: stored }] = await worker.db.select().from(subscriptions);
      assert.equal(stored.terms.plan, repaired.plan);
      await commit(store(), 'acme', stored);
      await settleEnds(store(), { provider: 'recurly', code: 'guest' });
      assert.equal(await events(), before);
    });

    it('loses a ReBate Pay time in the year 0 or 10000', async () => {
      const times = { state: 'expired', canceledAt: '0000-01-01T00:00:00Z', expiresAt: '+010000-01-01T04:59:59Z' };
      await commit(store(), 'cus_1', { ...snapshot(times), provider: 'rebatepay' });
      await assert.rejects(readViews());
      await migrate();
      const [{ canceledAt, endedAt }] = (await readViews()).subscriptions;
      assert.deepEqual([canceledAt, endedAt], [null, null]);
    });
  });
});
