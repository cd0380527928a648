import type { Command } from 'commander';
import { command } from '../operator/arguments.js';
import { align } from '../operator/format.js';
import type { Terminal } from '../operator/terminal.js';

export function doctorCommand(terminal: Terminal): Command {
  return command('doctor', {
    summary: 'check the settings and everything that billhook depends on',
    details:
      "It changes nothing. Run it with the service's settings. Where TEMPORAL_ADDRESS or DATABASE_URL is not set, as beside `serve --dev`, it asks the running service about its own. The exit code is 1 if a check fails.",
    examples: ['billhook doctor', 'docker compose exec billhook billhook doctor --json'],
  }).action(async () => {
    const { runChecks } = await import('./doctor/run.js');
    const checks = await runChecks(terminal.environment());
    const ok = checks.every(({ outcome }) => outcome !== 'failed');
    const rows = checks.map(({ name, outcome, detail }) => [outcome === 'failed' ? 'FAILED' : outcome, name, detail]);
    terminal.answer({ ok, checks }, align(rows));
    if (!ok) terminal.fail();
  });
}
