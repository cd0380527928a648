import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { rebatePayNotification } from '../../../src/dev/fake-providers/rebatepay/sender.js';
import { deliveries } from '../../../src/store/schema.js';
import { recheckOverride } from '../../../src/temporal/start.js';
import { openDump } from '../../support/dump.js';
import { scratchFolder } from '../../support/scratch.js';
import { until, useSystem } from '../../support/system.js';
import { operatorOf } from '../cli/in-process.js';

describe('a store that is restored from a backup', () => {
  const system = useSystem();
  const { succeeds } = operatorOf(system);
  let receiver, beforeRestore, featuresAtFirstRead;

  const send = async (type, subscriptionId, customerId) =>
    system.untilProcessed([
      await system.rebatePay.send(rebatePayNotification(type, { subscriptionId, customerId, priceId: 'pro' })),
    ]);
  const applyFeatures = (pro) =>
    system.api.call('PUT', '/features', { body: { plans: { pro } }, query: { force: true } });
  const untilQuiet = () =>
    until('nothing is left to do', async () => {
      const { pending, erasures, features } = await system.status();
      return pending.notifications + pending.deliveries + erasures.unfinished === 0 && !features.announcing;
    });
  const toldSinceRestore = (account) =>
    receiver.events.slice(beforeRestore).filter(({ data }) => data.account === account);
  const holders = async (text) => (await openDump(system.service.backend)).filter((row) => row.includes(text));
  async function endAndErase(account, { uuid }) {
    system.site.expire(uuid);
    await system.notifyOnly('subscription.expired');
    await succeeds(`erase ${account} --yes`);
  }

  before('with much having happened since the backup', async function () {
    this.timeout(400_000);
    receiver = await system.addReceiver(['access.changed', 'account.erased']);
    await applyFeatures({ projects: 5 });
    await system.subscribe({ account: 'payer', plan: 'pro' });
    const leaver = await system.subscribe({ account: 'leaver', plan: 'pro' });
    await send('subscription.created', 'sub_left', 'cus_left');
    await send('subscription.created', 'sub_old', 'cus_back');
    await untilQuiet();
    const grant = { access: true, plan: 'pro', forSeconds: 20, actor: 'support', reason: 'While they pay' };
    await system.api.call('PUT', '/accounts/recurly/granted/override', { body: grant });
    const backup = scratchFolder();
    await system.service.stop();
    cpSync(system.env.BILLHOOK_DATA_DIR, backup, { recursive: true });
    await system.start();

    await system.subscribe({ account: 'granted', plan: 'pro' });
    await applyFeatures({ projects: 5, sso: true });
    for (const plan of ['mistyped', 'pro'])
      await succeeds('rebatepay import -', { input: `subscription,customer,plan\nsub_early,cus_early,${plan}\n` });
    await endAndErase('leaver', leaver);
    await endAndErase('passerby', await system.subscribe({ account: 'passerby', plan: 'pro' }));
    await send('subscription.ended', 'sub_left', 'cus_left');
    await succeeds('erase cus_left --yes');
    await send('subscription.ended', 'sub_old', 'cus_back');
    await succeeds('erase cus_back --yes');
    await send('subscription.created', 'sub_new', 'cus_back');
    await until('the grant has lapsed', async () => (await system.access('granted')).override === null);
    await untilQuiet();

    await system.service.stop();
    beforeRestore = receiver.events.length;
    let release;
    const hold = new Promise((resolve) => (release = resolve));
    system.simulator.intercept(() => ({ hold }));
    await system.start({ BILLHOOK_DATA_DIR: backup }, ['api']);
    featuresAtFirstRead = (await system.access('payer')).features;
    await system.restart();
    // As the override's timer does, if it fires only now.
    await recheckOverride(system.client, system.service.backend.sealer.toAccountRef('recurly', 'granted'));
    await until('the grant has lapsed again', async () =>
      (await system.timeline('granted')).some(({ type }) => type === 'override.lapsed'),
    );
    release();
    await until('the payer has been announced', () => toldSinceRestore('payer').some(({ data }) => data.complete));
    await untilQuiet();
  });

  it('denies no payer whose grant lapses before Recurly has been asked', () => {
    assert.deepEqual(new Set(toldSinceRestore('granted').map(({ data }) => data.access)), new Set([true]));
  });

  it('has the newer features file from the first read, and tells no payer of the older', async () => {
    const features = { projects: 5, sso: true };
    assert.deepEqual(featuresAtFirstRead, features);
    for (const { data } of toldSinceRestore('payer')) assert.deepEqual(data.features, features);
    assert.deepEqual((await system.api.call('GET', '/features')).plans.pro, features);
  });

  it('erases again the accounts that were live in the backup, and gives them no access', async () => {
    assert.deepEqual([await holders('cus_left'), await holders('sub_left'), await holders('leaver')], [[], [], []]);
    assert.equal((await system.access('cus_left', 'rebatepay')).access, false);
    assert.ok(!toldSinceRestore('cus_left').some(({ data }) => data.access));
  });

  it('lets Recurly bring back no account that came and was erased after the backup', async () => {
    assert.deepEqual(await holders('passerby'), []);
  });

  it('sends the last events of an erasure again only under their first ids', () => {
    const idsIn = (told) => told.filter(({ type }) => type === 'account.erased').map(({ id }) => id);
    const [first, again] = [
      idsIn(receiver.events.slice(0, beforeRestore)),
      idsIn(receiver.events.slice(beforeRestore)),
    ];
    assert.ok(again.length > 0 && again.every((id) => first.includes(id)));
  });

  it('keeps the new record of a customer who came back after their erasure', async () => {
    const { access, subscriptions } = await system.access('cus_back', 'rebatepay');
    assert.deepEqual([access, subscriptions.map(({ id }) => id), await holders('sub_old')], [true, ['sub_new'], []]);
  });

  it('has a row that was imported and corrected after the backup', async () => {
    assert.deepEqual((await system.access('cus_early', 'rebatepay')).plans, ['pro']);
  });

  it('queues its announcements behind live events', async () => {
    const { id } = toldSinceRestore('payer').at(-1);
    const rows = await system.service.backend.db.select().from(deliveries);
    assert.deepEqual(
      rows.filter(({ event }) => event === id).map(({ background }) => background),
      [true],
    );
  });
});
