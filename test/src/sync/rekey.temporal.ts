import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { parseSettings } from '../../../src/config/index.js';
import { createSealer } from '../../../src/seal.js';
import { serve } from '../../../src/service/serve.js';
import { createRebatePaySender, rebatePayNotification } from '../../../src/simulator/rebatepay/sender.js';
import { createLogger } from '../../../src/telemetry.js';
import { readSchedule } from '../../../src/temporal/schedule.js';
import { releases } from '../../releases/recorded.js';
import { openDump } from '../../support/dump.js';
import { scratchFolder } from '../../support/scratch.js';
import { startSystem, until, WEBHOOK_SECRET } from '../../support/system.js';
import { operatorOf } from '../cli/in-process.js';

describe("rotating the key of 0.1.0's store, under traffic", () => {
  const { dump, setup, answers } = releases.find(({ version }) => version === '0.1.0');
  const [older, newer] = [setup.encryptionKey, randomBytes(32).toString('hex')];
  const digest = createSealer(Buffer.from(older, 'hex')).label('john.smith');
  const customers = [];
  let system, ingress, receiver;

  /** An ingress of its own, which has no store, and takes traffic while the rest restarts. */
  async function restartIngress(keys) {
    const settings = parseSettings({ ...system.env, BILLHOOK_ENCRYPTION_KEY: keys });
    const started = await serve({
      settings,
      roles: ['ingress'],
      log: createLogger('silent'),
      webhookHost: '127.0.0.1',
    });
    await ingress?.stop();
    ingress = started;
  }
  async function signUp() {
    const customerId = `cus_${customers.length}`;
    customers.push(customerId);
    const notification = rebatePayNotification('subscription.created', {
      subscriptionId: `sub_${customerId}`,
      customerId,
    });
    const sender = createRebatePaySender({ url: `${ingress.webhookUrl}/webhooks/rebatepay`, secret: WEBHOOK_SECRET });
    await until('it is accepted', async () => (await sender.send(notification)).status === 200);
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
  after(() => Promise.all([ingress?.stop(), system?.stop()]));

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
    const [report] = await Promise.all([json('rekey'), signUp().then(signUp)]);
    assert.ok(report.resealed > answers['/events?limit=1000'].data.length);
    await restartIngress(newer);
    await restartRest(newer);
    await signUp();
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
