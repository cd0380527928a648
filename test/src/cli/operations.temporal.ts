import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { billhook } from '../../support/cli.js';
import { useSystem } from '../../support/system.js';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const metricsIn = (text) => [...new Set(text.match(/\bbillhook_[a-z_]+/g))].sort();

describe('the operations page and the alert rules', () => {
  const system = useSystem();
  const page = read('docs/operations.md');
  const rules = parse(read('deploy/alerts.yml')).groups.flatMap((group) => group.rules);

  it('name only metrics and labels that /metrics has, and the page names them all', async () => {
    await system.subscribe({ account: 'acme' });
    const metrics = await (await fetch(`${system.service.apiUrl}/metrics`)).text();
    const served = metricsIn(metrics.match(/^# TYPE .*/gm).join());
    assert.deepEqual(metricsIn(page), served);
    for (const { alert, expr } of rules) {
      for (const [, name, label = ''] of expr.matchAll(/(billhook_\w+)(?:\{(.*?)\})?/g))
        assert.match(metrics, new RegExp(`^${name}\\b.*${label}`, 'm'), alert);
    }
  });

  it('has an entry for each alert, which the alert links to', () => {
    assert.deepEqual(
      page.match(/(?<=^### )Billhook\w+$/gm),
      rules.map(({ alert }) => alert),
    );
    for (const { alert, annotations } of rules)
      assert.equal(annotations.runbook, `docs/operations.md#${alert.toLowerCase()}`);
  });

  it('tells of no command that --help lacks', async () => {
    const { code, stdout } = await billhook(['--help']);
    assert.equal(code, 0);
    for (const name of page.match(/(?<=(^|`|\| )billhook )[a-z]+/gm))
      assert.match(stdout, new RegExp(`^  ${name} `, 'm'));
  });
});
