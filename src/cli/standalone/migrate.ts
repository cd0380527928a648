import { Command } from 'commander';
import { databaseUrl, parseSettings, settingsMatching } from '../../server/config/index.js';
import type { Terminal } from '../operator/terminal.js';

export function migrateCommand(terminal: Terminal): Command {
  return new Command('migrate')
    .summary("bring PostgreSQL's tables up to this version")
    .description('Applies the pending migrations, as `serve` does. Use it where the role that runs billhook may not.')
    .addHelpText('after', '\nExample:\n  DATABASE_URL=postgres://billhook@db.example.com/billhook billhook migrate')
    .action(async () => {
      const settings = parseSettings(settingsMatching(/^DATABASE_/, terminal.environment()), ['DATABASE_URL']);
      const { migratePostgres } = await import('../../store/migrate.js');
      const applied = await migratePostgres(databaseUrl(settings) ?? settings.DATABASE_URL, terminal.note);
      terminal.print(applied ? 'Migrated.' : 'Nothing was pending.');
    });
}
