import assert from 'node:assert/strict';
import { parseSettings } from '../../../../src/server/config/index.js';
import { rebatePayNotification } from '../../../../src/dev/fake-providers/rebatepay/sender.js';
import { serve } from '../../../../src/server/serve.js';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { testEnvironment, until, useSystem } from '../../../support/system.js';
import { operatorOf } from '../in-process.js';

describe("the operator's commands on a running service", () => {
  const system = useSystem();
  const { succeeds, fails, json } = operatorOf(system);

  it('says that all is well when it is', async () => {
    assert.match((await succeeds('status')).stdout, /Recurly API key +works[^]*Nothing needs a person/);
  });

  it('brings a receiver that was down all night up to date', async () => {
    const receiver = await system.addReceiver(['access.changed']);
    receiver.answer = () => ({ status: 410 });
    await system.subscribe({ account: 'night-1' });
    await until('the endpoint is disabled', async () => (await system.status()).failures.disabledEndpoints);
    await system.subscribe({ account: 'night-2' });

    assert.match((await json('status', 1)).attention.join(), /2 events could not be delivered.*retry --all/);
    const dead = await json(`deliveries --state dead --endpoint ${receiver.id}`);
    assert.deepEqual(
      dead.map(({ account }) => account),
      ['night-2', 'night-1'],
    );
    assert.match((await succeeds(`deliveries ${dead[1].id}`)).stdout, /ATTEMPT +RESULT\n.*410/);
    assert.match((await succeeds('deliveries --limit 1')).stderr, /newest 1/);

    receiver.answer = () => ({ status: 204 });
    assert.match((await succeeds('retry --all --dry-run')).stderr, /2 would be retried/);
    assert.equal((await system.status()).failures.deadLetters, 2);
    await succeeds(`retry --endpoint ${receiver.id}`);
    await until('both have arrived', () => receiver.events.length === 2);
    await succeeds('status');
    await fails(`retry ${dead[0].id} dlv_0`, /1 retried, 1 failed/);
  });

  it('lists a failed notification with its reason, and replays it once the setting is right', async () => {
    const moved = rebatePayNotification('subscription.created', { customerId: 'cus_9', sub: 'sub_9' });
    await system.untilProcessed([await system.rebatePay.send(moved)]);
    assert.match(
      (await succeeds('notifications --state failed')).stdout,
      /cus_9 +failed +.*REBATEPAY_FIELD_SUBSCRIPTION/,
    );
    assert.match((await json('status', 1)).attention.join(), /1 notification failed/);

    await system.restart({ REBATEPAY_FIELD_SUBSCRIPTION: 'data.sub' });
    assert.deepEqual(
      (await json('replay --failed --dry-run')).map(({ outcome }) => outcome),
      ['dry_run'],
    );
    assert.equal((await system.status()).failures.notifications, 1);
    await succeeds('replay --failed');
    await until('the customer has access', async () => (await system.access('cus_9', 'rebatepay')).access);
  });

  it('prints the drift, and corrects it unless it is a dry run', async () => {
    const { uuid } = await system.subscribe({ account: 'drifted' });
    await system.reconcile();
    system.site.expire(uuid);
    system.site.takeNotifications();
    const { stdout } = await succeeds('reconcile --since 2d --dry-run');
    assert.match(stdout, new RegExp(`drifted +${uuid} +active.* expired[^]*1 differed\\. Nothing was changed`));
    assert.equal((await system.access('drifted')).access, true);
    assert.equal((await json('reconcile --full')).driftCount, 1);
    await system.untilTrue('drifted');
    await fails('reconcile --announce --dry-run', /cannot be used with/);
    await fails('reconcile --since 2999-01-01', /in the past/);
  });

  it('sends every account again after a restore', async () => {
    const receiver = await system.addReceiver(['access.changed']);
    await succeeds('reconcile --announce');
    await until('an unchanged account is announced', () =>
      receiver.events.some(({ data }) => data.account === 'night-1'),
    );
  });

  it('fails a reconcile under a refused key, and the status with it', async () => {
    system.simulator.intercept(() => ({ status: 401 }));
    await fails('reconcile', /did not finish.*refused the key/);
    assert.match((await json('status', 1)).attention.join(), /Recurly refuses the key.*last reconcile failed/);
  });

  it('follows a site that has gone live only after a reimport', async () => {
    system.site.goLive();
    system.site.subscribe({ account: 'first-customer' });
    // No worker has noticed the new site yet.
    await fails('reimport', /drops all of that site's subscriptions.*Pass --yes/);
    await fails('reimport', /Type yes.*Nothing was changed/s, { tty: true, input: 'no\n' });
    await fails('reconcile', /billhook reimport/);
    assert.match((await json('status', 1)).attention[0], /belongs to/);
    assert.match((await succeeds('list')).stderr, /may be incomplete/);
    assert.match((await succeeds('reimport --yes')).stdout, /was dropped.*\d+ differed/s);
    await succeeds('reimport');
    assert.deepEqual(
      (await json('list --provider recurly')).map(({ account }) => account),
      ['first-customer'],
    );
    await succeeds('status');
  });

  it('says so when no worker picks a reconcile up, and status and doctor name the cure', async () => {
    const given = await testEnvironment(system.simulator);
    const settings = parseSettings(given, ['BILLHOOK_ENCRYPTION_KEY']);
    const service = await serve({ settings, roles: ['api'], log: createLogger('silent') });
    try {
      const env = { ...given, BILLHOOK_API_URL: service.apiUrl };
      await fails('reconcile --wait 1s', /No worker has picked the run up/, { env });
      assert.match((await fails('status', /^$/, { env })).stdout, /No worker is running/);
      assert.match((await fails('doctor', /^$/, { env })).stdout, /FAILED +workers .*serve --role worker/);
    } finally {
      await service.stop();
    }
  });
});
