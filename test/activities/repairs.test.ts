import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { createSealer } from '../../src/runtime/seal.js';
import { requestErasure } from '../../src/store/erasures.js';
import { findNotification } from '../../src/store/notifications.js';
import { applyOverride } from '../../src/store/overrides.js';
import { accounts, subscriptions } from '../../src/store/schema.js';
import { workflowIds } from '../../workflows/messages.js';
import { useActivities } from '../support/activities.js';
import { storeNotification, subscribe } from '../support/store.js';

describe("a reconcile's repairs", () => {
  const system = useActivities();
  const LONG_AGO = new Date('2020-01-01');
  const lostKey = createSealer(Buffer.alloc(32, 1));
  const store = () => ({ db: system.db, sealer: system.sealer, policy: system.policy, isComplete: system.isComplete });

  function strand(provider, more) {
    const notification = { provider, id: randomUUID(), type: 'a.type', receivedAt: LONG_AGO.toISOString(), ...more };
    const id = workflowIds.notification(notification);
    return storeNotification(system, { id, provider, notification, state: 'pending', receivedAt: LONG_AGO }).then(
      () => () => findNotification(system.db, id),
    );
  }

  /** The repair that follows the notifications', and that needs no Temporal. */
  async function lapsedGrant() {
    const set = { access: true, plan: 'pro', until: '2999-01-01T00:00:00Z', actor: 'support', reason: 'A ticket' };
    await applyOverride(store(), { provider: 'recurly', code: 'guest' }, { id: randomUUID(), set });
    const isGuest = eq(accounts.code, 'guest');
    const override = { ...set, until: LONG_AGO.toISOString() };
    await system.db.update(accounts).set({ override, nextEndAt: LONG_AGO }).where(isGuest);
    return async () => (await system.db.select().from(accounts).where(isGuest))[0].nextEndAt === null;
  }

  it('mark each notification that does not open as failed, go on, and fail for good with the reason', async () => {
    const unopenable = [
      await strand('recurly', { account: lostKey.toAccountRef('recurly', 'ann') }),
      await strand('rebatepay', { sealedBody: lostKey.seal('{}') }),
    ];
    const isCleared = await lapsedGrant();
    const failure = await system.run('restartOverdue').catch((error) => error);

    assert.ok(await isCleared());
    for (const row of unopenable) {
      assert.equal((await row()).state, 'failed');
      assert.match((await row()).failure, /does not open/);
    }
    assert.match(failure.message, /2 stranded notifications.*does not open.*BILLHOOK_ENCRYPTION_KEY/);
    assert.equal(failure.permanent, true);
    await system.run('restartOverdue');
  });

  it('try every item of every kind while Temporal is down, and leave each for the next attempt', async () => {
    for (const code of ['ann', 'bob']) {
      await subscribe(store(), code);
      await requestErasure(store(), { provider: 'recurly', code: `old-${code}` }, 'operator');
    }
    await system.db.update(subscriptions).set({ wakeAt: LONG_AGO });
    const row = await strand('rebatepay', { sealedBody: system.sealer.seal('{}') });
    const isCleared = await lapsedGrant();
    const failure = await system.run('restartOverdue').catch((error) => error);

    assert.ok(await isCleared());
    assert.match(failure.message, /2 overdue subscriptions.*1 stranded notification.*2 erasures/);
    assert.equal(failure.permanent, false);
    assert.equal((await row()).state, 'pending');
  });
});
