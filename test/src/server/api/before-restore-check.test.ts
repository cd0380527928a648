import assert from 'node:assert/strict';
import { allRoutes } from '../../../../src/server/api/routes/index.js';
import { parseSettings } from '../../../../src/server/config/index.js';
import { createLogger } from '../../../../src/runtime/telemetry.js';
import { applyOverride } from '../../../../src/store/overrides.js';
import { declareRestore } from '../../../../src/store/restore.js';
import { request, startApi } from '../../../support/api.js';
import { noTemporal } from '../../../support/network.js';
import { commit } from '../../../support/store.js';
import { snapshot } from '../../billing/samples.js';

describe('an API that has not been able to check for a restore', () => {
  let system;
  beforeEach(async () => {
    system = await startApi();
    system.state.checked = false;
  });
  afterEach(() => system.stop());

  async function answerFor(provider, code) {
    const { status, body } = await request(system, 'GET', `/v1/accounts/${provider}/${code}/access`);
    return status === 200 ? `${body.access ? 'yes' : 'no'}${body.complete ? '' : ', incomplete'}` : status;
  }

  for (const provider of ['recurly', 'rebatepay']) {
    it(`gives ${provider}'s accounts an incomplete yes, a block or 503, and full answers once it has checked`, async () => {
      await commit(system.store, 'payer', { ...snapshot({ id: 'live' }), provider });
      const set = { access: false, plan: null, until: null, actor: 'a', reason: 'r' };
      await applyOverride(system.store, { provider, code: 'blocked' }, { id: 'block', set });
      const answers = () => Promise.all(['payer', 'blocked', 'unknown'].map((code) => answerFor(provider, code)));

      assert.deepEqual(await answers(), ['yes, incomplete', 'no', 503]);
      system.state.checked = true;
      assert.deepEqual(await answers(), ['yes', 'no', 'no']);
    });
  }

  it('does not say no in the moment after the check has found a restore', async () => {
    await answerFor('rebatepay', 'unknown');
    await declareRestore(system.store.db);
    system.state.checked = true;
    assert.equal(await answerFor('rebatepay', 'unknown'), 503);
  });

  it('refuses every other route, except the two that say what is wrong', async () => {
    const parts = { settings: parseSettings(system.env), client: noTemporal, log: createLogger('silent') };
    const served = [];
    for (const route of allRoutes({ ...system.store, ...parts, state: system.state })) {
      const outcome = await route.handle({}, 'admin').catch((error) => error);
      if (outcome?.status !== 503 || outcome.code !== 'incomplete') served.push(route.name);
    }
    assert.deepEqual(served, ['getAccess', 'getStatus', 'getTemporal']);
  });

  it('tells support that it is still starting', async () => {
    const body = new URLSearchParams({ name: 'Sam', token: system.env.BILLHOOK_SUPPORT_TOKEN });
    const url = `${system.service.apiUrl}/console`;
    const signedIn = await fetch(`${url}/sign-in`, { method: 'POST', body, redirect: 'manual' });
    const [cookie] = signedIn.headers.get('set-cookie').split(';');
    const page = await fetch(`${url}?q=acme`, { headers: { cookie } });
    assert.equal(page.status, 503);
    assert.match(await page.text(), /billhook is still starting/);
  });

  it('is ready for as long as its store answers', async () => {
    const probe = async (path) => (await request(system, 'GET', path, { token: '' })).status;
    assert.equal(await probe('/readyz'), 200);
    await system.store.db.execute('alter table billhook.installation rename to away');
    try {
      assert.deepEqual([await probe('/readyz'), await probe('/healthz')], [503, 200]);
    } finally {
      await system.store.db.execute('alter table billhook.away rename to installation');
    }
  });
});
