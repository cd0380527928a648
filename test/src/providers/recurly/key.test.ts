import assert from 'node:assert/strict';
import { sql } from 'drizzle-orm';
import { MockActivityEnvironment } from '@temporalio/testing';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { connect } from '../../../../src/providers/recurly/connect.js';
import { readRecurlyStatus } from '../../../../src/providers/recurly/status.js';
import { startRecurlySimulator } from '../../../../src/dev/fake-providers/recurly/simulator.js';
import { until } from '../../../../src/dev/fake-providers/until.js';
import { freshStore } from '../../../support/store.js';

describe('workers that share a store, but not a RECURLY_API_KEY', () => {
  const expiry = {
    provider: 'recurly',
    id: 'n1',
    type: 'subscription.expired',
    subscriptions: ['a'.repeat(32)],
    object: { kind: 'subscription', uuid: 'a'.repeat(32) },
  };
  const workers = [];
  let simulator, store;
  before(async () => (simulator = await startRecurlySimulator({ allowance: 1_000_000 })));
  beforeEach(async () => (store = await freshStore()));
  afterEach(async () => {
    simulator.intercept(undefined);
    for (const worker of workers.splice(0)) await worker.close?.();
  });
  after(() => simulator.close());

  async function startWorker(RECURLY_API_KEY, env = {}) {
    const worker = await connect(parseSettings({ RECURLY_API_URL: simulator.url, RECURLY_API_KEY, ...env }), store);
    workers.push(worker);
    return worker;
  }
  const askRecurly = (worker) =>
    new MockActivityEnvironment(undefined, { logger: createLogger('silent') }).run(worker.catchUp, 'run', {
      dryRun: true,
    });
  const followSite = async () => askRecurly(await startWorker(simulator.apiKey));
  const key = async () => (await readRecurlyStatus(store.db)).recurly.key;

  describe('one with no key', () => {
    it('refuses to start once the store follows a site, and leaves the answers on', async () => {
      await followSite();
      await assert.rejects(startWorker(''), /every worker needs RECURLY_API_KEY.*RECURLY_STOP_FOLLOWING=true/);
      assert.equal(await key(), 'ok');
    });

    it('that started earlier passes no notification and no reconcile from then on, and stops', async () => {
      const keyless = await startWorker('');
      assert.deepEqual([(await keyless.lookUp(expiry)).subscriptions, await askRecurly(keyless)], [[], undefined]);

      await followSite();
      const forAnotherWorker = { code: 'no_api_key', permanent: false };
      await assert.rejects(keyless.lookUp(expiry), forAnotherWorker);
      await assert.rejects(askRecurly(keyless), forAnotherWorker);
      await assert.rejects(keyless.check(), { code: 'no_api_key', permanent: true });
      assert.equal(await key(), 'ok');
    });

    it('starts when told to stop following, until a worker has a key again', async () => {
      await followSite();
      const stop = { RECURLY_STOP_FOLLOWING: 'true' };
      await assert.rejects(startWorker(simulator.apiKey, stop), /both set/);
      const keyless = await startWorker('', stop);
      await keyless.check();
      assert.match((await readRecurlyStatus(store.db)).recurly.problem, /without RECURLY_API_KEY/);

      await workers[0].check();
      await assert.rejects(keyless.lookUp(expiry), { code: 'no_api_key' });
    });
  });

  describe('one whose key is refused', () => {
    let refused;
    beforeEach(async () => {
      refused = await startWorker('revoked');
      await assert.rejects(askRecurly(refused), { code: 'key_refused' });
      await followSite();
    });

    it("shows while another worker's key works, and no longer once it has stopped", async () => {
      assert.equal(await key(), 'refused');
      await refused.close();
      assert.equal(await key(), 'ok');
    });

    it('shows for as long as it runs, and lapses a minute after it was killed', async () => {
      const aMinutePasses = () =>
        store.db.execute(sql`update billhook.refused_keys set renewed_at = renewed_at - interval '61 seconds'`);
      await aMinutePasses();
      assert.equal(await key(), 'ok');
      await refused.check();
      assert.equal(await key(), 'refused');
    });
  });

  it('one that is given no work still finds that its key is refused, and that it works again', async () => {
    const idle = await startWorker(simulator.apiKey);
    const checksUntil = (state) =>
      until(`the key is ${state}`, async () => (await idle.check(), await key()) === state);
    simulator.intercept(() => ({ status: 401 }));
    await checksUntil('refused');
    simulator.intercept(undefined);
    await checksUntil('ok');
  });
});
