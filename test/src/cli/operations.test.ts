import assert from 'node:assert/strict';
import { secretNames } from '../../../src/server/config/secret-files.js';
import { billhook } from '../../support/cli.js';
import { commandsPage, page, rules, securityPage } from './operations.js';

describe('the operations page and the alert rules', () => {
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
    for (const name of (page + commandsPage + securityPage).match(/(?<=(^|`|\| )billhook )[a-z]+/gm))
      assert.match(stdout, new RegExp(`^  ${name} `, 'm'));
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
