import assert from 'node:assert/strict';
import { secretNames } from '../../../src/server/config/secret-files.js';
import { alertsPage, rules, securityPage } from './operations.js';

describe('the alerts page and the alert rules', () => {
  it('has an entry for each alert, which the alert links to', () => {
    assert.deepEqual(
      alertsPage.match(/(?<=^### )Billhook\w+$/gm),
      rules.map(({ alert }) => alert),
    );
    for (const { alert, annotations } of rules)
      assert.equal(annotations.runbook, `docs/guides/alerts.md#${alert.toLowerCase()}`);
  });
});

describe('the security page', () => {
  it('says what each secret setting allows if it leaks', () => {
    const [, leaks] = securityPage.split('## If a secret leaks');
    const rows = leaks.match(/^\|[^|]+/gm).join('');
    assert.deepEqual(
      secretNames.filter((name) => !rows.includes(`\`${name}\``)),
      [],
    );
  });
});
