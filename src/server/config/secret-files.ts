/** Every setting that is registered as a secret can also be given as NAME_FILE, the path of a file that holds it. */
import { readFileSync } from 'node:fs';
import { secret } from '../../runtime/setting-values.js';
import { settingsSchema } from './settings.js';

export const secretNames = Object.entries(settingsSchema.shape).flatMap(([name, schema]) =>
  secret.has(schema) ? [name] : [],
);

export const fileVariableOf = (name: string): string => `${name}_FILE`;

/** The setting that an environment variable gives. */
export function settingOf(variable: string): string {
  return secretNames.find((name) => fileVariableOf(name) === variable) ?? variable;
}

const UNREADABLE: Record<string, string> = {
  ENOENT: 'names a file that does not exist',
  EISDIR: 'names a path that is a folder',
  EACCES: 'names a file that this user may not read',
};

/** A problem never quotes the path, because someone may have put the secret itself there. */
export function readSecretFile(name: string, path: string): { value: string } | { problem: string } {
  let value: string;
  try {
    // Trimming also removes a byte-order mark.
    value = readFileSync(path, 'utf8').trim();
  } catch (error) {
    return { problem: UNREADABLE[String((error as NodeJS.ErrnoException).code)] ?? 'names no file that can be read' };
  }
  if (!value) return { problem: 'names a file that is empty' };
  if (/[\0\uFFFD]/.test(value)) return { problem: 'names a file that is not UTF-8 text' };
  if (/[\r\n]/.test(value) || value.startsWith(`${name}=`))
    return { problem: 'must name a file that holds only the value, on one line' };
  return { value };
}
