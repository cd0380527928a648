/** Needs Prometheus's `promtool` on the PATH. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { request, useApi } from '../../support/api.js';
import { scratchFolder } from '../../support/scratch.js';
import { queries, rules } from './operations.js';

function promtool(command, file, input = undefined) {
  const path = file && join(scratchFolder(), 'file.json');
  if (file) writeFileSync(path, JSON.stringify(file));
  const { status, stdout, stderr, error } = spawnSync('promtool', [...command.split(' '), ...(path ? [path] : [])], {
    input,
  });
  assert.ifError(error);
  return { status, output: `${stdout}${stderr}` };
}
const assertPasses = ({ status, output }) => assert.equal(status, 0, output);
const asRules = (all) => ({
  groups: [{ name: 'dashboard', rules: all.map((expr, n) => ({ record: `panel:${n}`, expr })) }],
});

describe("Prometheus's own checks", () => {
  const system = useApi();

  it('pass for the alert rules', () => assertPasses(promtool('check rules deploy/alerts.yml')));

  it("pass for the dashboard's queries, and would not for a broken one", () => {
    assertPasses(promtool('check rules', asRules(queries.map((expr) => expr.replaceAll('$__rate_interval', '5m')))));
    assert.equal(promtool('check rules', asRules(['sum(billhook_subscriptions'])).status, 1);
  });

  it('pass for what /metrics serves', async () =>
    assertPasses(
      promtool(
        'check metrics',
        undefined,
        (await request(system, 'GET', '/metrics')).body.replace(/^(# \w+ )?(nodejs|process)_.*\n/gm, ''),
      ),
    ));

  it('find that an alert fires once its condition has lasted, and not before', () => {
    const { labels, annotations } = rules.find(({ alert }) => alert === 'BillhookDeadLetters');
    const fired = {
      exp_labels: labels,
      exp_annotations: { ...annotations, summary: annotations.summary.replace('{{ $value }}', '3') },
    };
    const at = (eval_time, exp_alerts) => ({ eval_time, alertname: 'BillhookDeadLetters', exp_alerts });
    const test = {
      interval: '1m',
      input_series: [{ series: 'billhook_dead_letters', values: '0 3x9' }],
      alert_rule_test: [at('4m', []), at('8m', [fired])],
    };
    assertPasses(promtool('test rules', { rule_files: [resolve('deploy/alerts.yml')], tests: [test] }));
  });
});
