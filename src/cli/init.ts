import { Command } from 'commander';
import { dataDirOf, readEnvFile, readEnvironment } from '../server/config/index.js';
import { fileVariableOf } from '../server/config/secret-files.js';
import { addMissingTokens, secretsPath, writeDatabasePassword, writeSecrets } from '../server/config/secrets.js';

export function initCommand(): Command {
  return new Command('init')
    .summary('make the encryption key and the API tokens')
    .description(
      'Writes a random encryption key and API tokens into the data folder, where every command finds them. Those that exist are kept.',
    )
    .option('--database-password-file <path>', 'also write a random database password to this file')
    .addHelpText('after', '\nExample:\n  BILLHOOK_DATA_DIR=/var/lib/billhook billhook init')
    .action(({ databasePasswordFile }: { databasePasswordFile?: string }) => {
      const dataDir = dataDirOf(readEnvironment());
      const path = secretsPath(dataDir);
      console.log(
        writeSecrets(dataDir)
          ? `Wrote the encryption key and the API tokens to ${path}. Back it up with the database.`
          : `Kept ${path}.`,
      );
      for (const name of addMissingTokens(dataDir)) console.log(`Added ${name}.`);
      const environment = readEnvironment();
      for (const variable of Object.keys(readEnvFile(path)).map(fileVariableOf))
        if (environment[variable]) console.log(`${variable} is set, and is used in place of the value in ${path}.`);
      if (databasePasswordFile)
        console.log(`${writeDatabasePassword(databasePasswordFile) ? 'Wrote' : 'Kept'} ${databasePasswordFile}.`);
    });
}
