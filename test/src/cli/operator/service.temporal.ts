import assert from 'node:assert/strict';
import { parseSettings } from '../../../../src/server/config/index.js';
import { startRecurlySimulator } from '../../../../src/dev/fake-providers/recurly/simulator.js';
import { randomSecrets } from '../../../../src/server/config/secrets.js';
import { freePort } from '../../../../src/temporal/embedded/free-port.js';
import { serve } from '../../../../src/server/serve.js';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { testEnvironment, until, useSystem } from '../../../support/system.js';
import { operatorOf } from '../in-process.js';
import { doctorOf } from '../standalone/doctor-checks.js';

describe("the operator's commands on a running service", () => {
  const system = useSystem();
  const { succeeds, fails, json } = operatorOf(system);

  describe('doctor', () => {
    const doctor = doctorOf(system);

    it('passes every check on a healthy service, with one read of Recurly', async () => {
      const before = system.simulator.requests.length;
      assert.deepEqual(await doctor(), { code: 0, troubles: {} });
      assert.equal(system.simulator.requests.length, before + 1);
    });

    it('asks the service about its own Temporal, wherever `serve --dev` has put it', async () => {
      const dev = { TEMPORAL_ADDRESS: undefined, TEMPORAL_NAMESPACE: undefined };
      assert.deepEqual(await doctor(dev), { code: 0, troubles: {} });
      const { troubles } = await doctor({ ...dev, BILLHOOK_ENCRYPTION_KEY: randomSecrets().BILLHOOK_ENCRYPTION_KEY });
      assert.match(troubles.schedule, /^failed.*another BILLHOOK_ENCRYPTION_KEY.*the same one/);
    });

    it('names every wrong setting, and goes on to the checks that do not use them', async () => {
      const { troubles } = await doctor({ PORT: 'http', RECURLY_REGION: 'mars' });
      assert.deepEqual(Object.keys(troubles), ['settings', 'Recurly key']);
      assert.match(troubles.settings, /^failed.*RECURLY_REGION must.*PORT must/);
    });

    it('tells a refused key, a refused token and a Temporal that is down apart, all at once', async () => {
      const TEMPORAL_ADDRESS = `127.0.0.1:${await freePort()}`;
      const { troubles } = await doctor({
        RECURLY_API_KEY: 'revoked',
        BILLHOOK_API_TOKEN: 'x'.repeat(20),
        TEMPORAL_ADDRESS,
      });
      assert.match(troubles['Recurly key'], /^failed.*refused the key.*RECURLY_REGION/);
      assert.match(troubles.API, /^failed.*refuses the token/);
      assert.match(troubles.Temporal, /^failed.*does not answer/);
    });

    it('notices a key of another site', async () => {
      const other = await startRecurlySimulator();
      other.site.goLive();
      const { troubles } = await doctor({ RECURLY_API_URL: other.url, RECURLY_API_KEY: other.apiKey }).finally(
        other.close,
      );
      assert.match(troubles['Recurly key'], /^failed.*belongs to.*billhook reimport/);
    });

    it('notices a paused Schedule', async () => {
      const schedule = system.client.schedule.getHandle('reconcile');
      await schedule.pause();
      const { troubles } = await doctor().finally(() => schedule.unpause());
      assert.match(troubles.schedule, /^failed.*paused.*--unpause/);
    });

    it('finds all that a namespace made by hand lacks, and adds none of it', async () => {
      const namespace = `${system.env.TEMPORAL_NAMESPACE}-bare`;
      assert.match((await doctor({ TEMPORAL_NAMESPACE: namespace })).troubles.Temporal, /^failed.*has no namespace/);
      await system.client.workflowService.registerNamespace({
        namespace,
        workflowExecutionRetentionPeriod: { seconds: 86_400 },
      });
      const { troubles } = await until('it can be used', async () => {
        const result = await doctor({ TEMPORAL_NAMESPACE: namespace });
        return !result.troubles.Temporal && result;
      });
      assert.match(troubles.retention, /^warning.*1 day.*--retention 720h/);
      assert.match(troubles['search attributes'], /^failed.*BillhookAccount/);
      assert.match(troubles.schedule, /^failed.*There is none/);
      assert.match(troubles.workers, /^failed/);
    });
  });

  describe('status, deliveries, retry, reconcile and reimport', () => {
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
      const isDelivered = async () => (await json(`deliveries ${dead[0].id}`)).state === 'delivered';
      await until('the attempt is recorded', isDelivered);
      await fails(`retry ${dead[0].id}`, /1 failed/);
      await succeeds(`endpoints pause ${receiver.id}`);
      await fails(`retry ${dead[0].id} dlv_0 --again`, /1 retried, 1 failed.*is paused/s);
      await succeeds(`endpoints resume ${receiver.id}`);
      await until(
        'it was sent again',
        async () => (await json(`deliveries ${dead[0].id}`)).attempts.at(-2).status === 204,
      );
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
      const service = await serve({ settings, roles: ['api'], log: createLogger('silent'), throwaway: true });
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
});
