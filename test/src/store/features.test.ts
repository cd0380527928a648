import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { sql } from 'drizzle-orm';
import { createCatalog, impactOf, NO_FEATURES } from '../../../src/billing/features.js';
import { countHoldings, unlistedPlans } from '../../../src/store/features.js';
import { freshStore } from '../../support/store.js';

describe('a features file on a varied site', () => {
  let db;
  beforeEach(async () => ({ db } = await freshStore()));
  afterEach(() => mock.restoreAll());

  it('lets other requests in while it works out the impact on many different holdings', async () => {
    await db.execute(sql`insert into billhook.accounts (provider, code, entitlement)
      select 'recurly', n, json_build_array('["team"]'::json, array['["team",' || n || ',[]]']) from generate_series(1, 1000) n`);
    const after = createCatalog({ ...NO_FEATURES, plans: { team: { seats: { each: 1 } } } });
    let [inThisTurn, most] = [0, 0];
    function featuresOf(holdings) {
      if (inThisTurn === 0) setImmediate(() => (inThisTurn = 0));
      most = Math.max(most, ++inThisTurn);
      return after.featuresOf(holdings);
    }
    const impact = await impactOf(createCatalog(NO_FEATURES), { ...after, featuresOf }, countHoldings(db));
    assert.equal(impact.accounts, 1000);
    assert.ok(most <= 100, `${most} holdings in one turn of the event loop`);
  });

  it('finds the unlisted plans among many retired ones, with no query for each', async () => {
    await db.execute(sql`insert into billhook.subscriptions (provider, id, account, status, plan, snapshot, subscription)
      select provider, provider || status || n, n, status, nullif('plan-' || n, 'plan-4'), '{}', '{}'
      from generate_series(1, 50) n, unnest('{recurly,rebatepay}'::text[]) provider, unnest('{expired,past_due}'::text[]) status
      where status = 'expired' or n <= 4 and (n = 2) = (provider = 'rebatepay')`);
    const queries = mock.method(db.$client, 'query').mock;
    const unlisted = await unlistedPlans(db, createCatalog({ ...NO_FEATURES, plans: { 'plan-3': {} } }));
    assert.deepEqual({ unlisted, queries: queries.callCount() }, { unlisted: ['plan-1', 'plan-2'], queries: 2 });
  });
});
