import assert from 'node:assert/strict';
import { join } from 'node:path';
import { fold } from '../../../../src/providers/rebatepay/fold.js';
import { isComplete } from '../../../../src/providers/index.js';
import { createSealer } from '../../../../src/runtime/seal.js';
import { rebatePayNotification } from '../../../../src/dev/fake-providers/rebatepay/sender.js';
import { randomSecrets } from '../../../../src/server/config/secrets.js';
import { install, updateInstallation } from '../../../../src/store/installation.js';
import { recordNotification } from '../../../../src/store/notifications.js';
import { openEmbedded } from '../../../../src/store/open.js';
import { saveResolution } from '../../../../src/store/routing.js';
import { newDataFolder } from '../../../support/data-folder.js';
import { commit } from '../../../support/store.js';
import { until, useSystem } from '../../../support/system.js';
import { policy } from '../../billing/samples.js';

describe('ReBate Pay subscriptions that were stored under rounded ids', () => {
  const system = useSystem(async () => ({ env: await storeRoundedIds(), imported: false }));
  const payer = { subscriptionId: 1790000000000000001n, customerId: 2790000000000000001n };
  const leaver = { subscriptionId: 1790000000000000002n, customerId: 2790000000000000002n };
  const other = { subscriptionId: 'sub_1', customerId: 3790000000000000001n };
  const stayer = { subscriptionId: 4790000000000000001n, customerId: 'cus_1' };
  const hasAccess = async (code) => (await system.access(String(code), 'rebatepay')).access;

  /** Stores the subscriptions as 0.1.0 did, and returns the settings that open that store. */
  async function storeRoundedIds() {
    const env = { ...randomSecrets(), BILLHOOK_DATA_DIR: await newDataFolder() };
    const { db, close } = await openEmbedded(join(env.BILLHOOK_DATA_DIR, 'store'), { throwaway: true });
    const store = {
      db,
      policy,
      isComplete,
      sealer: createSealer(Buffer.from(env.BILLHOOK_ENCRYPTION_KEY, 'hex')),
    };
    await install(db, store.sealer);
    await updateInstallation(db, { importedAt: new Date() });
    const history = [payer, leaver, other, stayer].map((data) => ['subscription.created', data]);
    for (const [type, data] of [...history, ['subscription.ended', leaver]]) {
      const { id, body } = rebatePayNotification(type, data);
      const [subscription, account] = Object.values(JSON.parse(body).data).map(String);
      const [key, receivedAt] = [`rebatepay:notification:${id}`, new Date().toISOString()];
      await recordNotification(db, key, {
        provider: 'rebatepay',
        id,
        type,
        receivedAt,
        sealedBody: store.sealer.seal(body),
      });
      await saveResolution(store, key, { account, subscriptions: [subscription], entries: [], data: body });
      await commit(store, account, fold(subscription, [{ id, type }], receivedAt).snapshot);
    }
    await updateInstallation(db, { upgradeDue: true });
    await close();
    return env;
  }

  before(() => system.client.workflow.getHandle('job:upgrade').result());

  it('get their own ids and customers back', async () => {
    const listed = await system.list('/subscriptions', { provider: 'rebatepay' });
    assert.deepEqual(listed.map(({ id, account, access }) => `${id} ${account} ${access}`).sort(), [
      '1790000000000000001 2790000000000000001 true',
      '1790000000000000002 2790000000000000002 false',
      '4790000000000000001 cus_1 true',
      'sub_1 3790000000000000001 true',
    ]);
    assert.equal(await hasAccess('3790000000000000000'), false);
    assert.equal(
      (await system.list('/events', { account: 'cus_1', type: 'access.changed' })).every(({ data }) => data.access),
      true,
    );
  });

  it('end when ReBate Pay says so, and the event is listed with its digits', async () => {
    await system.untilProcessed([await system.rebatePay.send(rebatePayNotification('subscription.ended', stayer))]);
    await until('access has ended', async () => !(await hasAccess('cus_1')));
    const headers = { authorization: `Bearer ${system.env.BILLHOOK_API_TOKEN}` };
    const response = await fetch(`${system.service.apiUrl}/v1/events?account=cus_1`, { headers });
    assert.match(response.headers.get('content-type'), /^application\/json/);
    assert.match(await response.text(), /"subscriptionId":4790000000000000001\b/);
  });
});
