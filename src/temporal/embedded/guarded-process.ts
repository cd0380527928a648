import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import type { Command } from './programs.js';

export interface GuardedProcess {
  pid: number;
  stdout: Readable;
  stderr: Readable;
  /** Resolves with the signal or exit code, once the process and its guard are gone. Never rejects. */
  ended: Promise<string>;
  kill: () => void;
}

// The guard reads its stdin to the end and then kills the target. The system closes that pipe however the parent ends.
const GUARD = `
  const target = Number(require('node:fs').readFileSync(0, 'utf8'));
  if (target) process.kill(target, 'SIGKILL');
`;

/** Starts a process that Ctrl-C in our terminal does not reach, and that cannot outlive us. */
export async function spawnGuarded(
  [executable, ...args]: Command,
  env: NodeJS.ProcessEnv,
  cwd?: string,
): Promise<GuardedProcess> {
  const apart = { detached: true, windowsHide: true };
  const guard = spawn(process.execPath, ['--eval', GUARD], { ...apart, env: {}, stdio: ['pipe', 'ignore', 'ignore'] });
  await once(guard, 'spawn');
  const guardEnded = once(guard, 'close');
  guard.stdin.on('error', () => undefined);

  const child = spawn(executable, args, { ...apart, env, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  const { pid, stdout, stderr } = child;
  if (pid === undefined) {
    guard.stdin.end();
    const [error] = (await once(child, 'error')) as [Error];
    throw new Error(`Could not run ${executable}: ${error.message}`, { cause: error });
  }
  // Kill the whole process group, because the executable may be a wrapper script. Windows has no groups.
  guard.stdin.write(String(process.platform === 'win32' ? pid : -pid));
  child.once('exit', () => guard.stdin.end());

  const ended = Promise.all([once(child, 'close'), guardEnded]).then(
    () => child.signalCode ?? `exit code ${String(child.exitCode)}`,
  );
  return { pid, stdout, stderr, ended, kill: () => child.kill('SIGKILL') };
}
