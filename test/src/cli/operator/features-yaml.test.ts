import assert from 'node:assert/strict';
import { parseFeatures } from '../../../../src/cli/operator/features-yaml.js';

const CLEAN = `everyone: { projects: 1 }
plans:
  team: { projects: 50, storage_gb: { each: 10 } }
  007: { audit_log: true }
  legacy: {}
addOns:
  sso: { sso: true }
`;
const FILE = {
  everyone: { projects: 1 },
  plans: { team: { projects: 50, storage_gb: { each: 10 } }, '007': { audit_log: true }, legacy: {} },
  addOns: { sso: { sso: true } },
};

describe('a features file', () => {
  for (const [how, text] of Object.entries({
    clean: CLEAN,
    'with a byte-order mark and Windows line ends': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'with quotes': CLEAN.replace(/\w+/g, '"$&"'),
    'with capitals': CLEAN.replace(/everyone|plans|true|each/g, (word) => word.toUpperCase()).replace(
      'addOns',
      'Add-ons',
    ),
    'with nothing under a plan': CLEAN.replace('legacy: {}', 'legacy:'),
    'as JSON': JSON.stringify(FILE, null, '\t'),
  })) {
    it(`is read ${how}`, () => assert.deepEqual(parseFeatures(text, 'features.yaml'), FILE));
  }

  it('lets one plan build on another', () =>
    assert.deepEqual(parseFeatures('plans:\n  a: &a { x: 1, y: 2 }\n  b: { <<: *a, y: 3 }', 'f').plans.b, {
      x: 1,
      y: 3,
    }));

  it('names a tab, rather than the merge that the tab breaks', () =>
    assert.throws(() => parseFeatures('plans:\n  a: &a\n\tx: 1\n  b:\n    <<: *a', 'f'), /line 3: Tabs/));

  const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n + 1)).join('\n');

  for (const [how, line] of Object.entries({
    'share one anchor': (n) => `  p${n}: *p0`,
    'build on one anchor': (n) => `  p${n}: { <<: *p0, seats: ${n} }`,
    'each build on the last': (n) => `  p${n}: &p${n} { <<: *p${n - 1}, seats: ${n} }`,
  })) {
    it(`lets 120 plans ${how}`, () => {
      const { plans } = parseFeatures(`plans:\n  p0: &p0 { sso: true, gb: { each: 2 } }\n${lines(120, line)}`, 'f');
      assert.deepEqual([Object.keys(plans).length, plans.p120.gb], [121, { each: 2 }]);
    });
  }

  for (const [what, line] of Object.entries({
    lists: (n) => `  p${n}: &p${n} [*p${n - 1}, *p${n - 1}]`,
    merges: (n) => `  p${n}: &p${n} { <<: [*p${n - 1}, *p${n - 1}] }`,
    keys: (n) => `  p${n}: &p${n} { ? [*p${n - 1}, *p${n - 1}] : 1 }`,
  })) {
    it(`refuses ${what} that double 60 times, and states the limit`, () =>
      assert.throws(
        () => parseFeatures(`plans:\n  p0: &p0 { sso: true }\n${lines(60, line)}`, 'f'),
        /f, line \d+: .*more than 1,000,000 characters/,
      ));
  }

  it('refuses a file whose aliases make it too large for the API, and states the limit', () => {
    const text = `plans:\n  p0: &p0\n${lines(100, (n) => `    feature_${n}: true`)}\n${lines(90, (n) => `  p${n}: *p0`)}`;
    assert.throws(() => parseFeatures(text, 'f'), /\d+ KiB as JSON.*limit is 64 KiB/);
  });

  for (const [from, to, mistake] of [
    ['50', 'fifty', /line 3: plans\.team\.projects must be true, a number/],
    ['50', '-1', /line 3: plans\.team\.projects must be/],
    ['50', '1,000', /line 3: plans\.team\.000 must be/],
    ['each', 'per', /line 3: plans\.team\.storage_gb must be/],
    ['audit_log: true', 'audit_log: false', /line 4: .*leave it out/],
    ['audit_log', 'Projects', /line 4: plans\.007\.Projects differs from projects only in letter case/],
    ['audit_log', 'audit log', /line 4: .*is no feature's name/],
    ['legacy: {}', 'Team: {}', /line 5: plans\.Team differs from team/],
    ['legacy: {}', 'team: {}', /line 5: Map keys must be unique/],
    ['legacy: {}', '"legacy\\ud83d": {}', /line 5: /],
    ['legacy: {}', 'legacy: [sso]', /line 5: plans\.legacy must list features/],
    ['legacy: {}', 'legacy: *team', /line 5: No &team/],
    ['legacy: {}', 'legacy: &l { a: *l }', /line 5: /],
    ['legacy: {}', 'legacy: { <<: team }', /line 5: << takes/],
    ['  legacy', '\tlegacy', /line 5: /],
    ['addOns', 'extras', /line 6: The file may hold only everyone, plans and addOns/],
    ['addOns', 'Plans', /line 6: Map keys must be unique/],
    ['projects: 1', 'projects: { each: 1 }', /line 1: everyone\.projects must be true, or a number/],
  ]) {
    it(`names the line of ${JSON.stringify(to)}`, () =>
      assert.throws(() => parseFeatures(CLEAN.replace(from, to), 'features.yaml'), mistake));
  }
});
