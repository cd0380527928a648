import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { createCatalog, impactOf, NO_FEATURES } from '../../../src/billing/features.js';
import { sumOf } from '../../../src/billing/holdings.js';

const file = {
  everyone: { projects: 1 },
  plans: {
    team: { projects: 50, storage_gb: { each: 10 } },
    solo: { projects: 3, storage_gb: { each: 0.1 } },
    enterprise: { projects: true, audit_log: true },
    archive: { projects: 0 },
  },
  addOns: { sso: { sso: true }, disk: { storage_gb: { each: 100 }, backups: 7 } },
};
const held = (plan, quantity = 1, addOns = {}) => ({
  plan,
  quantity,
  addOns: Object.entries(addOns).map(([code, quantity]) => ({ code, quantity })),
});
const featuresOf = (...all) => createCatalog(file).featuresOf(sumOf(all));

describe("an account's features", () => {
  it('counts a flat number once for a plan, and multiplies `each` by its summed quantity', () =>
    assert.deepEqual(featuresOf(held('team', 3), held('team', 2)), { projects: 50, storage_gb: 50 }));

  it('does the same for an add-on', () =>
    assert.deepEqual(featuresOf(held('team', 1, { disk: 2 }), held('team', 1, { disk: 1 })), {
      backups: 7,
      projects: 50,
      storage_gb: 320,
    }));

  it('adds different plans up, and lets true win', () => {
    assert.equal(featuresOf(held('team'), held('solo')).projects, 53);
    assert.equal(featuresOf(held('team'), held('enterprise')).projects, true);
  });

  it('takes `everyone` as a floor, and adds it to nothing', () => {
    for (const holdings of [[], [held('archive')], [held('unlisted')], [held(null)], [held('constructor')]])
      assert.deepEqual(featuresOf(...holdings), { projects: 1 });
  });

  it('has none when blocked, or with no file', () => {
    assert.deepEqual(createCatalog(file).featuresOf(null), {});
    assert.deepEqual(createCatalog(NO_FEATURES).featuresOf(sumOf([held('team')])), {});
  });

  it('multiplies a fraction without noise', () => assert.equal(featuresOf(held('solo', 3)).storage_gb, 0.3));

  it('finds a code in any letter case', () => assert.equal(featuresOf(held('TEAM', 1, { SSO: 1 })).sso, true));
});

describe('the impact of a features file', () => {
  it('counts the accounts that get more and less of each feature', async () => {
    const plans = { ...file.plans, team: { projects: true, storage_gb: 30 }, enterprise: { projects: 500 } };
    const groups = [
      [[held('team', 2)], 100],
      [[held('team', 5)], 20],
      [[held('enterprise')], 3],
      [[held('solo')], 4000],
    ].map(([all, accounts]) => ({ holdings: sumOf(all), accounts }));
    assert.deepEqual(
      await impactOf(
        createCatalog(file),
        createCatalog({ ...file, plans }),
        Readable.from([...groups, { holdings: null, accounts: 9 }]),
      ),
      {
        accounts: 123,
        changes: [
          { feature: 'audit_log', gain: 0, lose: 3 },
          { feature: 'projects', gain: 120, lose: 3 },
          { feature: 'storage_gb', gain: 100, lose: 20 },
        ],
      },
    );
  });
});
