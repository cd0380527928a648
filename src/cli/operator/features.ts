import { readFile } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Reply } from '../../server/api/client.js';
import { command, dryRunOption } from './arguments.js';
import { setFeatureCommand, unsetFeatureCommand } from './custom-features.js';
import { count } from '../../runtime/words.js';
import { fields, indent, table } from './format.js';
import type { Terminal } from './terminal.js';

export function featuresCommand(terminal: Terminal): Command {
  const features = command('features', {
    summary: "print or replace the file that says what each plan lets an account do, or set one account's own value",
    examples: ['billhook features > features.yaml', 'billhook features apply --help', 'billhook features set --help'],
  });

  const show = command('show', { summary: 'print the file in force', examples: ['billhook features --json'] }).action(
    async () => {
      const { stringify } = await import('yaml');
      const file = await terminal.api.call('GET', '/features');
      terminal.answer(file, stringify(file).trimEnd().split('\n'));
    },
  );

  const apply = command('apply', {
    summary: 'replace the file',
    details: 'Reads show it at once, and each account that it changes then gets access.changed.',
    examples: ['billhook features apply features.yaml --dry-run', 'billhook features apply features.yaml'],
  })
    .argument('<file>', 'YAML or JSON, with everyone, plans and addOns')
    .addOption(dryRunOption())
    .option('--force', 'apply it even if it leaves out a plan that accounts hold')
    .action(async (path: string, { dryRun = false, force = false }: { dryRun?: boolean; force?: boolean }) => {
      const { parseFeatures } = await import('./features-yaml.js');
      const body = parseFeatures(await readFile(path, 'utf8'), path);
      const query = { dryRun: String(dryRun), force: String(force) };
      const report = await terminal.api.call('PUT', '/features', { query, body });
      terminal.answer(report, describe(report));
      if (report.unlistedPlans.length === 0) return;
      terminal.note(`Accounts hold plans that the file leaves out: ${report.unlistedPlans.join(', ')}.`);
      if (force) return;
      terminal.note('It would be refused without --force.');
      terminal.fail();
    });

  return features
    .addCommand(show, { isDefault: true })
    .addCommand(apply)
    .addCommand(setFeatureCommand(terminal))
    .addCommand(unsetFeatureCommand(terminal));
}

function describe({ applied, accounts, changes }: Reply<'PUT', '/features'>): string[] {
  const verdict = applied ? 'Applied. It changes' : 'Nothing was changed. It would change';
  return [`${verdict} ${count(accounts, 'account')}.`, ...indent(table(changes, fields('feature', 'gain', 'lose')))];
}
