import type { Command } from 'commander';
import { MAX_REQUESTS } from '../../providers/recurly/site-check/report.js';
import { command } from '../operator/arguments.js';
import { align } from '../operator/format.js';
import type { Terminal } from '../operator/terminal.js';
import { describeSite } from './doctor/site-report.js';

export function doctorCommand(terminal: Terminal): Command {
  return command('doctor', {
    summary: 'check the settings and everything that billhook depends on',
    details:
      "It changes nothing. Run it with the service's settings. Where TEMPORAL_ADDRESS or DATABASE_URL is not set, as beside `serve --dev`, it asks the running service about its own. The exit code is 1 if a check fails.",
    examples: ['billhook doctor', 'billhook doctor --site', 'docker compose exec billhook billhook doctor --json'],
  })
    .option(
      '--site',
      `check billhook against a sample of your Recurly site instead, in at most ${MAX_REQUESTS} requests`,
    )
    .option('--details', 'with --site, add account codes and ids to the report')
    .action(async ({ site = false, details = false }: { site?: boolean; details?: boolean }) => {
      if (details && !site) throw new Error('--details needs --site.');
      await (site ? checkSite(terminal, details) : checkInstallation(terminal));
    });
}

async function checkSite(terminal: Terminal, details: boolean): Promise<void> {
  const { runSiteCheck } = await import('./doctor/site.js');
  terminal.progress('Reading a sample of the site, which can take a few minutes…');
  const report = await runSiteCheck(terminal.environment(), details);
  terminal.answer(report, describeSite(report));
  if (!report.ok) terminal.fail();
}

async function checkInstallation(terminal: Terminal): Promise<void> {
  const { runChecks } = await import('./doctor/run.js');
  const checks = await runChecks(terminal.environment());
  const ok = checks.every(({ outcome }) => outcome !== 'failed');
  const rows = checks.map(({ name, outcome, detail }) => [outcome === 'failed' ? 'FAILED' : outcome, name, detail]);
  terminal.answer({ ok, checks }, align(rows));
  if (!ok) terminal.fail();
}
