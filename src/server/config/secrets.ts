import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export function secretsPath(dataDir: string): string {
  return join(dataDir, 'secrets.env');
}

export function simulationFolder(dataDir: string): string {
  return join(dataDir, 'simulation');
}

export function randomSecrets(): Record<
  | 'BILLHOOK_ENCRYPTION_KEY'
  | 'BILLHOOK_API_TOKEN'
  | 'BILLHOOK_SUPPORT_TOKEN'
  | 'BILLHOOK_READ_TOKEN'
  | 'BILLHOOK_APP_TOKEN',
  string
> {
  return {
    BILLHOOK_ENCRYPTION_KEY: randomBytes(32).toString('hex'),
    BILLHOOK_API_TOKEN: `bh_${randomBytes(24).toString('hex')}`,
    BILLHOOK_SUPPORT_TOKEN: `bhs_${randomBytes(24).toString('hex')}`,
    BILLHOOK_READ_TOKEN: `bhr_${randomBytes(24).toString('hex')}`,
    BILLHOOK_APP_TOKEN: `bha_${randomBytes(24).toString('hex')}`,
  };
}

/** Returns whether the file was written. An existing key is never replaced, since all that it sealed would be lost. */
export function writeSecrets(dataDir: string): boolean {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lines = Object.entries(randomSecrets()).map(([name, value]) => `${name}=${value}\n`);
  return writeOnce(secretsPath(dataDir), lines.join(''), 0o600);
}

/**
 * Adds the tokens that an earlier release did not make, and returns their names. A line with no value is left alone,
 * since that turns the token off.
 */
export function addMissingTokens(dataDir: string): string[] {
  const path = secretsPath(dataDir);
  const [text, secrets] = [readFileSync(path, 'utf8'), randomSecrets()];
  const missing = (['BILLHOOK_SUPPORT_TOKEN', 'BILLHOOK_APP_TOKEN'] as const).filter(
    (name) => !text.toUpperCase().includes(name),
  );
  const lines = missing.map((name) => `${name}=${secrets[name]}\n`).join('');
  if (lines) appendFileSync(path, text.endsWith('\n') ? lines : `\n${lines}`);
  return missing;
}

/** Every user may read the file, because the PostgreSQL, Temporal and billhook containers run as different users. */
export function writeDatabasePassword(path: string): boolean {
  mkdirSync(dirname(path), { recursive: true });
  return writeOnce(path, randomBytes(24).toString('hex'), 0o644);
}

function writeOnce(path: string, text: string, mode: number): boolean {
  try {
    writeFileSync(path, text, { flag: 'wx', mode, flush: true });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
