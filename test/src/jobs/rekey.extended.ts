import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { parseSettings } from '../../../src/server/config/index.js';
import { createSealer } from '../../../src/runtime/seal.js';
import { serve } from '../../../src/server/serve.js';
import { createRebatePaySender, rebatePayNotification } from '../../../src/dev/fake-providers/rebatepay/sender.js';
import { createLogger } from '../../../src/runtime/telemetry.js';
import { readSchedule } from '../../../src/temporal/schedule.js';
import { releases } from '../../releases/recorded.js';
import { openDump } from '../../support/dump.js';
import { startProxy } from '../../support/network.js';
import { scratchFolder } from '../../support/scratch.js';
import { startSystem, until, WEBHOOK_SECRET } from '../../support/system.js';
import { operatorOf } from '../cli/in-process.js';
import { inputOf } from '../server/ingress/ingress.js';

describe("rotating the key of 0.1.0's store, under traffic", function () {
  // `rekey` gives every process two minutes to stop sealing with the old key.
  this.timeout(300_000);
  const { dump, setup, answers } = releases.find(({ version }) => version === '0.1.0');
  const [older, newer] = [setup.encryptionKey, randomBytes(32).toString('hex')];
  const digest = createSealer(Buffer.from(older, 'hex')).label('john.smith');
  const customers = [];
  const idle = {};
  let system, ingress, receiver, proxy;

  /** An ingress of its own, which has no store, and takes traffic while the rest restarts. */
  function startIngress(keys, env = {}) {
    const settings = parseSettings({ ...system.env, ...env, BILLHOOK_ENCRYPTION_KEY: keys });
    return serve({ settings, roles: ['ingress'], log: createLogger('silent'), webhookHost: '127.0.0.1' });
  }
  async function restartIngress(keys) {
    const started = await startIngress(keys);
    await ingress?.stop();
    ingress = started;
  }
  const senderTo = ({ webhookUrl }) =>
    createRebatePaySender({ url: `${webhookUrl}/webhooks/rebatepay`, secret: WEBHOOK_SECRET });
  async function signUp(through = ingress) {
    const customerId = `cus_${customers.length}`;
    customers.push(customerId);
    const notification = rebatePayNotification('subscription.created', {
      subscriptionId: `sub_${customerId}`,
      customerId,
    });
    return until('it is accepted', async () => {
      const { status, body } = await senderTo(through).send(notification);
      return status === 200 && JSON.parse(body);
    });
  }
  const restartRest = (keys) => Promise.all([signUp(), system.restart({ BILLHOOK_ENCRYPTION_KEY: keys })]);

  before(async () => {
    const folder = scratchFolder();
    const database = await PGlite.create(join(folder, 'store'));
    await database.exec(dump);
    await database.close();
    // The recorded site is no longer there to follow.
    const noRecurly = { RECURLY_API_KEY: undefined, RECURLY_STOP_FOLLOWING: 'true' };
    const env = { BILLHOOK_DATA_DIR: folder, BILLHOOK_ENCRYPTION_KEY: `${older},${newer}`, ...noRecurly };
    system = await startSystem({ env, imported: false });
    receiver = await system.addReceiver(['rebatepay.none']);
    const [recorded] = answers['/endpoints?limit=1000'].data;
    receiver.secret = setup.endpointSecret;
    await system.api.call('PATCH', `/endpoints/${recorded.id}`, {
      body: { url: receiver.url, events: ['access.changed'] },
    });
    await system.api.call('POST', `/endpoints/${recorded.id}/rotate`);
    await restartIngress(`${older},${newer}`);
  });
  after(async () => {
    await Promise.all([ingress, ...Object.values(idle), system].map((each) => each?.stop()));
    await proxy?.close();
  });

  it('refuses to drop the old key too soon', async () => {
    const body = { access: false, until: '2999-01-01', actor: 'support', reason: 'A dispute' };
    await system.api.call('PUT', '/accounts/rebatepay/cus_active/override', { body });
    await restartRest(`${newer}, ${older}`);
    await assert.rejects(restartIngress(newer), /another BILLHOOK_ENCRYPTION_KEY/);
  });

  it('seals everything again, and then needs the new key alone', async () => {
    const { json } = operatorOf(system);
    await signUp();
    await restartIngress(`${newer},${older}`);
    proxy = await startProxy(system.env.TEMPORAL_ADDRESS);
    idle.oldFirst = await startIngress(`${older},${newer}`);
    idle.oldAlone = await startIngress(older);
    idle.cutOffOldFirst = await startIngress(`${older},${newer}`, { TEMPORAL_ADDRESS: proxy.address });
    idle.cutOffOldAlone = await startIngress(older, { TEMPORAL_ADDRESS: proxy.address });
    proxy.cut();
    const [report] = await Promise.all([json('rekey'), signUp().then(() => signUp())]);
    assert.ok(report.resealed > answers['/events?limit=1000'].data.length);
    await restartIngress(newer);
    await restartRest(newer);
    await signUp();
  });

  it('has an ingress that was idle or cut off, with the old key first, seal with the new key', async () => {
    proxy.restore();
    for (const through of [idle.cutOffOldFirst, idle.oldFirst]) {
      const { workflowId } = await signUp(through);
      const { sealedBody } = await inputOf(system.client, workflowId);
      assert.ok(createSealer(Buffer.from(newer, 'hex')).canOpen(sealedBody));
    }
  });

  it('has an ingress that was idle or cut off, with the old key alone, accept nothing and stop', async () => {
    for (const through of [idle.cutOffOldAlone, idle.oldAlone]) {
      const notification = rebatePayNotification('subscription.created', { subscriptionId: 'sub_x', customerId: 'x' });
      assert.equal((await senderTo(through).send(notification)).status, 503);
      await assert.rejects(through.broken, /another BILLHOOK_ENCRYPTION_KEY/);
    }
  });

  it('has lost nothing, and keeps its digests', async () => {
    await until('every customer is delivered', () =>
      customers.every((code) => receiver.events.some(({ data }) => data.account === code && data.access)),
    );
    const events = new Map((await system.list('/events')).map((event) => [event.id, event]));
    for (const event of answers['/events?limit=1000'].data) assert.deepEqual(events.get(event.id), event);
    assert.ok((await openDump(system.service.backend)).length > events.size);

    assert.equal((await system.api.call('GET', '/accounts/recurly/john.smith/links')).label, digest);
    assert.equal((await system.api.call('DELETE', '/accounts/rebatepay/cus_active/override')).access, true);
  });

  it('takes over a Schedule that an ingress made with the new key alone', async () => {
    const { marks } = await readSchedule(system.client);
    await Promise.all([system.service.stop(), ingress.stop()]);
    Object.assign(system.env, { TEMPORAL_NAMESPACE: `${system.env.TEMPORAL_NAMESPACE}-new` });
    await restartIngress(newer);
    await system.start();
    assert.deepEqual((await readSchedule(system.client)).marks, marks);
  });
});
