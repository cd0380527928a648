import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { applyOverride } from '../../../src/store/overrides.js';
import { request, useApi } from '../../support/api.js';
import { subscribe } from '../../support/store.js';
import { operatorOf } from '../cli/in-process.js';

const page = readFileSync(new URL('../../../docs/reference/sql.md', import.meta.url), 'utf8');

describe('every account at once', () => {
  const system = useApi();
  const rows = async (query) => (await system.store.db.execute(query)).rows;
  const override = (code, set) =>
    applyOverride(
      system.store,
      { provider: 'recurly', code },
      { id: code, set: { until: null, actor: 'a', reason: 'r', ...set } },
    );

  before(async () => {
    await system.api.call('PUT', '/features', {
      body: { plans: { pro: { projects: { each: 2 } }, team: { sso: true } } },
    });
    await subscribe(system.store, '=payer', { quantity: 3, declined: true });
    await subscribe(system.store, 'blocked');
    await subscribe(system.store, 'granted', { state: 'expired' });
    await override('blocked', { access: false });
    await override('granted', { access: true, plan: 'team', quantity: 5 });
  });

  it('is the same in the view, the API and the CSV, with overrides applied', async () => {
    const listed = await system.list('/accounts', { limit: 2 });
    for (const { provider, account, ...row } of listed) {
      const { access, plans, seats, features, sequence, customFeatures } = await system.api.call(
        'GET',
        `/accounts/${provider}/${account}/access`,
      );
      assert.deepEqual(row, { access, plans, seats, features, sequence, customFeatures });
    }
    assert.deepEqual(
      await rows('select * from billhook.account_access order by account desc'),
      listed.map(({ customFeatures, ...row }) => ({ ...row, custom_features: customFeatures })),
    );
    const { stdout } = await operatorOf(system).succeeds('accounts --csv');
    assert.deepEqual(stdout.replace(/,\d+,$/gm, '').split('\n'), [
      'provider,account,access,plans,seats,features,sequence,custom_features',
      'recurly,granted,true,team,5,"{""sso"":true}"',
      'recurly,blocked,false,,0,{}',
      'recurly,\'=payer,true,pro,3,"{""projects"":6}"',
      '',
    ]);
  });

  it("runs the page's SQL, under a role that sees the views and no table", async () => {
    const [grants, ...queries] = [...page.matchAll(/```sql\n(.*?)```/gs)].map(([, text]) => text);
    await system.store.db.$client.exec(`${grants.replace(/grant connect.*/, '')}; set role reporting`);
    try {
      assert.deepEqual(
        (await Promise.all(queries.map(rows))).map(({ length }) => length),
        [2, 1],
      );
      await assert.rejects(rows('select * from billhook.endpoints'), ({ cause }) =>
        /permission denied/.test(cause.message),
      );
    } finally {
      await rows('reset role');
    }
  });

  it('documents each column of each view', async () => {
    const columns = await rows(
      `select column_name from information_schema.columns where table_name like 'account\\_%'`,
    );
    assert.deepEqual(
      columns.filter(({ column_name }) => !page.includes(`\`${column_name}\``)),
      [],
    );
    assert.ok(columns.length > 20);
  });

  it('counts subscriptions by status in the metrics', async () => {
    const { body } = await request(system, 'GET', '/metrics');
    assert.deepEqual(body.match(/(?<=^billhook_subscriptions\{status=")\w+(?="\} 1$)/gm), [
      'active',
      'past_due',
      'expired',
    ]);
  });
});
