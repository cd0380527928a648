import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyOverride } from '../../../../src/store/overrides.js';
import { request, useApi } from '../../../support/api.js';
import { scratchFolder } from '../../../support/scratch.js';
import { subscribe } from '../../../support/store.js';
import { operatorOf } from '../in-process.js';

const EXAMPLE = readFileSync(new URL('../../../../examples/features.yaml', import.meta.url), 'utf8');

describe('billhook features', () => {
  const system = useApi();
  const { succeeds, fails, json } = operatorOf(system);
  const featuresOf = async (code) => (await system.api.call('GET', `/accounts/recurly/${code}/access`)).features;
  const override = (code, access, plan) =>
    applyOverride(
      system.store,
      { provider: 'recurly', code },
      { id: code, set: { access, plan, until: null, actor: 'a', reason: 'r' } },
    );
  function fileWith(text) {
    const path = join(scratchFolder(), 'features.yaml');
    writeFileSync(path, text);
    return path;
  }

  before(async () => {
    for (const quantity of [3, 2]) await subscribe(system.store, 'acme', { plan: 'team', quantity });
    await subscribe(system.store, 'gone', { plan: 'retired', state: 'expired' });
    await subscribe(system.store, 'blocked', { plan: 'team' });
    await override('blocked', false, null);
    await override('guest', true, 'enterprise');
  });

  it('says in a dry run who would gain what, and changes nothing', async () => {
    const { stdout } = await succeeds(`features apply ${fileWith(EXAMPLE)} --dry-run`);
    assert.deepEqual(stdout.replace(/ +/g, ' ').split('\n'), [
      'Nothing was changed. It would change 3 accounts.',
      ' FEATURE GAIN LOSE',
      ' audit_log 1 0',
      ' projects 3 0',
      ' storage_gb 1 0',
      '',
    ]);
    assert.deepEqual(await featuresOf('acme'), {});
  });

  it('applies a file, which reads show at once, even while Temporal is down', async () => {
    await succeeds(`features apply ${fileWith(EXAMPLE)}`);
    assert.deepEqual(await Promise.all(['acme', 'guest', 'gone', 'stranger', 'blocked'].map(featuresOf)), [
      { projects: 50, storage_gb: 50 },
      { audit_log: true, projects: true },
      { projects: 1 },
      { projects: 1 },
      {},
    ]);
    assert.match((await succeeds('show acme')).stdout, /Seats +5\n +Features +projects 50, storage_gb 50\n/);
  });

  it('prints a file that applies as it is', async () => {
    const printed = fileWith((await succeeds('features')).stdout);
    assert.deepEqual(await json(`features apply ${printed}`), {
      applied: true,
      accounts: 0,
      changes: [],
      unlistedPlans: [],
    });
  });

  it('changes nothing for a mistake, an empty file or a missing one', async () => {
    await fails(
      `features apply ${fileWith(EXAMPLE.replace('50', 'many'))}`,
      /features\.yaml, line 4: .*\nNothing was changed/,
    );
    await fails(`features apply ${fileWith('')}`, /leaves out: enterprise, team\./);
    await fails('features apply absent.yaml', /no such file/);
    const { status, body } = await request(system, 'PUT', '/v1/features', {
      body: '{"plans":{"team":{"sso":"true"}}}',
    });
    assert.deepEqual([status, body.detail.split(':')[0]], [400, 'plans.team.sso']);
    assert.equal((await featuresOf('acme')).projects, 50);
  });

  it('has `status` complain of a plan that turns up later', async () => {
    const complaints = async () => (await json('status', 1)).attention.filter((line) => line.includes('features'));
    assert.deepEqual(await complaints(), []);
    await subscribe(system.store, 'early', { plan: 'beta' });
    assert.match((await complaints())[0], /leaves out: beta\./);
  });

  it('leaves out a plan that accounts hold only when forced', async () => {
    const path = fileWith('plans: { beta: {}, enterprise: {} }');
    await fails(`features apply ${path} --dry-run`, /leaves out: team\.\nIt would be refused/);
    await fails(`features apply ${path}`, /leaves out: team\./);
    assert.equal((await featuresOf('acme')).projects, 50);
    await succeeds(`features apply ${path} --force`);
    assert.deepEqual(await featuresOf('acme'), {});
  });
});
