import assert from 'node:assert/strict';
import { startRecurlySimulator } from '../../../../src/dev/fake-providers/recurly/simulator.js';
import { createSealer } from '../../../../src/runtime/seal.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { randomSecrets } from '../../../../src/server/config/secrets.js';
import { install } from '../../../../src/store/installation.js';
import { openPostgres } from '../../../../src/store/open.js';
import { freshDatabase, sql } from '../../../support/postgres.js';
import { run } from '../in-process.js';

describe('billhook doctor --site, on PostgreSQL', () => {
  let simulator;
  before(async () => (simulator = await startRecurlySimulator({ allowance: 100_000 })));
  after(() => simulator.close());

  it("checks without a store that has no tables yet, and then draws from the store's budget", async () => {
    simulator.site.subscribe({ account: 'acme' });
    const env = {
      ...randomSecrets(),
      DATABASE_URL: await freshDatabase(),
      RECURLY_API_URL: simulator.url,
      RECURLY_API_KEY: simulator.apiKey,
    };
    async function whyNoAnswers() {
      const { code, stdout, stderr } = await run(['doctor', '--site', '--json'], env);
      assert.equal(code, 0, stderr);
      return JSON.parse(stdout).checks.find(({ id }) => id === 'liveAnswers').detail;
    }
    assert.match(await whyNoAnswers(), /needs billhook's store/);

    const { db, close } = await openPostgres(env.DATABASE_URL);
    await install(db, createSealer(parseSettings(env).BILLHOOK_ENCRYPTION_KEY)).finally(close);
    assert.match(await whyNoAnswers(), /import has not finished/);
    assert.deepEqual(await sql(env.DATABASE_URL, 'select site_limit from billhook.budget'), [{ site_limit: 100_000 }]);
  });
});
