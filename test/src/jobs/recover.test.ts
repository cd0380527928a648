import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { eraseRestoredRows } from '../../../src/jobs/recover.js';
import { lookUp } from '../../../src/providers/rebatepay/look-up.js';
import { resolveNotification } from '../../../src/providers/resolve.js';
import { parseSettings } from '../../../src/server/config/index.js';
import { findErasure, restoreErasure } from '../../../src/store/erasures.js';
import { declareRestore } from '../../../src/store/restore.js';
import { saveResolution } from '../../../src/store/routing.js';
import { workflowIds } from '../../../workflows/messages.js';
import { openDump } from '../../support/dump.js';
import { freshStore, sealedRebatePay, storeNotification } from '../../support/store.js';

describe('the recovery of an erasure whose subscription the backup lacks', () => {
  let deps;
  beforeEach(async () => {
    const store = await freshStore();
    deps = { ...store, providers: { rebatepay: { lookUp: (each) => lookUp(parseSettings({}), store, each) } } };
    await declareRestore(deps.db);
  });
  const holders = async (text) =>
    (await openDump(deps)).filter((row) => row.includes(text)).map((row) => row.split(' ')[0]);

  async function putBackErasure(provider, subscription) {
    const { digest } = deps.sealer;
    const [id, sequence] = [`ers_${randomUUID()}`, Date.now()];
    const digests = { digest: digest(`owner of ${subscription}`), subscriptions: [digest(subscription)] };
    await restoreErasure(deps.db, { id, provider, ...digests, erasedAt: new Date(sequence).toISOString(), sequence });
    return id;
  }

  it("removes the bodies that name only a subscription that the backup lacks, and no other's", async () => {
    async function receive(type, subscriptionId, signed = undefined) {
      const notification = sealedRebatePay(deps, type, { subscriptionId }, signed);
      await resolveNotification(deps, notification);
      return workflowIds.notification(notification);
    }
    const signed = { at: 1, body: 'a digest' };
    const keys = [
      await receive('refund.requested', 'sub_refunded', signed),
      await receive('refund.requested', 'sub_refunded', signed),
    ];
    await receive('payment.succeeded', 'sub_paid');
    await receive('refund.requested', 'sub_other');
    const id = await putBackErasure('rebatepay', 'sub_refunded');
    await putBackErasure('rebatepay', 'sub_paid');

    await eraseRestoredRows(deps);
    // An erasure has the ids of the workflows to delete until it is done.
    const left = [...(await holders('sub_paid')), ...(await holders('sub_refunded'))];
    assert.deepEqual(left, ['erasures', 'erasures']);
    assert.deepEqual((await holders('sub_other')).sort(), ['events', 'notifications', 'timeline']);
    const { workflows } = await findErasure(deps.db, id);
    assert.deepEqual(workflows.filter((each) => keys.includes(each)).sort(), keys.sort());
  });

  it('deletes the lifecycle that a notification started before the erasure was back', async () => {
    const resolution = { account: 'owner of uuid1', subscriptions: ['uuid1'], entries: [] };
    const key = await storeNotification(deps, { type: 'subscription.expired', state: 'pending' });
    await saveResolution(deps, key, resolution);
    const id = await putBackErasure('recurly', 'uuid1');

    await eraseRestoredRows(deps);
    assert.deepEqual((await findErasure(deps.db, id)).workflows.sort(), [key, 'recurly:subscription:uuid1']);
  });
});
