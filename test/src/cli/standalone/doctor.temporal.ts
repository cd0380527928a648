import assert from 'node:assert/strict';
import { randomSecrets } from '../../../../src/server/config/secrets.js';
import { startRecurlySimulator } from '../../../../src/dev/fake-providers/recurly/simulator.js';
import { freePort } from '../../../../src/temporal/embedded/free-port.js';
import { until, useSystem } from '../../../support/system.js';
import { doctorOf } from './doctor-checks.js';

describe('billhook doctor', () => {
  const system = useSystem();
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
    assert.match(troubles.schedule, /^failed.*another key.*same BILLHOOK_ENCRYPTION_KEY/);
  });

  it('says that nothing is running, and still checks the key', async () => {
    const BILLHOOK_API_URL = `http://127.0.0.1:${await freePort()}`;
    const { code, troubles } = await doctor({ TEMPORAL_ADDRESS: undefined, BILLHOOK_API_URL });
    assert.equal(code, 1);
    assert.match(troubles.store, /^failed.*serve --dev/);
    assert.match(troubles.Temporal, /^failed.*serve --dev/);
    assert.match(troubles.workers, /^skipped/);
    assert.equal(troubles['Recurly key'], undefined);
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
