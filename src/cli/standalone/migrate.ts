import { Command } from 'commander';
import { databaseUrl, parseSettings, settingsMatching } from '../../server/config/index.js';
import type { Terminal } from '../operator/terminal.js';

const BLOCKED =
  'Waiting for a lock that another session holds, such as a backup or another migration. See pg_stat_activity.';

export function migrateCommand(terminal: Terminal): Command {
  return new Command('migrate')
    .summary("bring PostgreSQL's tables up to this version")
    .description('Applies the pending migrations, as `serve` does. Use it where the role that runs billhook may not.')
    .addHelpText('after', '\nExample:\n  DATABASE_URL=postgres://billhook@db.example.com/billhook billhook migrate')
    .action(async () => {
      const settings = parseSettings(settingsMatching(/^DATABASE_/, terminal.environment()), ['DATABASE_URL']);
      const { migratePostgres } = await import('../../store/migrate.js');
      let hasWaited = false;
      const applied = await migratePostgres(databaseUrl(settings) ?? settings.DATABASE_URL, () => {
        if (!hasWaited) terminal.note(BLOCKED);
        hasWaited = true;
      });
      terminal.print(applied ? 'Migrated.' : 'Nothing was pending.');
    });
}
