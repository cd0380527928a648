import assert from 'node:assert/strict';
import { checkClock } from '../../../../src/cli/standalone/doctor/run.js';
import { startRecurlySimulator } from '../../../../src/dev/fake-providers/recurly/simulator.js';
import { randomSecrets } from '../../../../src/server/config/secrets.js';
import { freePort } from '../../../../src/temporal/embedded/free-port.js';
import { scratchFolder } from '../../../support/scratch.js';
import { SECRET } from '../../providers/verify/samples.js';
import { doctorOf } from './doctor-checks.js';

describe('billhook doctor', () => {
  it('says that nothing is running, and still checks the key', async () => {
    const simulator = await startRecurlySimulator();
    const env = {
      ...randomSecrets(),
      BILLHOOK_DATA_DIR: scratchFolder(),
      RECURLY_API_URL: simulator.url,
      RECURLY_API_KEY: simulator.apiKey,
      RECURLY_WEBHOOK_SECRET: SECRET,
    };
    const doctor = doctorOf({ env, service: { apiUrl: `http://127.0.0.1:${await freePort()}` } });
    const { code, troubles } = await doctor().finally(simulator.close);
    assert.equal(code, 1);
    assert.match(troubles.store, /^failed.*serve --dev/);
    assert.match(troubles.Temporal, /^failed.*serve --dev/);
    assert.match(troubles.workers, /^skipped/);
    assert.equal(troubles['Recurly key'], undefined);
  });

  it("names a proxy's page that comes in place of Recurly's answer", async () => {
    const simulator = await startRecurlySimulator();
    simulator.intercept(() => ({ status: 200, page: '<h1>Sign in</h1>' }));
    const env = { ...randomSecrets(), RECURLY_API_URL: simulator.url, RECURLY_API_KEY: simulator.apiKey };
    const doctor = doctorOf({ env, service: { apiUrl: `http://127.0.0.1:${await freePort()}` } });
    const { troubles } = await doctor().finally(simulator.close);
    assert.match(troubles['Recurly key'], /^failed.*not JSON from Recurly's API.*proxy/);
  });

  it('warns of a clock that is seconds off, and fails one that is minutes off', () => {
    assert.equal(checkClock({ "Recurly's": -900, "the store's": undefined }).outcome, 'ok');
    assert.equal(checkClock({ "Recurly's": 20_000 }).outcome, 'warning');
    const { outcome, detail } = checkClock({ "the store's": 0, "Recurly's": -840_000 });
    assert.equal(outcome, 'failed');
    assert.match(detail, /^This host's clock is 14 minutes behind Recurly's\. .*NTP/);
  });
});
