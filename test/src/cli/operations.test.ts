import assert from 'node:assert/strict';
import { billhook } from '../../support/cli.js';
import { commandsPage, page, rules } from './operations.js';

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
    for (const name of (page + commandsPage).match(/(?<=(^|`|\| )billhook )[a-z]+/gm))
      assert.match(stdout, new RegExp(`^  ${name} `, 'm'));
  });
});
