import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';

export type Command = [executable: string, ...leadingArguments: string[]];

export const EXE = process.platform === 'win32' ? '.exe' : '';

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path of the first of `names` that is on the PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name + EXE))).find(isExecutable);
}

export function lastLines(output: string): string {
  return output.trim().split('\n').slice(-15).join('\n');
}

/** Runs an installer in silence. If it fails, the error holds the end of what it printed. */
export function runInstaller([executable, ...args]: Command, env: NodeJS.ProcessEnv): Promise<void> {
  return new Promise((succeed, fail) => {
    execFile(executable, args, { env: { ...process.env, ...env }, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (error) fail(new Error(`${basename(executable)} failed:\n${lastLines(stderr || stdout || error.message)}`));
      else succeed();
    }).stdin?.end();
  });
}
